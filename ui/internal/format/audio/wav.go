// Package audio reads music files.
package audio

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
)

const (
	fileLimit = 2 << 30 // bytes: two hours of 24-bit stereo at 48 kHz
	peakRate  = 50      // a second

	integerFormat, floatFormat, extensibleFormat = 1, 3, 0xFFFE
)

// Track is a piece of music. It never changes.
type Track struct {
	Path string

	data           []byte
	rate           float64 // frames a second
	channels, size int     // size is the bytes of one channel's sample
	float          bool
	peaks          []float32
}

// Load reads a WAV file of integer or floating-point samples. Of more than two channels, the first two play.
func Load(path string) (*Track, error) {
	content, err := files.Read(path, fileLimit)
	if err != nil {
		return nil, err
	}
	t, err := parse(content)
	if err != nil {
		return nil, &files.Error{Path: path, Problem: err.Error() + "; export the music as an uncompressed WAV file"}
	}
	t.Path = path
	return t, nil
}

func parse(content []byte) (*Track, error) {
	if files.FormatOf(content) != files.WAVFormat {
		return nil, fmt.Errorf("starts with %.4q, not like a WAV file", content)
	}
	var t Track
	if err := t.readChunks(content); err != nil {
		return nil, err
	}
	if t.size == 0 || t.frames() == 0 {
		return nil, fmt.Errorf("holds no sound in its %d bytes", len(content))
	}
	t.peaks = make([]float32, int(t.Length()*peakRate)+1)
	for frame := 0; frame < t.frames(); frame += 4 { // enough to draw
		peak := &t.peaks[int(float64(frame)/t.rate*peakRate)]
		*peak = max(*peak, float32(math.Abs(t.sample(frame, 0))), float32(math.Abs(t.sample(frame, 1))))
	}
	return &t, nil
}

// readChunks finds the format and the samples, and puts the low byte of each sample first.
func (t *Track) readChunks(content []byte) error {
	var order binary.ByteOrder = binary.LittleEndian
	if string(content[:4]) == "RIFX" {
		order = binary.BigEndian
	}
	var longSize uint64 // of the samples, as an RF64 file gives it
	for rest := content[12:]; len(rest) >= 8 && (t.data == nil || t.size == 0); {
		name := string(rest[:4])
		stated := uint64(order.Uint32(rest[4:]))
		if name == "data" && stated == math.MaxUint32 && longSize > 0 {
			stated = longSize
		}
		// A program that streams its output leaves the last chunk's size too large.
		size := int(min(stated, uint64(len(rest)-8)))
		switch chunk := rest[8:][:size]; name {
		case "ds64":
			if size >= 16 {
				longSize = order.Uint64(chunk[8:])
			}
		case "fmt ":
			if err := t.readFormat(chunk, order); err != nil {
				return err
			}
		case "data":
			t.data = chunk
		}
		rest = rest[min(len(rest), 8+size+size%2):]
	}
	if order == binary.BigEndian && t.size > 0 {
		for sample := range slices.Chunk(t.data, t.size) {
			slices.Reverse(sample)
		}
	}
	return nil
}

func (t *Track) readFormat(chunk []byte, order binary.ByteOrder) error {
	var padded [26]byte
	copy(padded[:], chunk)
	word := func(at int) int { return int(order.Uint16(padded[at:])) }
	format, bits := word(0), word(14)
	if format == extensibleFormat {
		format = word(24)
	}
	t.channels = word(2)
	t.rate = float64(order.Uint32(padded[4:]))
	t.size = (bits + 7) / 8
	t.float = format == floatFormat
	switch {
	case format != integerFormat && !t.float:
		return fmt.Errorf("is compressed, in format %d", format)
	case t.float && bits != 32 && bits != 64, !t.float && (bits < 8 || bits > 32), t.channels == 0, t.rate < 4000 || t.rate > 768000:
		return fmt.Errorf("has %d channels of %d bits at %.0f Hz, which cannot be played", t.channels, bits, t.rate)
	}
	return nil
}

func (t *Track) frames() int { return len(t.data) / (t.channels * t.size) }

// Length returns the seconds of music.
func (t *Track) Length() float64 { return float64(t.frames()) / t.rate }

// sample returns a level in -1..1, and silence outside the track.
func (t *Track) sample(frame, channel int) float64 {
	if frame < 0 || frame >= t.frames() {
		return 0
	}
	b := t.data[(frame*t.channels+min(channel, t.channels-1))*t.size:][:t.size]
	switch {
	case t.float && t.size == 4:
		return geom.Clamp(float64(math.Float32frombits(binary.LittleEndian.Uint32(b))), -1, 1)
	case t.float:
		return geom.Clamp(math.Float64frombits(binary.LittleEndian.Uint64(b)), -1, 1)
	case t.size == 1:
		return (float64(b[0]) - 128) / 128
	}
	var wide [4]byte
	copy(wide[4-t.size:], b)
	return float64(int32(binary.LittleEndian.Uint32(wide[:]))) / (1 << 31)
}

// At returns the level of a channel at a time, in -1..1.
func (t *Track) At(seconds float64, channel int) float64 {
	frame := math.Floor(seconds * t.rate)
	return geom.Lerp(t.sample(int(frame), channel), t.sample(int(frame)+1, channel), seconds*t.rate-frame)
}

// Peak returns the highest level between two times, in 0..1.
func (t *Track) Peak(from, to float64) float64 {
	var peak float32
	for i := max(0, int(from*peakRate)); i <= int(to*peakRate) && i < len(t.peaks); i++ {
		peak = max(peak, t.peaks[i])
	}
	return float64(peak)
}
