package gym

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A message has three parts: a word, JSON, and arrays. Its header gives their sizes in bytes, as three uint32.
// The word of a request is its name, and that of a reply is "ok" or "refused". The JSON may be empty.
// The arrays follow each other with no padding. Every number is little-endian.
const headerSize = 12

// The limits of a request, in bytes.
const (
	longestWord   = 64
	longestJSON   = 16 << 20
	longestArrays = 256 << 20
)

// element is a type that an array can hold. A bool takes one byte.
type element interface {
	bool | uint8 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// request is what Python asks for. Its bytes last until the next one is read.
type request struct {
	word   []byte
	json   []byte
	arrays []byte // those that have not been taken yet
	buffer []byte
}

// read replaces the request with the next one. It returns io.EOF only between two requests.
func (r *request) read(from io.Reader) error {
	r.buffer = resized(r.buffer, headerSize)
	if _, err := io.ReadFull(from, r.buffer); err != nil {
		return err
	}
	word := binary.LittleEndian.Uint32(r.buffer)
	text := binary.LittleEndian.Uint32(r.buffer[4:])
	arrays := binary.LittleEndian.Uint32(r.buffer[8:])
	if word > longestWord || text > longestJSON || arrays > longestArrays {
		return fmt.Errorf("a request has a name of %d bytes, JSON of %d and arrays of %d; the limits are %d, %d and %d",
			word, text, arrays, longestWord, longestJSON, longestArrays)
	}

	r.buffer = resized(r.buffer, int(word+text+arrays))
	_, err := io.ReadFull(from, r.buffer)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	r.word = r.buffer[:word]
	r.json = r.buffer[word : word+text]
	r.arrays = r.buffer[word+text:]
	return err
}

func resized(buffer []byte, size int) []byte { return slices.Grow(buffer[:0], size)[:size] }

// decode fills a struct from the request's JSON. Fields that the JSON lacks keep their values.
func (r *request) decode(into any) error {
	if len(r.json) == 0 {
		return nil
	}
	return decodeStrictly(r.json, into)
}

func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: got %s, want %s", wrong.Field, wrong.Value, wrong.Type)
	}
	return err
}

// takeArray fills a slice from the next array of a request.
func takeArray[T element](r *request, into []T) error {
	size := binary.Size(into)
	if size > len(r.arrays) {
		return fmt.Errorf("the request has %d bytes left, too few for %d values", len(r.arrays), len(into))
	}
	_, err := binary.Decode(r.arrays[:size], binary.LittleEndian, into) // given more bytes than bools, it panics
	r.arrays = r.arrays[size:]
	return err
}

// reply is the answer to a request. One that is left alone says only "ok".
type reply struct {
	json   []byte
	arrays []byte
	buffer []byte
}

func (r *reply) clear() {
	r.json = nil
	r.arrays = r.arrays[:0]
}

// encode sets the reply's JSON.
func (r *reply) encode(value any) (err error) {
	r.json, err = json.Marshal(value)
	return err
}

// putArray adds an array to a reply.
func putArray[T element](r *reply, values []T) {
	r.arrays, _ = binary.Append(r.arrays, binary.LittleEndian, values) // which accepts every element
}

// write sends the reply in one piece, so that Python is woken once.
func (r *reply) write(to io.Writer, word string) error {
	out := r.buffer[:0]
	out = binary.LittleEndian.AppendUint32(out, uint32(len(word)))
	out = binary.LittleEndian.AppendUint32(out, uint32(len(r.json)))
	out = binary.LittleEndian.AppendUint32(out, uint32(len(r.arrays)))
	out = append(out, word...)
	out = append(out, r.json...)
	r.buffer = append(out, r.arrays...)
	_, err := to.Write(r.buffer)
	return err
}
