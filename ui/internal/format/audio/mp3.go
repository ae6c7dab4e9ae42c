package audio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hajimehoshi/go-mp3"
)

// The samples by which an MP3 file's sound comes late.
const (
	decoderDelay = 529
	usualDelay   = 576 // of an encoder that does not state its own
)

func decodeMP3(file *io.SectionReader, w *writer) error {
	const mostJunk = 1 << 16 // bytes before the first frame
	frames := &mp3Frames{in: bufio.NewReaderSize(file, 1<<16)}
	if !frames.find(mostJunk) {
		return refusal("is not music of a known format" + advice)
	}
	header, first := frames.peek(0)
	if header.rate < 16000 {
		return refusal(fmt.Sprintf("is an MP3 file of only %d Hz; export it at 16000 Hz or more", header.rate))
	}
	if err := w.begin(header.rate); err != nil {
		return err
	}
	frames.rate = header.rate
	summary, found := summaryOf(header, first)
	if found {
		_, _ = frames.in.Discard(len(first)) // which has been peeked at
	}
	from := summary.delay + decoderDelay
	end := summary.frames * header.samples
	err := copyMP3(frames, w, func(sample int) bool {
		padding := end-summary.padding+decoderDelay <= sample && sample < end
		return sample >= from && !padding
	})
	switch {
	case frames.err != nil:
		return frames.err
	case err == nil && frames.count < summary.frames-1: // some encoders count the summary's own frame
		return errCutOff
	}
	return err
}

// copyMP3 decodes frames, and writes the samples that are wanted.
func copyMP3(frames *mp3Frames, w *writer, wanted func(sample int) bool) error {
	stream, err := mp3.NewDecoder(frames)
	block := make([]byte, blockFrames*frameSize)
	sample := 0
	for err == nil && w.err == nil {
		var count int
		count, err = stream.Read(block)
		for frame := range slices.Chunk(block[:count], frameSize) {
			if wanted(sample) {
				w.add(levelOf(frame), levelOf(frame[2:]))
			}
			sample++
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// mp3Summary is what an encoder may write into a first frame that is no part of the music.
type mp3Summary struct {
	frames         int // 0 if not stated
	delay, padding int // samples that it added before and after the music
}

// summaryOf reads a Xing, Info or VBRI frame, and reports whether the frame is one.
func summaryOf(header mp3Header, frame []byte) (mp3Summary, bool) {
	const vbriAt, delayAt, longestSummary = 36, 21, 256
	summary := mp3Summary{delay: usualDelay}
	frame = append(slices.Clone(frame), make([]byte, longestSummary)...)
	rest := frame[header.dataAt:]
	if mark := string(rest[:4]); mark != "Xing" && mark != "Info" {
		return summary, string(frame[vbriAt:][:4]) == "VBRI"
	}
	present := binary.BigEndian.Uint32(rest[4:])
	rest = rest[8:]
	if present&1 != 0 {
		summary.frames = int(binary.BigEndian.Uint32(rest))
	}
	for bit, size := range []int{4, 4, 100, 4} { // the frames, the bytes, a table for seeking, the quality
		if present>>bit&1 != 0 {
			rest = rest[size:]
		}
	}
	if slices.Contains([]string{"LAME", "Lavf", "Lavc"}, string(rest[:4])) {
		both := int(binary.BigEndian.Uint32(rest[delayAt:]) >> 8) // 12 bits each
		summary.delay = both >> 12
		summary.padding = both & 0xFFF
	}
	return summary, true
}
