package transport

import (
	"fmt"
	"slices"

	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/audio"
)

// Piece says which take or sequence is meant. It stays the same while a sequence is edited, or a take's file is
// renamed. Its zero value is none.
type Piece struct {
	take     *take.Take
	sequence string
}

// Loaded returns the piece in the deck.
func (t *Transport) Loaded() Piece {
	switch {
	case t.Reel != nil:
		return Piece{take: t.Reel.Take}
	case t.Sequence != nil:
		return Piece{sequence: t.Sequence.Name}
	}
	return Piece{}
}

// Title returns the name of the piece in the deck, or nothing.
func (t *Transport) Title() string {
	if t.Reel != nil {
		return t.Reel.Title()
	}
	return t.Loaded().sequence
}

// loadedList is the files of the show's list, and what was amiss with them.
type loadedList struct {
	reels    []*assets.Reel // nil for a sequence, and for a take that could not be read
	music    []*audio.Track // of its sequences, which are kept so that the library has them on their cue
	problems []string
}

// sameList reports whether two shows list the same names, and their sequences need the same to be ready.
func sameList(a, b *show.Show) bool {
	needsOther := func(name string) bool {
		p := a.Sequence(name)
		q := b.Sequence(name)
		if p == nil || q == nil {
			return p != q
		}
		emptied := (len(p.Shots) == 0) != (len(q.Shots) == 0)
		return p.Music != q.Music || p.Drone != q.Drone || emptied
	}
	return slices.Equal(a.Playback.Takes, b.Playback.Takes) && !slices.ContainsFunc(a.Playback.Takes, needsOther)
}

// loadList reads the files of the show's list beforehand, so that each is ready on its cue.
func (t *Transport) loadList() {
	s := t.show
	known := slices.Clone(t.list.reels)
	read := func(j *job.Job) (loadedList, error) { return readList(j, t.host.Assets, s, known), nil }
	job.Start(t.host.Jobs, "Opening the show's takes", read, func(list loadedList) error {
		if !sameList(s, t.show) {
			return nil // the list has changed again
		}
		for _, problem := range list.problems {
			t.host.Notices.Warn("%s", problem)
		}
		t.list = list
		t.askForDrones()
		return nil
	})
}

// readList keeps the reels that are known, so that an edit of the list does not stop the one that plays.
func readList(j *job.Job, library *assets.Library, s *show.Show, known []*assets.Reel) (list loadedList) {
	list.reels = make([]*assets.Reel, len(s.Playback.Takes))
	for i, name := range s.Playback.Takes {
		at := slices.IndexFunc(known, func(r *assets.Reel) bool { return r != nil && r.Path == name })
		if q := s.Sequence(name); q != nil {
			list.addSequence(j, library, q, i+1)
		} else if at >= 0 {
			list.reels[i] = known[at]
		} else {
			list.addTake(library, name, i+1)
		}
	}
	return list
}

func (l *loadedList) addSequence(j *job.Job, library *assets.Library, q *sequence.Sequence, number int) {
	if len(q.Shots) == 0 {
		l.problems = append(l.problems, fmt.Sprintf("Take %d cannot play: %q has no keys.", number, q.Name))
	}
	if q.Music == "" {
		return
	}
	track, err := library.Track(q.Music, j.Report)
	if err != nil {
		l.problems = append(l.problems, fmt.Sprintf("Take %d will play without its music: %v.", number, err))
	}
	l.music = append(l.music, track)
}

func (l *loadedList) addTake(library *assets.Library, path string, number int) {
	reel, err := library.Take(path)
	if err != nil {
		l.problems = append(l.problems, fmt.Sprintf("Take %d cannot play: %v.", number, err))
		return
	}
	l.reels[number-1] = reel
	if reel.Notice != "" {
		l.problems = append(l.problems, reel.Notice)
	}
}

// Listed returns the piece with a number in the show's list, counted from 1, or none if that cannot play.
func (t *Transport) Listed(number int) Piece {
	if reel := t.listedReel(number); reel != nil {
		return Piece{take: reel.Take}
	}
	if names := t.settings.Takes; 1 <= number && number <= len(names) && t.show.Sequence(names[number-1]) != nil {
		return Piece{sequence: names[number-1]}
	}
	return Piece{}
}

func (t *Transport) listedReel(number int) *assets.Reel {
	if number < 1 || number > len(t.list.reels) {
		return nil
	}
	return t.list.reels[number-1]
}

// ListedDrones returns how many drones the pieces of the show's list need.
func (t *Transport) ListedDrones() (most int) {
	for _, reel := range t.list.reels {
		if reel != nil {
			most = max(most, reel.Drones())
		}
	}
	for _, name := range t.settings.Takes {
		if q := t.show.Sequence(name); q != nil {
			most = max(most, q.Drone)
		}
	}
	return most
}

// Select loads the piece with a number in the show's list, or none if there is none. Its drones are there already.
func (t *Transport) Select(number int) error {
	if t.Busy() {
		return ErrRecording
	}
	if name := t.Listed(number).sequence; name != "" {
		t.loadSequence(name, false)
	} else {
		t.load(t.listedReel(number))
	}
	return nil
}

// LoadedPath returns the file of the take in the deck, or nothing.
func (t *Transport) LoadedPath() string {
	if t.Reel == nil {
		return ""
	}
	return t.Reel.Path
}
