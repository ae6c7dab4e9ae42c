// Package editor revises the sequence that is loaded. It holds what is selected, and every change goes through
// the document, so each can be undone and reaches the stream at once.
package editor

import (
	"errors"
	"fmt"
	"slices"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/tempo"
	"drone-sim/ui/internal/app/transport"
)

// ErrNoSequence is returned for what needs a loaded sequence.
var ErrNoSequence = errors.New("no sequence is open; press N to begin one")

// Host is what an editor works with.
type Host struct {
	Document  *document.Document
	Transport *transport.Transport
	Flight    *flight.Flight
	Jobs      *job.Queue
	Notices   *notice.Board
}

// Editor is the work on the loaded sequence. It is not safe for concurrent use.
type Editor struct {
	Host
	Timeline
	selection []Ref
	marker    *sequence.Marker   // the one that is selected; nil for none
	selected  *sequence.Sequence // that the selection is of, as it was last seen; nil for none
	loading   int                // of that sequence
	run       run
	taps      tempo.Taps

	aimChosenAt *float64 // s of the playhead: see [Editor.AimChosen]
}

// Ref is one key of a sequence, by its shot's index and its own.
type Ref struct{ Shot, Key int }

// In returns the key in a sequence that has it.
func (r Ref) In(q *sequence.Sequence) *sequence.Key { return &q.Shots[r.Shot].Keys[r.Key] }

func (r Ref) exists(q *sequence.Sequence) bool {
	return 0 <= r.Shot && r.Shot < len(q.Shots) && 0 <= r.Key && r.Key < len(q.Shots[r.Shot].Keys)
}

// Compare orders keys by their time.
func (r Ref) Compare(other Ref) int {
	if r.Shot != other.Shot {
		return r.Shot - other.Shot
	}
	return r.Key - other.Key
}

// Sequence returns the loaded one, or nil. It never changes: an edit makes a new one.
func (e *Editor) Sequence() *sequence.Sequence { return e.Transport.Sequence }

// Open loads one of the show's sequences for editing, and puts its drone in hand.
func (e *Editor) Open(name string) error {
	if err := e.Transport.LoadSequence(name, true); err != nil {
		return err
	}
	if drone := e.Sequence().Drone - 1; drone != e.Flight.Selected() {
		e.Flight.Select(drone)
	}
	return e.Rejoin()
}

// Add gives the show a sequence, under a name like its own that is free, and opens it.
func (e *Editor) Add(step string, q sequence.Sequence) error {
	if e.Transport.Recording() {
		return transport.ErrRecording
	}
	q.Name = e.Document.Show().FreeSequenceName(q.Name)
	if err := e.Document.Edit(step, func(s *show.Show) { s.Sequences = append(s.Sequences, q) }); err != nil {
		return err
	}
	return e.Open(q.Name)
}

// Blank returns a sequence with no shots, for the drone in hand and to the show's music.
func (e *Editor) Blank() (q sequence.Sequence) {
	q.SetDefaults()
	q.Name = "sequence"
	q.Drone = e.Flight.Selected() + 1
	q.Music = e.Document.Show().Playback.Music
	return q
}

// Change edits a copy of the loaded sequence, as one step with a name. On an error nothing changes.
// To rename a sequence, see [show.Show.RenameSequence].
func (e *Editor) Change(name string, edit func(*sequence.Sequence) error) error {
	return e.change(name, false, edit)
}

// Drag is [Editor.Change] for one of the many edits of a gesture, which make one step.
func (e *Editor) Drag(name string, edit func(*sequence.Sequence) error) error {
	return e.change(name, true, edit)
}

func (e *Editor) change(name string, dragging bool, edit func(*sequence.Sequence) error) error {
	before := e.Sequence()
	if before == nil {
		return ErrNoSequence
	}
	next := before.Clone()
	if err := edit(&next); err != nil || same(&next, before) {
		return err
	}
	return e.Document.Amend(name, dragging, func(s *show.Show) {
		index := s.SequenceIndex(before.Name)
		s.Sequences = slices.Clone(s.Sequences)
		s.Sequences[index] = next
	})
}

// same reports whether an edited copy is unchanged. It has the copy share the keys of each shot that is.
func same(edited, original *sequence.Sequence) bool {
	sameKeys := len(edited.Shots) == len(original.Shots)
	for i := range min(len(edited.Shots), len(original.Shots)) {
		if slices.Equal(edited.Shots[i].Keys, original.Shots[i].Keys) {
			edited.Shots[i].Keys = original.Shots[i].Keys
		} else {
			sameKeys = false
		}
	}
	return sameKeys && show.Equal(edited, original)
}

// Selection returns the keys that are selected, in order of time. The caller must not change it.
func (e *Editor) Selection() []Ref {
	if !e.selectedHere() {
		return nil
	}
	if q := e.Sequence(); q != e.selected {
		sameCount := func(a, b sequence.Shot) bool { return len(a.Keys) == len(b.Keys) }
		if !slices.EqualFunc(q.Shots, e.selected.Shots, sameCount) { // as after an undo: its indexes now mean other keys
			e.selection = nil
		}
		e.selected = q
	}
	e.loading = e.Transport.Loading()
	return e.selection
}

// selectedHere reports whether the selection was made in the loaded sequence, whatever its name was then.
func (e *Editor) selectedHere() bool {
	q := e.Sequence()
	if q == nil || e.selected == nil {
		return false
	}
	return q.Name == e.selected.Name || e.loading == e.Transport.Loading()
}

// Select makes some keys of the loaded sequence the selection.
func (e *Editor) Select(keys ...Ref) {
	e.selection = slices.Compact(slices.SortedFunc(slices.Values(keys), Ref.Compare))
	e.selected = e.Sequence()
	e.loading = e.Transport.Loading()
	e.selection = slices.DeleteFunc(e.selection, func(r Ref) bool { return e.selected == nil || !r.exists(e.selected) })
	e.marker = nil
}

// IsSelected reports whether a key is.
func (e *Editor) IsSelected(key Ref) bool { return key.among(e.Selection()) }

// ShotName returns the name of a shot, or else its number.
func ShotName(q *sequence.Sequence, shot int) string {
	if name := q.Shots[shot].Name; name != "" {
		return name
	}
	return fmt.Sprint("shot ", shot+1)
}

// Place says which shot and key the playhead is at: "wide, key 2 of 5" or "wide, after key 2 of 5".
func (e *Editor) Place() string {
	q := e.Sequence()
	if q == nil || len(q.Shots) == 0 {
		return ""
	}
	last, exact := KeyAt(q, e.Transport.Time)
	shot := ShotName(q, last.Shot)
	count := len(q.Shots[last.Shot].Keys)
	switch {
	case exact:
		return fmt.Sprintf("%s, key %d of %d", shot, last.Key+1, count)
	case last.Key < 0:
		return "before " + shot
	}
	return fmt.Sprintf("%s, after key %d of %d", shot, last.Key+1, count)
}
