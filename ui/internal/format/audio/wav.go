package audio

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
)

const integerFormat, floatFormat, extensibleFormat = 1, 3, 0xFFFE

// wavLayout is where the samples of a WAV file are, and how they are written.
type wavLayout struct {
	order          binary.ByteOrder
	start          int64  // 0 until the samples are found
	length         uint64 // bytes of them, as stated
	rate, channels int
	size           int // bytes of one channel's sample; 0 until the format is found
	float          bool
}

func decodeWAV(file *io.SectionReader, w *writer) error {
	var l wavLayout
	if err := l.readChunks(file); err != nil || l.start == 0 || l.size == 0 {
		return err
	}
	if err := w.begin(l.rate); err != nil {
		return err
	}
	if _, err := file.Seek(l.start, io.SeekStart); err != nil {
		return err
	}
	step := l.channels * l.size
	right := min(1, l.channels-1) * l.size
	present := uint64(file.Size() - l.start)
	block := make([]byte, max(1, 1<<16/step)*step)
	for left := int64(min(l.length, present)); left >= int64(step) && w.err == nil; left -= int64(len(block)) {
		block = block[:min(int64(len(block)), left-left%int64(step))]
		if _, err := io.ReadFull(file, block); err != nil {
			return err
		}
		for frame := range slices.Chunk(block, step) {
			w.add(l.level(frame), l.level(frame[right:]))
		}
	}
	const streamed = 0x7F000000 // a program that streams its output states a size that is at least this large
	if l.length > present && l.length < streamed {
		return errCutOff
	}
	return nil
}

// readChunks finds the format and the samples.
func (l *wavLayout) readChunks(file *io.SectionReader) error {
	const headerSize, mostChunks = 8, 10000
	var head [headerSize + 26]byte // of a chunk
	_, _ = file.ReadAt(head[:], 0) // the first bytes have been read before
	l.order = binary.LittleEndian
	if string(head[:4]) == "RIFX" {
		l.order = binary.BigEndian
	}
	var longSize uint64 // of the samples, as an RF64 file gives it
	at := int64(12)
	for range mostChunks {
		clear(head[:])
		if count, _ := file.ReadAt(head[:], at); count < headerSize || l.start != 0 && l.size != 0 {
			break
		}
		size := uint64(l.order.Uint32(head[4:]))
		body := head[headerSize:]
		clear(body[min(size, uint64(len(body))):])
		switch string(head[:4]) {
		case "ds64":
			longSize = l.order.Uint64(body[8:])
		case "fmt ":
			if err := l.readFormat(body); err != nil {
				return err
			}
		case "data":
			if size == math.MaxUint32 && longSize > 0 {
				size = longSize
			}
			l.start = at + headerSize
			l.length = size
		}
		at += headerSize + int64(min(size, uint64(file.Size()))+size%2)
	}
	return nil
}

func (l *wavLayout) readFormat(chunk []byte) error {
	word := func(at int) int { return int(l.order.Uint16(chunk[at:])) }
	format := word(0)
	if format == extensibleFormat {
		format = word(24)
	}
	bits := word(14)
	l.channels = word(2)
	l.rate = int(l.order.Uint32(chunk[4:]))
	l.size = (bits + 7) / 8
	l.float = format == floatFormat
	known := 8 <= bits && bits <= 32
	if l.float {
		known = bits == 32 || bits == 64
	}
	switch {
	case format != integerFormat && !l.float:
		return refusal(fmt.Sprintf("is a compressed WAV file, in format %d%s", format, advice))
	case !known || l.channels == 0:
		return refusal(fmt.Sprintf("has %d channels of %d bits, which cannot be played%s", l.channels, bits, advice))
	}
	return nil
}

// level reads the sample that some bytes start with.
func (l *wavLayout) level(b []byte) float64 {
	switch {
	case l.float && l.size == 4:
		return float64(math.Float32frombits(l.order.Uint32(b)))
	case l.float:
		return math.Float64frombits(l.order.Uint64(b))
	case l.size == 1:
		return (float64(b[0]) - 128) / 128
	case l.order == binary.BigEndian:
		return float64(int16(binary.BigEndian.Uint16(b))) / fullLevel
	}
	return levelOf(b[l.size-2:])
}
