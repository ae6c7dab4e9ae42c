// Package rosbag writes a ROS 2 bag: a folder with an MCAP file of CDR messages, and its metadata.
package rosbag

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/sim/files"
)

const (
	magic     = "\x89MCAP0\r\n"
	fileName  = "rosbag_0.mcap"
	chunkSize = 1 << 20 // bytes
)

// The kinds of record.
const (
	opHeader = iota + 1
	opFooter
	opSchema
	opChannel
	opMessage
	opChunk
	opMessageIndex
	opChunkIndex
	opStatistics = 0x0B
	opDataEnd    = 0x0F
)

// record is fields: little-endian numbers, and texts and arrays after their length in bytes.
type record []byte

func (r record) u16(v uint16) record  { return binary.LittleEndian.AppendUint16(r, v) }
func (r record) u32(v uint32) record  { return binary.LittleEndian.AppendUint32(r, v) }
func (r record) text(s string) record { return append(r.u32(uint32(len(s))), s...) }

func (r record) u64(values ...uint64) record {
	for _, v := range values {
		r = binary.LittleEndian.AppendUint64(r, v)
	}
	return r
}

func (r record) add(op byte, body record) record {
	return append(append(r, op).u64(uint64(len(body))), body...)
}

type topic struct {
	name, kind string
	count      uint64
	index      record // of its messages in the present chunk
}

// Writer is an open bag. Messages must come in order of time.
type Writer struct {
	file    *os.File
	out     *bufio.Writer // which keeps its first error
	size    uint64
	topics  []*topic
	numbers map[string]uint16 // from 1

	chunk                record
	chunkStart, last     uint64 // ns
	described, catalogue record // the schemas and channels, and the chunks' indexes
	chunks, messages     uint64
}

// Create makes a folder with an empty bag.
func Create(folder string) (*Writer, error) {
	if err := os.Mkdir(folder, 0o777); err != nil {
		return nil, files.Explain(folder, err)
	}
	file, err := os.Create(filepath.Join(folder, fileName))
	if err != nil {
		return nil, files.Explain(folder, err)
	}
	w := &Writer{file: file, out: bufio.NewWriter(file), numbers: map[string]uint16{}}
	w.put(record(magic).add(opHeader, record{}.text("ros2").text("drone-sim")))
	return w, nil
}

func (w *Writer) put(r record) {
	size, _ := w.out.Write(r) // see Err
	w.size += uint64(size)
}

// Err returns the first failure to write.
func (w *Writer) Err() error {
	return files.Unwritten(w.file.Name(), w.out.Flush())
}

// Write adds a message of a type, such as "sensor_msgs/Imu", to a topic.
func (w *Writer) Write(name, kind string, seconds float64, m *Message) {
	const littleEndianCDR = "\x00\x01\x00\x00"
	w.last = max(w.last, nanoseconds(seconds))
	if len(w.chunk) == 0 {
		w.chunkStart = w.last
	}
	number := w.numbers[name]
	if number == 0 {
		t := &topic{name: name, kind: strings.Replace(kind, "/", "/msg/", 1)}
		w.topics = append(w.topics, t)
		number, w.numbers[name] = uint16(len(w.topics)), uint16(len(w.topics))
		both := record{}.add(opSchema, record{}.u16(number).text(t.kind).text("ros2msg").text(definition(kind))).
			add(opChannel, record{}.u16(number).u16(number).text(name).text("cdr").
				text(string(record{}.text("offered_qos_profiles").text(""))))
		w.chunk = append(w.chunk, both...)
		w.described = append(w.described, both...)
	}
	t := w.topics[number-1]
	t.index = t.index.u64(w.last, uint64(len(w.chunk)))
	t.count = t.count + 1
	w.messages = w.messages + 1
	w.chunk = w.chunk.add(opMessage,
		slices.Concat(record{}.u16(number).u32(uint32(t.count)).u64(w.last, w.last), record(littleEndianCDR), m.data))
	if len(w.chunk) > chunkSize {
		w.endChunk()
	}
}

func (w *Writer) endChunk() {
	start, size := w.size, uint64(len(w.chunk))
	w.put(record{}.add(opChunk, append(record{}.u64(w.chunkStart, w.last, size).u32(0).text("").u64(size), w.chunk...)))
	end, offsets := w.size, record{}
	for i, t := range w.topics {
		if len(t.index) > 0 {
			offsets = offsets.u16(uint16(i + 1)).u64(w.size)
			w.put(record{}.add(opMessageIndex, record{}.u16(uint16(i+1)).text(string(t.index))))
			t.index = t.index[:0]
		}
	}
	index := record{}.u64(w.chunkStart, w.last, start, end-start).text(string(offsets))
	index = index.u64(w.size-end).text("").u64(size, size)
	w.catalogue = w.catalogue.add(opChunkIndex, index)
	w.chunk, w.chunks = w.chunk[:0], w.chunks+1
}

// Close writes the summary and the metadata.
func (w *Writer) Close() error {
	if len(w.chunk) > 0 {
		w.endChunk()
	}
	w.put(record{}.add(opDataEnd, record{}.u32(0)))
	var counts record
	for i, t := range w.topics {
		counts = counts.u16(uint16(i + 1)).u64(t.count)
	}
	summary, topics := w.size, len(w.topics)
	statistics := record{}.u64(w.messages).u16(uint16(topics)).u32(uint32(topics)).u32(0).u32(0).u32(uint32(w.chunks)).
		u64(0, w.last).text(string(counts))
	w.put(append(slices.Concat(grouped(w.described), w.catalogue).add(opStatistics, statistics).
		add(opFooter, record{}.u64(summary, 0).u32(0)), magic...))
	path := filepath.Join(filepath.Dir(w.file.Name()), "metadata.yaml")
	return cmp.Or(w.Err(), w.file.Close(), files.Write(path, w.metadata()))
}

// grouped puts the schemas before the channels, as a summary must.
func grouped(records record) record {
	var groups [2]record
	for len(records) > 0 {
		size := 9 + binary.LittleEndian.Uint64(records[1:])
		groups[records[0]-opSchema] = append(groups[records[0]-opSchema], records[:size]...)
		records = records[size:]
	}
	return append(groups[0], groups[1]...)
}

func (w *Writer) metadata() []byte {
	span := fmt.Sprintf("starting_time: {nanoseconds_since_epoch: 0}, duration: {nanoseconds: %d}, message_count: %d",
		w.last, w.messages)
	text := fmt.Appendf(nil, `rosbag2_bagfile_information: {
  version: 5, storage_identifier: mcap, compression_format: "", compression_mode: "",
  %s,
  relative_file_paths: [%s],
  files: [{path: %[2]s, %[1]s}],
  topics_with_message_count: [
`, span, fileName)
	for _, t := range w.topics {
		topic := fmt.Sprintf(`{name: %q, type: %q, serialization_format: cdr, offered_qos_profiles: ""}`, t.name, t.kind)
		text = fmt.Appendf(text, "    {topic_metadata: %s, message_count: %d},\n", topic, t.count)
	}
	return append(text, "  ]\n}\n"...)
}
