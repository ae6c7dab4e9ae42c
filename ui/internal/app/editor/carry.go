package editor

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/show"
)

// TargetPlace is a place of a target that can be moved: its fixed position, or else one of its keys.
type TargetPlace struct {
	Target string
	Key    int // 0 for a fixed position
}

// In returns the position among some targets, or nil if they have no such place.
func (p TargetPlace) In(targets []sequence.Target) *geom.XYZ {
	index := slices.IndexFunc(targets, func(t sequence.Target) bool { return t.Name == p.Target })
	switch {
	case index < 0:
		return nil
	case p.Key < len(targets[index].Keys):
		return &targets[index].Keys[p.Key].Position
	}
	return targets[index].Position
}

// Carry is a gesture that moves keys or a target through space, as one step.
type Carry struct {
	editor *Editor
	move   func(by r3.Vec) error

	// As the last move left them.
	by       r3.Vec
	show     *show.Show
	sequence *sequence.Sequence
}

// CarrySelection begins to move the keys that are selected.
func (e *Editor) CarrySelection() *Carry {
	before := e.Sequence()
	keys := e.Selection()
	step := "Move keys"
	if len(keys) == 1 {
		step = "Move a key"
	}
	return e.carry(func(by r3.Vec) error {
		return e.Drag(step, func(q *sequence.Sequence) error {
			for _, key := range keys {
				key.In(q).Position = carried(key.In(before).Position, by)
			}
			return nil
		})
	})
}

// CarryTarget begins to move a place that one of the show's targets has.
func (e *Editor) CarryTarget(place TargetPlace) *Carry {
	before := e.Document.Show().Targets
	index := slices.IndexFunc(before, func(t sequence.Target) bool { return t.Name == place.Target })
	return e.carry(func(by r3.Vec) error {
		to := carried(*place.In(before), by)
		if to == *place.In(e.Document.Show().Targets) {
			return nil
		}
		return e.Document.Amend("Move "+place.Target, true, func(s *show.Show) {
			s.Targets = slices.Clone(before)
			s.Targets[index] = before[index].Clone()
			*place.In(s.Targets) = to
		})
	})
}

func (e *Editor) carry(move func(by r3.Vec) error) *Carry {
	return &Carry{editor: e, move: move, show: e.Document.Show(), sequence: e.Sequence()}
}

// carried returns a position moved, to the millimetre. Along an axis with no movement it stays exactly as it was.
func carried(position geom.XYZ, by r3.Vec) geom.XYZ {
	for axis, metres := range geom.XYZOf(by) {
		if metres != 0 {
			position[axis] = geom.Round(position[axis]+metres, 3)
		}
	}
	return position
}

// Overtaken reports whether something else, such as an undo, has changed the show or loaded another sequence.
// That ends the gesture.
func (c *Carry) Overtaken() bool {
	return c.show != c.editor.Document.Show() || c.sequence != c.editor.Sequence()
}

// Move puts what is carried at an offset from where it began, in metres. No offset puts it back exactly.
func (c *Carry) Move(by r3.Vec) error {
	if c.Overtaken() || by == c.by {
		return nil
	}
	err := c.move(by)
	c.by = by
	c.show = c.editor.Document.Show()
	c.sequence = c.editor.Sequence()
	return err
}

// KeyOnCurve adds a key between two others, with what the sequence shows at that time, and selects it.
func (e *Editor) KeyOnCurve(seconds float64) error {
	seconds = geom.Round(seconds, 3)
	in := e.Transport.Setting
	var added Ref
	err := e.Change("Insert a key", func(q *sequence.Sequence) error {
		last, exact := KeyAt(q, seconds)
		if exact {
			return errors.New("there is a key here already")
		}
		pose := sequence.NewCamera(q, in()).At(seconds)
		key := KeyOf(seconds, pose)
		key.LookAt = targetAt(q, seconds)
		added = setIn(q, last, false, key)
		Unbank(q, added, pose.Camera, in())
		return nil
	})
	if err == nil {
		e.Select(added)
	}
	return err
}

// Extent returns a box, grown to hold the keys of the loaded sequence and the places of the show's targets.
func (e *Editor) Extent(box r3.Box) r3.Box {
	hold := func(p geom.XYZ) {
		box.Min = r3.Vec{X: min(box.Min.X, p[0]), Y: min(box.Min.Y, p[1]), Z: min(box.Min.Z, p[2])}
		box.Max = r3.Vec{X: max(box.Max.X, p[0]), Y: max(box.Max.Y, p[1]), Z: max(box.Max.Z, p[2])}
	}
	if q := e.Sequence(); q != nil {
		for _, shot := range q.Shots {
			for _, key := range shot.Keys {
				hold(key.Position)
			}
		}
	}
	for _, target := range e.Document.Show().Targets {
		if target.Position != nil {
			hold(*target.Position)
		}
		for _, key := range target.Keys {
			hold(key.Position)
		}
	}
	return box
}
