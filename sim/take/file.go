package take

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

const (
	magic     = files.TakeMagic
	version   = 1
	firstLine = magic + "1\n"
	fileLimit = 4 << 30 // bytes, which are all kept in memory
)

// The kinds of record.
const (
	headerRecord = 'H'
	blockRecord  = 'B'
	endRecord    = 'E'
)

type header struct {
	Drones   []string `json:"drones"`
	Timecode float64  `json:"timecode"`
}

func (h header) validate() error {
	return cmp.Or(
		setting.Range{Max: Longest}.Check("timecode", h.Timecode),
		setting.Range{Min: 1, Max: sim.MaxDrones}.Check("drones", float64(len(h.Drones))),
		setting.Each("drones", h.Drones, sim.MaxDrones, func(name string) error { return setting.CheckName("name", name) }),
	)
}

// writer appends records to a new file.
type writer struct {
	file destination
	out  *bufio.Writer // which keeps its first error
	size int64
}

// destination is a plain file, or a [keptFile].
type destination interface {
	io.WriteCloser
	Name() string
	Sync() error
}

// createFile never replaces a file.
func createFile(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, &files.Error{Path: path, Problem: "exists, and a take never replaces a file; choose another name"}
	}
	if err != nil {
		return nil, files.Explain(path, err)
	}
	return file, nil
}

// discard removes a file that was just created, and could not be written.
func discard(file destination) {
	_ = file.Close() // the failure to write is what is reported
	_ = os.Remove(file.Name())
}

// newWriter begins a file with a valid header.
func newWriter(file destination, h header) *writer {
	w := &writer{file: file, out: bufio.NewWriterSize(file, 1<<16)}
	fmt.Fprint(w.out, firstLine)
	text, _ := json.Marshal(h) // valid, so it can be written
	w.record([]byte{headerRecord}, text)
	return w
}

// frame returns the length and the checksum of a payload that is given in two parts.
func frame(start, rest []byte) []byte {
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(start)+len(rest)))
	return binary.LittleEndian.AppendUint32(length, crc32.Update(crc32.ChecksumIEEE(start), crc32.IEEETable, rest))
}

func (w *writer) record(start, rest []byte) {
	for _, part := range [...][]byte{frame(start, rest), start, rest} {
		size, _ := w.out.Write(part) // see flush
		w.size += int64(size)
	}
}

func (w *writer) block(drone int, b block) {
	w.record(binary.LittleEndian.AppendUint16([]byte{blockRecord}, uint16(drone)), b.data)
}

func (w *writer) flush() error { return w.explain(w.out.Flush()) }

func (w *writer) close() error {
	w.record([]byte{endRecord}, nil)
	return w.explain(cmp.Or(w.out.Flush(), w.file.Sync(), w.file.Close()))
}

func (w *writer) explain(err error) error {
	return files.Unwritten(w.file.Name(), err)
}

// Save writes the take to a new file. It never replaces one.
func (t *Take) Save(path string) error {
	h := header{Timecode: t.Timecode}
	for _, track := range t.tracks {
		h.Drones = append(h.Drones, track.name)
	}
	if err := h.validate(); err != nil {
		return err
	}
	file, err := createFile(path)
	if err != nil {
		return err
	}
	w := newWriter(file, h)
	for drone, track := range t.tracks {
		for _, b := range track.blocks {
			w.block(drone, b)
		}
	}
	if err = w.close(); err != nil {
		_ = os.Remove(path) // it would pass for a recording that was cut off
	}
	return err
}

// IsTake reports whether a file starts like a take.
func IsTake(path string) bool {
	format, _ := files.Sniff(path) // one that cannot be read does not
	return format == files.TakeFormat
}

// Open reads a take, a Skybrush zip or a CSV table, whichever the file holds. Of a take that was cut
// off or damaged it returns all that is whole, with a notice of the times that are lost.
func Open(path string) (t *Take, notice string, err error) {
	format, err := files.Sniff(path)
	switch {
	case err != nil:
		return nil, "", err
	case format == files.ZipFormat:
		return openSkybrush(path)
	case format == files.WAVFormat:
		err = &files.Error{Path: path, Problem: "is music, not a take; name it as playback.music in the show"}
	case format == files.EmptyFormat:
		err = &files.Error{Path: path, Problem: "is empty"}
	case format != files.TakeFormat:
		return openCSV(path)
	default:
		data, err := files.Read(path, fileLimit)
		if err != nil {
			return nil, "", err
		}
		return parse(path, data)
	}
	return t, "", err
}
