package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

var errNoTake = errors.New("load a take first")

// derive makes a take in the background, saves it under a new name, and loads it.
func (s *Session) derive(stem string, build func() (*take.Take, error)) {
	path := s.newTakePath(stem)
	s.begin("Making "+filepath.Base(path), func(context.Context, take.Progress) (func(), error) {
		t, err := build()
		if err == nil {
			err = t.Save(path)
		}
		if err != nil {
			return nil, err
		}
		return func() {
			s.Notify("Saved %s.", path)
			_ = s.Load(&Reel{t, path}) // a recording that has begun meanwhile goes on
		}, nil
	})
}

// editMark is what [Session.Polish] adds to a name.
var editMark = regexp.MustCompile(`-edit-\d+$`)

func (r *Reel) editStem() string { return editMark.ReplaceAllString(r.Name(), "") + "-edit" }

// Polish saves an edited copy of the loaded take, and loads that.
func (s *Session) Polish(edit func(*take.Take) *take.Take) error {
	reel := s.Playback.Reel
	switch {
	case reel == nil:
		return errNoTake
	case s.recording != nil:
		return errRecording
	case s.Working() != nil:
		return errors.New("wait for the last step to end")
	}
	s.derive(reel.editStem(), func() (*take.Take, error) { return edit(reel.Take), nil })
	return nil
}

// Name returns the name of the file without its extension.
func (r *Reel) Name() string { return strings.TrimSuffix(filepath.Base(r.Path), filepath.Ext(r.Path)) }

// MakePath saves the flight through the show's waypoints as a take, and loads it.
func (s *Session) MakePath() error {
	t, err := s.show.Path.Take(s.Drone().Badge)
	if err == nil {
		s.derive("path", func() (*take.Take, error) { return t, nil })
	}
	return err
}

// ExportTake writes the loaded take beside its file, under a name that is free.
func (s *Session) ExportTake(export show.TakeExport) error {
	reel := s.Playback.Reel
	if reel == nil {
		return errNoTake
	}
	stem := filepath.Join(filepath.Dir(reel.Path), reel.Name())
	path := files.FreeName(func(number int) string {
		if number == 1 {
			return stem + export.Extension
		}
		return fmt.Sprintf("%s-%d%s", stem, number, export.Extension)
	})
	s.begin("Exporting "+filepath.Base(path), func(_ context.Context, progress take.Progress) (func(), error) {
		err := files.WriteWith(path, func(to io.Writer) error { return export.Write(reel.Take, to, export.Rate, progress) })
		if err != nil {
			return nil, err
		}
		return func() { s.Notify("Saved %s.", path) }, nil
	})
	return nil
}
