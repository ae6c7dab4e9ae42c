package audio

import (
	"errors"
	"fmt"
	"io"

	"github.com/mewkiz/flac"
)

func decodeFLAC(file *io.SectionReader, w *writer) error {
	const mostBits = 24
	stream, err := flac.New(file)
	if err != nil {
		return err
	}
	info := stream.Info
	if info.BitsPerSample > mostBits {
		return refusal(fmt.Sprintf("is FLAC of %d bits; export it with %d or fewer", info.BitsPerSample, mostBits))
	}
	if err := w.begin(int(info.SampleRate)); err != nil {
		return err
	}
	full := float64(int(1) << (info.BitsPerSample - 1))
	counted := info.NSamples > 0 // a program that streams its output leaves the count out
	var done uint64
	for w.err == nil && (!counted || done < info.NSamples) { // a tag may follow the last frame
		frame, err := stream.ParseNext()
		if errors.Is(err, io.EOF) && !counted {
			return nil
		}
		if err != nil {
			return err
		}
		left := frame.Subframes[0].Samples
		right := frame.Subframes[min(1, len(frame.Subframes)-1)].Samples
		for i := range left {
			w.add(float64(left[i])/full, float64(right[i])/full)
		}
		done += uint64(len(left))
	}
	return nil
}
