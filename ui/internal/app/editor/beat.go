package editor

import (
	"errors"
	"fmt"
	"path/filepath"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/tempo"
)

var (
	errNoMusic     = errors.New("no music is loaded; choose some under Edit > Music")
	errMusicUnread = errors.New("the music is still being read; try again once its waveform shows")
)

// SetBeat gives the loaded sequence a grid. Its keys keep their times.
func (e *Editor) SetBeat(step string, beat sequence.Beat) error { return e.Change(step, setting(beat)) }

func setting(beat sequence.Beat) func(*sequence.Sequence) error {
	return func(q *sequence.Sequence) error {
		q.Beat = beat
		return nil
	}
}

// Tap notes a beat of the music that is heard now. A run of taps, which begins on a downbeat, sets the tempo and the
// first beat as one step.
func (e *Editor) Tap() error {
	t := e.Transport
	switch {
	case e.Sequence() == nil:
		return ErrNoSequence
	case !t.Playing || t.Wait > 0:
		return errors.New("tap while the music plays")
	}
	e.taps.Add(t.Heard())
	grid, known := e.taps.Grid()
	if !known {
		e.Document.EndDrag() // of the last run
		e.Notices.Confirm("Tap %d of at least %d", e.taps.Count(), tempo.LeastTaps)
		return nil
	}
	if err := e.Drag("Tap the tempo", setting(grid.Beat(e.Sequence().BeatsPerBar))); err != nil {
		return err
	}
	e.Notices.Confirm("%.1f bpm from %d taps", grid.Tempo, e.taps.Count())
	return nil
}

// DetectTempo listens to the music in the background, and sets the tempo and the first beat if it is sure of them.
func (e *Editor) DetectTempo() error {
	q := e.Sequence()
	track := e.Transport.Music
	switch {
	case q == nil:
		return ErrNoSequence
	case e.Transport.ReadingMusic():
		return errMusicUnread
	case track == nil:
		return errNoMusic
	}
	listen := func(j *job.Job) (tempo.Finding, error) {
		found, err := tempo.Detect(track, q.BeatsPerBar, j.Report)
		if err != nil {
			return found, fmt.Errorf("the tempo is unchanged: %w", err)
		}
		return found, nil
	}
	job.Start(e.Jobs, "Listening to "+filepath.Base(track.Path), listen, func(found tempo.Finding) error {
		now := e.Sequence()
		if now == nil || now.Name != q.Name || e.Transport.MusicPath() != track.Path {
			return errors.New("the tempo is unchanged, since another sequence or other music has been loaded")
		}
		return e.keepTempo(found)
	})
	return nil
}

func (e *Editor) keepTempo(found tempo.Finding) error {
	beat := found.Beat(e.Sequence().BeatsPerBar)
	if err := e.SetBeat("Detect the tempo", beat); err != nil {
		return err
	}
	doubt := ""
	if !found.BarIsClear {
		doubt = " The first beat is a guess: check it against the music."
	}
	if found.Partial {
		doubt += fmt.Sprintf(" Only the first %d minutes were listened to.", tempo.Longest/60)
	}
	e.Notices.Notify("%.2f bpm, with the first beat at %.2f s.%s", beat.Tempo, beat.FirstBeat, doubt)
	return nil
}
