package audio

import (
	"bufio"
	"errors"
	"io"
	"slices"
)

// mp3Header is what the first four bytes of a frame of MPEG layer III say.
type mp3Header struct {
	rate    int // Hz
	bitRate int // a second
	samples int // in each channel
	size    int // bytes of the whole frame; 0 if this is no header
	dataAt  int // bytes of the header and the side information
}

func parseMP3Header(b []byte) (h mp3Header) {
	const mpeg25, reserved, mpeg1 = 0, 1, 3
	if len(b) < 4 || b[0] != 0xFF || b[1]&0xE6 != 0xE2 { // eleven ones, and layer III
		return h
	}
	version := b[1] >> 3 & 3
	h.rate = [4]int{44100, 48000, 32000}[b[2]>>2&3]
	if version == reserved || h.rate == 0 {
		return h
	}
	h.samples = 1152
	kilobits := [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	sideSizes := [4]int{32, 32, 32, 17} // by the mode, of which the last is mono
	if version != mpeg1 {
		h.rate /= 2
		h.samples = 576
		kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
		sideSizes = [4]int{17, 17, 17, 9}
	}
	if version == mpeg25 {
		h.rate /= 2
	}
	h.dataAt = 4 + sideSizes[b[3]>>6]
	h.bitRate = 1000 * kilobits[b[2]>>4]
	if h.bitRate > 0 {
		padding := int(b[2] >> 1 & 1)
		h.size = h.samples/8*h.bitRate/h.rate + padding
	}
	return h
}

// mp3Frames reads the frames of a file that follow one another without a gap. Left to itself, the decoder would
// skip damage in silence, and all that follows would be early.
type mp3Frames struct {
	in       *bufio.Reader
	rate     int    // Hz, which every frame must have
	count    int    // of the frames begun
	left     []byte // of the last of them, which has not been read
	repacker repacker
	err      error // why they ended, if not as they should
}

// peek returns the frame that starts some bytes ahead. It is short if the file ends in it.
func (f *mp3Frames) peek(ahead int) (mp3Header, []byte) {
	bytes, _ := f.in.Peek(ahead + 4)
	header := parseMP3Header(bytes[min(ahead, len(bytes)):])
	bytes, _ = f.in.Peek(ahead + header.size)
	return header, bytes[min(ahead, len(bytes)):]
}

// find skips up to some bytes, and reports whether it came to a run of frames.
func (f *mp3Frames) find(most int) bool {
	for range most {
		if f.atRun() {
			return true
		}
		if _, err := f.in.Discard(1); err != nil {
			break
		}
	}
	return false
}

// atRun asks for several frames, since any bytes may look like one by chance.
func (f *mp3Frames) atRun() bool {
	const run = 3
	first, _ := f.peek(0)
	ahead := 0
	for range run {
		header, _ := f.peek(ahead)
		if header.size == 0 || header.rate != first.rate {
			return false
		}
		ahead += header.size
	}
	return true
}

func (f *mp3Frames) Read(b []byte) (int, error) {
	if len(f.left) == 0 && !f.next() {
		return 0, io.EOF
	}
	count := copy(b, f.left)
	f.left = f.left[count:]
	return count, nil
}

// next begins a frame, and reports whether there is one. Tags may follow the last.
func (f *mp3Frames) next() bool {
	const longestGap = 16 << 20 // bytes that are searched for more frames
	if f.err != nil {
		return false
	}
	header, frame := f.peek(0)
	framed := header.size > 0 && header.rate == f.rate
	switch {
	case framed && len(frame) == header.size:
		f.left, f.err = f.repacker.repack(header, slices.Clone(frame))
		_, _ = f.in.Discard(len(frame)) // which has been peeked at
		f.count++
	case framed:
		f.err = errCutOff
	case f.find(longestGap):
		f.err = errors.New("its frames break off and begin again")
	}
	return len(f.left) > 0
}
