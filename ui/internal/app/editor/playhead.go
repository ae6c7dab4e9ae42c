package editor

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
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
	const near = 0.02 // m
	if !e.hasKeys() || e.drone().Replayed {
		return false
	}
	designed, _ := e.Transport.Camera().PositionAt(e.Transport.Time)
	return geom.Length(r3.Sub(designed, e.drone().Camera.Position)) > near
}

// watchTakeOver warns a pilot who takes the camera from the sequence, if the live look-at then turns it elsewhere.
func (e *Editor) watchTakeOver() {
	replayed := e.hasKeys() && e.drone().Replayed
	takenOver := e.replayed && !replayed && e.hasKeys()
	e.replayed = replayed
	camera := e.Document.Show().Camera
	if !takenOver || !camera.Look {
		return
	}
	if camera.Target == "" || camera.Target != targetAt(e.Sequence(), e.Transport.Time) {
		e.Notices.Warn("The camera's look-at is on, and turns it from this shot's aim. Turn it off under Fly > Camera.")
	}
}

// warnOfLostTarget says if a key that was just set does not look at the target that its shot had there.
func (e *Editor) warnOfLostTarget(target string, set Ref) {
	if target != "" && set.In(e.Sequence()).LookAt != target {
		e.Notices.Warn("This key has the aim that you flew, and does not follow %s. Edit > Shots can change that.", target)
	}
}
