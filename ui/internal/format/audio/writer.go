package audio

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"drone-sim/sim/geom"
)

// The limits of a track.
const (
	mostFrames          = 1 << 30      // 6 hours at 48 kHz, which fill 4 GB of the scratch file
	longest             = 24 * 3600    // s
	leastRate, mostRate = 4000, 768000 // Hz
)

// writer makes a track of the frames that a decoder gives it.
type writer struct {
	track    *Track
	progress func() error // is called for each block, and may give the work up
	pending  []byte
	err      error // that is not the file's fault, or is a limit; the decoder stops at it
}

// begin sets the frames a second.
func (w *writer) begin(rate int) error {
	if rate < leastRate || rate > mostRate {
		return refusal(fmt.Sprintf("has %d samples a second; from %d to %d can be played", rate, leastRate, mostRate))
	}
	w.track.rate = float64(rate)
	return nil
}

// add appends a frame. Its levels are in -1..1.
func (w *writer) add(left, right float64) {
	w.pending = binary.LittleEndian.AppendUint16(w.pending, sampleOf(left))
	w.pending = binary.LittleEndian.AppendUint16(w.pending, sampleOf(right))
	if len(w.pending) >= blockFrames*frameSize {
		w.flush()
	}
}

func sampleOf(level float64) uint16 {
	return uint16(int16(geom.Clamp(level*fullLevel, -fullLevel, fullLevel-1)))
}

func (w *writer) flush() {
	block := w.pending
	w.pending = w.pending[:0]
	if w.err != nil || len(block) == 0 {
		return
	}
	t := w.track
	if _, err := t.samples.Write(block); err != nil {
		w.err = refusal(fmt.Sprintf("cannot be unpacked into the temporary folder: %v", err))
		return
	}
	w.notePeaks(block)
	t.frames += len(block) / frameSize
	if t.frames > mostFrames || t.Length() > longest {
		w.err = refusal(fmt.Sprintf("is longer than the limit of %.0f minutes at its sample rate", t.Length()/60))
		return
	}
	w.err = w.progress()
}

// notePeaks takes in the block that follows the track's frames so far.
func (w *writer) notePeaks(block []byte) {
	t := w.track
	perFrame := peakRate / t.rate
	for i := range len(block) / frameSize {
		index := int(float64(t.frames+i) * perFrame)
		if index == len(t.peaks) {
			t.peaks = append(t.peaks, 0)
		}
		for channel := range 2 {
			if level := float32(math.Abs(levelOf(block[i*frameSize+2*channel:]))); level > t.peaks[index] {
				t.peaks[index] = level
			}
		}
	}
}

// finish completes the track.
func (w *writer) finish() {
	w.flush()
	for group := range slices.Chunk(w.track.peaks, peakGroup) {
		w.track.coarse = append(w.track.coarse, slices.Max(group))
	}
}
