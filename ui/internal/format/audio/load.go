package audio

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/format/text"
)

// errCutOff is a decoder's word for a file that ends early. What came before the cut is good.
var errCutOff = errors.New("it ends early")

// refusal says why a file that may be whole cannot be played. Any other error of a decoder is damage.
type refusal string

func (r refusal) Error() string { return string(r) }

// decoder gives a writer the sound of a file.
type decoder func(file *io.SectionReader, w *writer) error

// Load reads a file, whose content tells its format. Of more than two channels, the front pair plays.
// It calls report with the share that is done, and gives up with that function's error.
func Load(path string, report func(share float64) error) (*Track, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, files.Explain(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, files.Explain(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, &files.Error{Path: path, Problem: "is not a file of music"}
	}
	return load(path, io.NewSectionReader(file, 0, info.Size()), report)
}

func load(path string, file *io.SectionReader, report func(share float64) error) (*Track, error) {
	scratch, err := newScratch()
	if err != nil {
		return nil, fmt.Errorf("cannot unpack %s into the temporary folder: %w", filepath.Base(path), err)
	}
	t := &Track{Path: path, samples: scratch, rate: 1}
	file = afterTags(file)
	w := &writer{track: t, progress: func() error {
		read, _ := file.Seek(0, io.SeekCurrent) // which cannot fail
		return report(float64(read) / float64(file.Size()))
	}}
	err = decode(file, w)
	w.finish()
	if w.err != nil {
		err = w.err
	} else {
		err = t.judge(err)
	}
	if err == nil {
		return t, nil
	}
	_ = scratch.Close() // nothing in it is wanted
	if problem, refused := errors.AsType[refusal](err); refused {
		return nil, &files.Error{Path: path, Problem: string(problem)}
	}
	return nil, err
}

// decode survives a library that panics at damage, as those for MP3 and Vorbis can.
func decode(file *io.SectionReader, w *writer) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the sound there cannot be decoded")
		}
	}()
	decoder, err := decoderFor(file)
	if err != nil {
		return err
	}
	return decoder(file, w)
}

// judge turns a decoder's last word into a refusal, a notice or nothing.
func (t *Track) judge(err error) error {
	_, refused := errors.AsType[refusal](err)
	cutOff := errors.Is(err, errCutOff) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	switch {
	case refused:
		return err
	case cutOff && t.frames == 0:
		return refusal("is cut off before any sound; copy it again")
	case cutOff:
		t.Notice = fmt.Sprintf("%s is cut off, and plays only up to %s.", filepath.Base(t.Path), text.Clock(t.Length()))
	case err != nil:
		return refusal(fmt.Sprintf("is damaged at %s (%v); copy or export it again", text.Clock(t.Length()), err))
	case t.frames == 0:
		return refusal("holds no sound")
	}
	return nil
}
