package editor

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/show"
)

// beforeCut is the seconds before a cut at which the playhead shows the last key of the shot that ends there.
const beforeCut = sequence.LeastGap / 2

// hidden reports whether the next shot cuts in at the very time of a key.
func (r Ref) hidden(q *sequence.Sequence) bool {
	return r.Shot+1 < len(q.Shots) && q.Shots[r.Shot+1].Start() == r.In(q).Time
}

// Rest returns the time at which the playhead shows a key.
func (r Ref) Rest(q *sequence.Sequence) float64 {
	if r.hidden(q) {
		return r.In(q).Time - beforeCut
	}
	return r.In(q).Time
}

func (e *Editor) hasKeys() bool { return e.Sequence() != nil && len(e.Sequence().Shots) > 0 }

// Rejoin puts the camera on the resting sequence. A locked show's stream must not jump unasked.
func (e *Editor) Rejoin() error {
	t := e.Transport
	if !e.hasKeys() || t.Playing || t.Recording() || e.Document.Show().Lock {
		return nil
	}
	return t.Seek(t.Time)
}

// Showing undoes or redoes, and has the camera show the sequence if that changed its keys.
func (e *Editor) Showing(step func() error) error {
	before := e.Sequence()
	if err := step(); err != nil || before == nil || e.Sequence() == nil {
		return err
	}
	if after := e.Sequence().Clone(); same(&after, before) {
		return nil
	}
	return e.Rejoin()
}

// Astray reports whether a pilot has flown the camera away from where the sequence has it at the playhead.
func (e *Editor) Astray() bool {
	const near = 0.1 // m; a drone that looks still when its key is set may yet settle by a few centimetres
	if !e.hasKeys() || e.drone().Replayed {
		return false
	}
	designed, _ := e.Transport.Camera().PositionAt(e.Transport.Time)
	return geom.Length(r3.Sub(designed, e.drone().Camera.Position)) > near
}

// AdoptAim has the live camera aim as the sequence does at the playhead, since its pilot is about to take over: with
// the same tilt, and at the same target or at none. It does nothing unless the sequence has the drone in hand.
func (e *Editor) AdoptAim() {
	if !e.hasKeys() || e.drone() != e.Flight.Drone() || !e.drone().Replayed {
		return
	}
	e.Flight.AdoptTilt()
	chosen := e.aimChosenAt != nil && *e.aimChosenAt == e.Transport.Time
	e.aimChosenAt = nil
	if chosen {
		return
	}
	target := targetAt(e.Sequence(), e.Transport.Time)
	look := target != ""
	if e.Document.Show().Camera.Look == look && e.Flight.LookedAt() == target {
		return
	}
	step := "Look-at: " + cmp.Or(target, "off")
	err := e.Document.Edit(step, func(s *show.Show) {
		s.Camera.Look = look
		s.Camera.Target = cmp.Or(target, s.Camera.Target)
	})
	e.aimChosenAt = nil
	if err != nil {
		e.Notices.Warn("The camera cannot keep this shot's aim: %v.", err)
		return
	}
	e.Notices.Notify("%s, as in this shot.", step)
}

// AimChosen notes that the live look-at has been set. If the pilot takes over from the sequence before the playhead
// moves, that choice stands.
func (e *Editor) AimChosen() {
	if e.hasKeys() && e.drone().Replayed {
		e.aimChosenAt = new(e.Transport.Time)
	}
}

// warnOfLostTarget says if a key that was just set does not look at the target that its shot had there.
func (e *Editor) warnOfLostTarget(target string, set Ref) {
	if target != "" && set.In(e.Sequence()).LookAt != target {
		e.Notices.Warn("This key has the aim that you flew, and does not follow %s. Edit > Shots can change that.", target)
	}
}
