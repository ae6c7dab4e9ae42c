// Package audio reads music files: WAV, MP3, Ogg Vorbis and FLAC.
//
// A file is decoded once, from its start, into a scratch file of 16-bit samples. So every time in it is exact and
// quick to reach, whatever the format, and an hour takes little memory.
package audio

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"sync"

	"drone-sim/sim/geom"
)

const (
	frameSize   = 4       // bytes in the scratch file: two channels of 16 bits
	fullLevel   = 1 << 15 // of a sample there
	blockFrames = 1 << 13 // that are read from it at once
	peakRate    = 200     // a second
	peakGroup   = 64      // peaks that make one coarse peak
)

// Track is a piece of music. It never changes, and is safe for concurrent use.
type Track struct {
	Path   string
	Notice string // says what is missing from a file that plays nonetheless; mostly empty

	rate          float64 // frames a second
	frames        int
	samples       *os.File // which the system deletes once the track is garbage, or the program ends
	peaks, coarse []float32

	mu    sync.Mutex
	block []byte // that At used last
	first int    // the number of its first frame
}

// Length returns the seconds of music.
func (t *Track) Length() float64 { return float64(t.frames) / t.rate }

// Rate returns the frames a second.
func (t *Track) Rate() float64 { return t.rate }

// At returns the level of channel 0 or 1 at a time, in -1..1. Outside the track it is 0.
func (t *Track) At(seconds float64, channel int) float64 {
	position := seconds * t.rate
	if inside := position >= 0 && position < float64(t.frames); !inside {
		return 0
	}
	frame := int(position)
	t.mu.Lock()
	defer t.mu.Unlock()
	if frame < t.first || (frame-t.first+2)*frameSize > len(t.block) {
		t.first = frame
		t.block = t.read(t.block[:0], frame, blockFrames)
	}
	at := t.block[(frame-t.first)*frameSize+2*channel:]
	return geom.Lerp(levelOf(at), levelOf(at[frameSize:]), position-float64(frame))
}

// Mono fills a slice with the mean level of both channels, from a frame on. Past the end that is 0.
func (t *Track) Mono(first int, levels []float64) {
	block := t.read(nil, first, len(levels))
	for i := range levels {
		frame := block[i*frameSize:]
		levels[i] = (levelOf(frame) + levelOf(frame[2:])) / 2
	}
}

// WritePCM writes some frames from the first that is named, as two channels of 16 bits with the low byte first.
// Past the end they are silent.
func (t *Track) WritePCM(to io.Writer, first, count int) error {
	var block []byte
	for done := 0; done < count; done += blockFrames {
		block = t.read(block[:0], first+done, min(blockFrames, count-done))
		if _, err := to.Write(block); err != nil {
			return err
		}
	}
	return nil
}

// read appends some frames to an empty slice.
func (t *Track) read(into []byte, first, count int) []byte {
	into = append(into, make([]byte, count*frameSize)...)
	_, _ = t.samples.ReadAt(into, int64(first)*frameSize) // what lies past the end stays silent
	return into
}

func levelOf(sample []byte) float64 {
	return float64(int16(binary.LittleEndian.Uint16(sample))) / fullLevel
}

// Peak returns the highest level between two times, in 0..1. It tells apart times that differ by 5 ms.
func (t *Track) Peak(from, to float64) float64 {
	count := float64(len(t.peaks))
	i := int(geom.Clamp(from*peakRate, 0, count))
	end := int(geom.Clamp(math.Floor(to*peakRate)+1, 0, count))
	var peak float32
	for i < end {
		if i%peakGroup == 0 && i+peakGroup <= end {
			peak = max(peak, t.coarse[i/peakGroup])
			i += peakGroup
		} else {
			peak = max(peak, t.peaks[i])
			i++
		}
	}
	return float64(peak)
}
