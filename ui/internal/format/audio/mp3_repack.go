package audio

import "slices"

// repacker works round a fault of the decoder, which at 22050 Hz and some bit rates takes a padded frame to be a byte
// shorter than it is. From the first such frame on, it moves each frame's sound into a large frame with no padding.
type repacker struct {
	needed    bool
	reservoir []byte // the last bytes of sound, of which a frame may use up to 255
}

// repack returns a frame that the decoder reads rightly.
func (r *repacker) repack(header mp3Header, frame []byte) ([]byte, error) {
	const (
		rate        = 22050
		mostBitRate = 96000 // whose sound fits
		largeSize   = 522   // bytes at 160 kbit/s
		largeIndex  = 14 << 4
		noChecksum  = 1
		mostKept    = 255
	)
	sideAt := 4
	if frame[1]&noChecksum == 0 {
		sideAt += 2
	}
	soundAt := sideAt + header.dataAt - 4
	if header.rate != rate || len(frame) < soundAt {
		return frame, nil
	}
	padded := frame[2]&2 != 0
	r.needed = r.needed || padded && 144*header.bitRate/rate%2 == 0
	borrowed := min(int(frame[sideAt]), len(r.reservoir))
	all := slices.Concat(r.reservoir, frame[soundAt:])
	sound := all[len(r.reservoir)-borrowed:]
	r.reservoir = all[max(0, len(all)-mostKept):]
	if !r.needed {
		return frame, nil
	}
	if header.bitRate > mostBitRate {
		return nil, refusal("is an MP3 file of 22050 Hz at a bit rate that cannot be played; export it at 44100 Hz")
	}
	large := make([]byte, largeSize)
	copy(large, []byte{frame[0], frame[1] | noChecksum, largeIndex, frame[3]})
	copy(large[5:], frame[sideAt+1:soundAt]) // the byte before says that nothing is borrowed
	copy(large[header.dataAt:], sound)
	return large, nil
}
