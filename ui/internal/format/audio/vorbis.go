package audio

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"github.com/jfreymuth/oggvorbis"
)

func decodeVorbis(file *io.SectionReader, w *writer) error {
	pages := bufio.NewReader(file)
	stream, err := oggvorbis.NewReader(pages)
	if err != nil {
		return err
	}
	if err := w.begin(stream.SampleRate()); err != nil {
		return err
	}
	channels := stream.Channels()
	right := min(1, channels-1)
	if channels == 3 || channels >= 5 {
		right = 2 // the centre comes before it
	}
	const fewFrames = 128 // with room for several packets, the library reads on past the last page
	levels := make([]float32, fewFrames*channels)
	for err == nil && w.err == nil {
		var count int
		count, err = stream.Read(levels)
		for frame := range slices.Chunk(levels[:count], channels) {
			w.add(float64(frame[0]), float64(frame[right]))
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	if stream.Length() == 0 { // only the last page tells it
		return errCutOff
	}
	if next, _ := pages.Peek(4); string(next) == "OggS" {
		return refusal("is several Ogg files joined together; export the music as one")
	}
	return nil
}
