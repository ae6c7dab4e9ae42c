package panel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Targets sets up what keys, the live camera and follow spots can look at.
type Targets struct {
	target, key widget.List
}

// Title names the panel.
func (*Targets) Title() string { return "Targets" }

// targetKind is how a target gets its position.
type targetKind string

const (
	fixedTarget   targetKind = "fixed"
	keyedTarget   targetKind = "keyed"
	objectTarget  targetKind = "object"
	trackedTarget targetKind = "tracker"
)

var targetKinds = []targetKind{fixedTarget, keyedTarget, objectTarget, trackedTarget}

func kindOfTarget(t *sequence.Target) (kind targetKind, detail string) {
	switch {
	case t.PSN != nil:
		return trackedTarget, fmt.Sprint("follows tracker ", *t.PSN)
	case t.Position != nil:
		return fixedTarget, text.Triple(*t.Position, 1) + " m"
	case t.Object != "":
		return objectTarget, "follows " + t.Object
	}
	return keyedTarget, counted(len(t.Keys), "key")
}

func (p *Targets) describe(f *widget.Form, c *Context) {
	f.Heading("Targets")
	f.Note("A key, the live camera and a follow spot can each look at a target.")
	for i := range indexes(&c.draft.Targets) {
		p.describeItem(f, c, i)
	}
	f.Heading("New target")
	if f.Push("Add where the camera looks") {
		p.add(c, c.Flight.Sighted())
	}
	if f.Push("Add at the camera") {
		p.add(c, geom.XYZOf(c.Flight.Drone().Camera.Position).Round(3))
	}
	describeTrackerInput(f, c)
}

func (p *Targets) add(c *Context, position geom.XYZ) {
	name := c.draft.FreeTargetName()
	c.name("Add " + name)
	p.target.Open(len(c.draft.Targets))
	c.draft.Targets = append(c.draft.Targets, sequence.Target{Name: name, Position: &position})
}

func (p *Targets) describeItem(f *widget.Form, c *Context, index int) {
	target := &c.draft.Targets[index]
	kind, detail := kindOfTarget(target)
	if !f.Item(&p.target, index, target.Name, detail) {
		return
	}
	c.about(f, target.Name, func() {
		if name := target.Name; f.Entry("Name", &name, "") {
			c.draft.RenameTarget(index, name)
		}
		if was := kind; widget.Choice(f, "Kind", &kind, targetKinds) && kind != was {
			convertTarget(f, c, target, kind)
		}
		switch {
		case target.PSN != nil:
			describeTracker(f, c, target)
		case target.Position != nil:
			widget.Fields(f, "Position", target.Position[:], limits.Place)
		case target.Object != "":
			describeObject(f, c, target)
		default:
			p.describeKeys(f, c, target)
		}
	})
	if f.Push("Delete the target") {
		c.name("Delete " + target.Name)
		err := c.draft.DeleteTarget(index)
		f.Refuse(err)
		if err == nil {
			*p = Targets{}
		}
	}
}

// placeNow returns where a target is at the playhead.
func placeNow(c *Context, target *sequence.Target) geom.XYZ {
	track := c.Transport.Tracks[target.Name]
	switch {
	case track == nil: // it is being renamed
		return geom.XYZ{}
	case target.Object != "":
		return geom.XYZOf(track(c.Snapshot.SceneTime())).Round(3)
	}
	return geom.XYZOf(track(c.Transport.Time)).Round(3)
}

// convertTarget makes a target one of another kind, as near as possible to where it is.
func convertTarget(f *widget.Form, c *Context, target *sequence.Target, kind targetKind) {
	place := placeNow(c, target)
	converted := sequence.Target{Name: target.Name}
	switch kind {
	case fixedTarget:
		converted.Position = &place
	case keyedTarget:
		converted.Keys = []sequence.TargetKey{{Time: geom.Round(c.Transport.Time, 3), Position: place}}
	case trackedTarget:
		converted.PSN = new(1)
		converted.Position = &place
	case objectTarget:
		if len(c.Snapshot.Scene.Bodies) == 0 {
			f.Refuse(errNoObjects)
			return
		}
		converted.Object = show.NearestObject(c.Snapshot.Scene, place.Vec(), c.Snapshot.SceneTime())
	}
	*target = converted
}

var errNoObjects = errors.New("the scene has no objects; choose a scene under Set up, Stage")

func describeObject(f *widget.Form, c *Context, target *sequence.Target) {
	widget.Select(f, "Object", &target.Object, show.OfferedObjects(c.Snapshot.Scene))
	if name := target.Object; f.Entry("Or its name", &name, "") && name != "" {
		target.Object = name
	}
	f.Note("It aims at the top of a person's chest, and at the middle of anything else.")
}

func (p *Targets) describeKeys(f *widget.Form, c *Context, target *sequence.Target) {
	const most = 50 // round the playhead
	next, _ := show.TargetKeyIndex(target, c.Transport.Time)
	first := max(0, min(next-most/2, len(target.Keys)-most))
	for i := first; i < min(first+most, len(target.Keys)); i++ {
		key := &target.Keys[i]
		if !f.Item(&p.key, i, fmt.Sprint("Key ", i+1), text.Clock(key.Time)+" · "+text.Triple(key.Position, 1)+" m") {
			continue
		}
		widget.Fields(f, "Position", key.Position[:], limits.Place)
		if seconds := key.Time; widget.Field(f, "Time", &seconds, sequence.SettingLimits().Time) {
			index, err := show.RetimeTargetKey(target, i, seconds)
			p.openKey(f, index, err)
		}
		if f.Push("Put the key where the camera looks") {
			c.name("Move a key of " + target.Name)
			key.Position = c.Flight.Sighted()
		}
		if len(target.Keys) > 1 && f.Push("Delete the key") {
			c.name("Delete a key of " + target.Name)
			target.Keys = slices.Delete(target.Keys, i, i+1)
			p.key = widget.List{}
		}
	}
	if f.Push("Add a key at the playhead") {
		c.name("Add a key to " + target.Name)
		key := sequence.TargetKey{Time: geom.Round(c.Transport.Time, 3), Position: placeNow(c, target)}
		index, err := show.AddTargetKey(target, key)
		p.openKey(f, index, err)
	}
}

// openKey opens the key that was placed at an index, or says why it was not.
func (p *Targets) openKey(f *widget.Form, index int, err error) {
	f.Refuse(err)
	if err == nil {
		p.key.Open(index)
	}
}

// targetChoice is a target's name, or nothing, and how that reads.
type targetChoice struct{ name, label string }

func (t targetChoice) String() string { return cmp.Or(t.name, t.label) }

// chooseTarget adds a choice of the show's targets, if it has any. None says what an empty name stands for.
func chooseTarget(f *widget.Form, c *Context, label string, name *string, none string) bool {
	if len(c.draft.Targets) == 0 {
		return false
	}
	choices := []targetChoice{{"", none}}
	for _, t := range c.draft.Targets {
		choices = append(choices, targetChoice{t.Name, none})
	}
	chosen := targetChoice{*name, none}
	used := widget.Select(f, label, &chosen, choices)
	*name = chosen.name
	return used
}
