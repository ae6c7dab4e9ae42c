package transport

import (
	"fmt"

	"drone-sim/sim"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

// staged is how the loaded sequence stands in the deck.
type staged struct {
	drone   int     // the number of the one that has been asked for
	editing bool    // the playhead runs on to the end of the music, so that keys can be set there
	end     float64 // s: where the out point is unless a person has set it
}

// LoadSequence puts one of the show's sequences in the deck, paused at its start. Its drone stays with its pilot
// until it is played. For editing, the playhead runs on past the last key to the end of the music.
func (t *Transport) LoadSequence(name string, editing bool) error {
	if t.show.Sequence(name) == nil {
		return fmt.Errorf("the show has no sequence named %q", name)
	}
	if t.Recording() {
		return ErrRecording
	}
	t.host.Releasing()
	t.loadSequence(name, editing)
	t.askForDrones()
	return nil
}

func (t *Transport) loadSequence(name string, editing bool) {
	t.do(func(w *sim.World, deck *take.Deck) {
		t.insert(w, deck, nil)
		t.sequencesLoaded++
		t.Sequence = t.show.Sequence(name)
		t.staged = staged{editing: editing, end: deck.Out}
		deck.HoldsScene = editing
		t.stage(w, deck)
	})
	t.followMusic()
}

// Loading identifies the loading of the sequence. Unlike its name, that stays the same through every edit.
func (t *Transport) Loading() int { return t.sequencesLoaded }

// Camera returns a new reader of the loaded sequence as it is now, or nil if that has no key.
func (t *Transport) Camera() *sequence.Camera {
	if t.Sequence == nil || len(t.Sequence.Shots) == 0 {
		return nil
	}
	return sequence.NewCamera(t.Sequence, t.Setting())
}

// Setting returns what the loaded sequence plays in.
func (t *Transport) Setting() sequence.Setting { return t.show.Setting(t.Sequence, t.Tracks) }

// stage gives the deck the loaded sequence, and leaves the playhead where it is.
func (t *Transport) stage(w *sim.World, deck *take.Deck) {
	var motion take.Motion
	if camera := t.Camera(); camera != nil {
		motion = camera
	}
	deck.SetMotion(w, t.Sequence.Drone-1, motion)
	end := t.Sequence.End()
	if t.staged.editing && t.Music != nil {
		end = max(end, t.Music.Length())
	}
	if deck.Out == t.staged.end {
		deck.Out = end
	}
	if deck.In >= deck.Out { // the keys that were in the range have gone
		deck.In = 0
	}
	t.staged.end = end
}

// revise follows an edit of the show, so that the next packet has it. A sequence that has gone is unloaded.
func (t *Transport) revise(before *show.Show) {
	if t.Sequence == nil {
		return
	}
	next := t.show.Sequence(t.Sequence.Name)
	if next == nil && len(t.show.Sequences) == len(before.Sequences) { // it has been renamed
		next = &t.show.Sequences[before.SequenceIndex(t.Sequence.Name)]
	}
	if next == nil {
		t.StopRecording()
		t.host.Releasing()
		t.load(nil)
		return
	}
	t.Sequence = next
	t.do(t.stage)
}

// followDrone asks for the loaded sequence's drone, and gives that to a sequence which has been playing with another.
// It must not run while a show is being committed, since it commits another.
func (t *Transport) followDrone() {
	if t.Sequence == nil || t.Sequence.Drone == t.staged.drone {
		return
	}
	changed := t.staged.drone != 0
	t.staged.drone = t.Sequence.Drone
	t.askForDrones()
	if changed && t.Playing {
		_ = t.drive(func(w *sim.World, deck *take.Deck) { deck.Cue(w, deck.Time) }) // a recording goes on as it is
	}
}

// Park moves the playhead, and leaves the drones with whoever has them.
func (t *Transport) Park(seconds float64) error {
	return t.drive(func(_ *sim.World, deck *take.Deck) {
		deck.Time = seconds
		deck.Ended = false
	})
}
