package session

import (
	"path/filepath"

	"drone-sim/dmx"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// matchedFile is the last result of the matching guide, in the configuration folder.
const matchedFile = "matched-profile.toml"

// Drop uses a file of any kind, and plays it if it is a take and the show is not locked.
func (s *Session) Drop(path string) {
	look := func(*job.Job) (assets.Kind, error) { return assets.KindOf(path), nil }
	job.Start(&s.Jobs, "Opening "+filepath.Base(path), look, func(kind assets.Kind) error {
		if kind == assets.TakeFile {
			s.Transport.Open(path, !s.Document.Show().Lock)
		} else {
			s.Use(kind, path)
		}
		return nil
	})
}

// Use reads a file of a kind in the background, or takes something built in by its name, and puts it to use.
// If that fails, a notice says why and nothing has changed.
func (s *Session) Use(kind assets.Kind, name string) {
	title := "Use " + filepath.Base(name)
	switch kind {
	case assets.ShowFile:
		s.Document.Open(name, document.KeepChanges)
	case assets.TakeFile:
		s.Transport.Open(name, false)
	case assets.SceneFile:
		s.Document.Prepare(title, func(l *assets.Library) (assets.Edit, error) { return l.Scene(name) }, s.sceneChanged)
	case assets.VehicleFile:
		s.Document.Prepare(title, func(l *assets.Library) (assets.Edit, error) { return vehicleEdit(l, name) }, nil)
	case assets.ProfileFile:
		s.Document.Prepare(title, func(l *assets.Library) (assets.Edit, error) { return l.Profile(name) }, s.warnOfShortfalls)
	case assets.MusicFile:
		s.useMusic(title, name)
	}
}

// useMusic gives a piece of music to the loaded sequence, or else to the show.
func (s *Session) useMusic(title, path string) {
	var sequence string
	if q := s.Transport.Sequence; q != nil {
		sequence = q.Name
	}
	read := func(l *assets.Library, j *job.Job) (assets.Edit, error) { return l.Music(path, sequence, j.Report) }
	s.Document.PrepareLong(title, read, func() {
		if s.Transport.Music == nil { // the same file may have been mended, or its reading cancelled
			s.Transport.OpenMusic()
		}
	})
}

func vehicleEdit(library *assets.Library, name string) (assets.Edit, error) {
	choose, err := library.Vehicle(name)
	return func(s *show.Show) {
		choose(s)
		s.SuitVehicle()
	}, err
}

// sceneChanged leaves a show that is under way alone.
func (s *Session) sceneChanged() {
	s.warnOfSkipped()
	if !s.Document.Show().Lock && !s.Transport.Recording() {
		s.Flight.ClearStage()
		s.Notices.Confirm("Sent home, clear of the new scene")
	}
}

// KeepProfile makes a matched profile the show's own, and saves a copy for other shows.
func (s *Session) KeepProfile(p dmx.Profile) error {
	if err := s.Document.Edit("Match my visualizer", func(next *show.Show) { next.Output.SetCustom(p) }); err != nil {
		return err
	}
	s.Document.Export(s.Store.Path(matchedFile), func(_ *show.Show, path string) error { return p.Save(path) })
	s.warnOfShortfalls()
	return nil
}
