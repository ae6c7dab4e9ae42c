package take

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

const (
	magic     = "drone-sim take "
	version   = 1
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
	file *os.File
	out  *bufio.Writer // which keeps its first error
	size int64
}

// create never replaces a file.
func create(path string, h header) (*writer, error) {
	if err := h.validate(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, &files.Error{Path: path, Problem: "exists, and a take never replaces a file; choose another name"}
	}
	if err != nil {
		return nil, files.Explain(path, err)
	}
	w := &writer{file: file, out: bufio.NewWriterSize(file, 1<<16)}
	fmt.Fprintf(w.out, "%s%d\n", magic, version)
	text, _ := json.Marshal(h) // valid, so it can be written
	w.record([]byte{headerRecord}, text)
	return w, nil
}

// record writes a length, a checksum, and a payload that is given in two parts.
func (w *writer) record(start, rest []byte) {
	frame := binary.LittleEndian.AppendUint32(nil, uint32(len(start)+len(rest)))
	frame = binary.LittleEndian.AppendUint32(frame, crc32.Update(crc32.ChecksumIEEE(start), crc32.IEEETable, rest))
	for _, part := range [...][]byte{frame, start, rest} {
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
	w, err := create(path, h)
	if err != nil {
		return err
	}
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
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	start, _ := files.Peek(path, len(magic)) // one that cannot be read does not
	return string(start) == magic
}

// Open reads a take, a Skybrush zip or a CSV table, whichever the file holds. Of a take that was cut
// off or damaged it returns the part before that, with a notice that says so.
func Open(path string) (t *Take, notice string, err error) {
	start, err := files.Peek(path, len(magic))
	switch {
	case err != nil:
		return nil, "", err
	case bytes.HasPrefix(start, []byte("PK\x03\x04")), bytes.HasPrefix(start, []byte("PK\x05\x06")):
		return openSkybrush(path)
	case bytes.HasPrefix(start, []byte("RIFF")):
		err = &files.Error{Path: path, Problem: "is music, not a take; name it as playback.music in the show"}
	case len(start) == 0:
		err = &files.Error{Path: path, Problem: "is empty"}
	case string(start) != magic:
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

func parse(path string, data []byte) (t *Take, notice string, err error) {
	refuse := func(format string, args ...any) (*Take, string, error) {
		return nil, "", &files.Error{Path: path, Problem: fmt.Sprintf(format, args...)}
	}
	line, data, _ := bytes.Cut(bytes.TrimPrefix(data, []byte(magic)), []byte("\n"))
	if number, _ := strconv.Atoi(string(line)); number > version {
		return refuse("is in format %d, from a newer drone-sim; this one reads up to %d", number, version)
	}
	var h header
	payload := nextRecord(&data)
	if len(payload) == 0 || payload[0] != headerRecord || json.Unmarshal(payload[1:], &h) != nil || h.validate() != nil {
		return refuse("is damaged at its start")
	}
	t = &Take{Timecode: h.Timecode, tracks: make([]track, len(h.Drones))}
	for i, name := range h.Drones {
		t.tracks[i].name = name
	}
	payload = nextRecord(&data)
	for t.add(payload) {
		payload = nextRecord(&data)
	}
	t.tracks = slices.DeleteFunc(t.tracks, func(t track) bool { return t.blocks == nil })
	if len(t.tracks) == 0 {
		return refuse("ends before its first pose")
	}
	_, end := t.Span()
	if !bytes.Equal(payload, []byte{endRecord}) {
		notice = fmt.Sprintf("%s was cut off or damaged. Its first %.1f s play.", path, end)
	}
	return t, notice, nil
}

// nextRecord takes a record off data and returns its payload, or nil if it is not whole.
func nextRecord(data *[]byte) []byte {
	const frame = 8
	if len(*data) < frame {
		return nil
	}
	size := int64(binary.LittleEndian.Uint32(*data))
	sum := binary.LittleEndian.Uint32((*data)[4:])
	rest := (*data)[frame:]
	if size > int64(len(rest)) || crc32.ChecksumIEEE(rest[:size]) != sum {
		return nil
	}
	*data = rest[size:]
	return rest[:size]
}

// add reports whether a payload is the next block of one of the tracks.
func (t *Take) add(payload []byte) bool {
	if len(payload) < 3 || payload[0] != blockRecord || int(binary.LittleEndian.Uint16(payload[1:])) >= len(t.tracks) {
		return false
	}
	track := &t.tracks[binary.LittleEndian.Uint16(payload[1:])]
	b, ok := parseBlock(payload[3:])
	ok = ok && (track.blocks == nil || b.first >= track.blocks[len(track.blocks)-1].last)
	if ok {
		track.blocks = append(track.blocks, b)
	}
	return ok
}
