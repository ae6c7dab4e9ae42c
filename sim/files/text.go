// Package files reads files as people save them, and writes them so that nothing is lost.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error says what is wrong with a file that a person gave us.
type Error struct {
	Path    string
	Line    int // counted from 1; 0 for the file as a whole
	Problem string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Problem
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Problem)
}

// Text is the content of a file, as UTF-8 with "\n" between its lines.
type Text struct {
	Path    string
	Content string
	Header  string // stands in for the header of a table that has none
}

// Errorf returns an [Error] for a line of the file.
func (t Text) Errorf(line int, format string, args ...any) error {
	return &Error{Path: t.Path, Line: line, Problem: fmt.Sprintf(format, args...)}
}

// Read returns the bytes of a file, and refuses one of more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	size := int64(0) // a pipe has none
	if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	if size > limit {
		return nil, tooLarge(path, limit)
	}
	data, err := readStart(path, limit+1, size)
	if int64(len(data)) > limit {
		return nil, tooLarge(path, limit)
	}
	return data, err
}

func tooLarge(path string, limit int64) *Error {
	return &Error{Path: path, Problem: fmt.Sprintf("is larger than the limit of %d MB", limit>>20)}
}

// Peek returns up to the first count bytes of a file.
func Peek(path string, count int) ([]byte, error) { return readStart(path, int64(count), 0) }

func readStart(path string, most, expected int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, most)); err != nil {
		return nil, Explain(path, err)
	}
	return data.Bytes(), nil
}

// Explain turns an error of the file system into an [Error] that names path once.
func Explain(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{Path: path, Problem: err.Error()}
}

// ReadText reads a text file of at most limit bytes.
func ReadText(path string, limit int64) (Text, error) {
	data, err := Read(path, limit)
	if err != nil {
		return Text{}, err
	}
	return DecodeText(path, data)
}

// DecodeText accepts UTF-8, and UTF-16 with a byte-order mark, with any kind of line end.
func DecodeText(path string, data []byte) (Text, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return Text{}, Explain(path, err)
	}
	content := strings.ReplaceAll(string(data), "\r\n", "\n")
	text := Text{Path: path, Content: strings.ReplaceAll(content, "\r", "\n")}
	if isText(text.Content) {
		return text, nil
	}
	number := 0
	for line := range strings.Lines(text.Content) {
		number++
		if !isText(line) {
			break
		}
	}
	return Text{}, text.Errorf(number, "this is not UTF-8 text; save the file as UTF-8")
}

func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }
