package video

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"drone-sim/sim/files"
)

// WriteFrames writes 000000.png and so on into a folder that is new or empty. If it fails, it takes them away again.
func (v Video) WriteFrames(ctx context.Context, folder string) error {
	f, err := newFilm(v)
	if err != nil {
		return err
	}
	entries, missing := os.ReadDir(folder)
	if len(entries) > 0 {
		return &files.Error{Path: folder, Problem: "is not empty, and frames replace nothing; choose another folder"}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return files.Explain(folder, err)
	}
	name := func(index int) string { return filepath.Join(folder, fmt.Sprintf("%06d.png", index)) }
	begun := 0
	err = f.each(ctx, v.Report, func(picture *image.RGBA) error {
		begun++
		return files.Unwritten(name(begun-1), writePNG(name(begun-1), picture))
	})
	if err == nil {
		return nil
	}
	for index := range begun {
		_ = os.Remove(name(index))
	}
	if missing != nil {
		_ = os.Remove(folder)
	}
	return err
}

func writePNG(path string, picture *image.RGBA) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return cmp.Or(encoder.Encode(buffered, picture), buffered.Flush(), file.Close())
}
