package panel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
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
	fixedTarget  targetKind = "fixed"
	keyedTarget  targetKind = "keyed"
	objectTarget targetKind = "object"
)

func kindOfTarget(t *sequence.Target) (kind targetKind, detail string) {
	switch {
	case t.Position != nil:
		return fixedTarget, text.Triple(*t.Position, 1) + " m"
	case t.Object != "":
		return objectTarget, "follows " + t.Object
	}
	return keyedTarget, fmt.Sprint("keys: ", len(t.Keys))
}

func (p *Targets) describe(f *widget.Form, c *Context) {
	f.Heading("Targets")
	f.Note("A key, the live camera and a follow spot can each look at a target.")
	for i := range indexes(&c.draft.Targets) {
		p.describeItem(f, c, i)
	}
	if f.Push("Add where the camera looks") {
		p.add(c, c.Flight.Sighted())
	}
	if f.Push("Add at the camera") {
		p.add(c, geom.XYZOf(c.Flight.Drone().Camera.Position).Round(3))
	}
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
		if was := kind; widget.Choice(f, "Kind", &kind, []targetKind{fixedTarget, keyedTarget, objectTarget}) && kind != was {
			convertTarget(f, c, target, kind)
		}
		switch {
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
	case objectTarget:
		if len(c.Snapshot.Scene.Bodies) == 0 {
			f.Refuse(errNoObjects)
			return
		}
		converted.Object = nearestBody(c.Snapshot.Scene, place.Vec(), c.Snapshot.SceneTime())
	}
	*target = converted
}

var errNoObjects = errors.New("the scene has no objects; choose a scene under Set up, Stage")

// nearestBody returns the name of the one whose focus is nearest to a point at a time.
func nearestBody(in *scene.Scene, to r3.Vec, seconds float64) string {
	distance := func(b scene.Body) float64 {
		place := b.At(seconds)
		return geom.Length(r3.Sub(place.Point(b.Mesh.Focus()), to))
	}
	return slices.MinFunc(in.Bodies, func(a, b scene.Body) int { return cmp.Compare(distance(a), distance(b)) }).Name
}

func describeObject(f *widget.Form, c *Context, target *sequence.Target) {
	widget.Select(f, "Object", &target.Object, offeredObjects(c.Snapshot.Scene))
	if name := target.Object; f.Entry("Or its name", &name, "") && name != "" {
		target.Object = name
	}
	f.Note("It aims at the top of a person's chest, and at the middle of anything else.")
}

// offeredObjects returns the names of as many bodies as a list can show, with those that move first.
func offeredObjects(in *scene.Scene) []string {
	const most = 40
	var moving, still []string
	for i := range in.Bodies {
		list := &still
		if in.Bodies[i].Motion != nil {
			list = &moving
		}
		if name := in.Bodies[i].Name; len(*list) < most && name != "" && !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	names := append(moving, still...)
	return names[:min(most, len(names))]
}

func (p *Targets) describeKeys(f *widget.Form, c *Context, target *sequence.Target) {
	const most = 50 // round the playhead
	next, _ := keyIndex(target, c.Transport.Time)
	first := max(0, min(next-most/2, len(target.Keys)-most))
	for i := first; i < min(first+most, len(target.Keys)); i++ {
		key := &target.Keys[i]
		if !f.Item(&p.key, i, fmt.Sprint("Key ", i+1), text.Clock(key.Time)+" · "+text.Triple(key.Position, 1)+" m") {
			continue
		}
		widget.Fields(f, "Position", key.Position[:], limits.Place)
		if moved := *key; widget.Field(f, "Time", &moved.Time, sequence.SettingLimits().Time) {
			p.retime(f, target, i, moved)
		}
		row := f.ButtonRow(2)
		if row.Button("Move into view") {
			c.name("Move a key of " + target.Name)
			key.Position = c.Flight.Sighted()
		}
		if len(target.Keys) > 1 && row.Button("Delete the key") {
			c.name("Delete a key of " + target.Name)
			target.Keys = slices.Delete(target.Keys, i, i+1)
			p.key = widget.List{}
		}
	}
	if f.Push("Add a key at the playhead") {
		c.name("Add a key to " + target.Name)
		key := sequence.TargetKey{Time: geom.Round(c.Transport.Time, 3), Position: placeNow(c, target)}
		p.insert(f, target, key)
	}
}

// retime replaces the key with an index by one at another time.
func (p *Targets) retime(f *widget.Form, target *sequence.Target, index int, moved sequence.TargetKey) {
	rest := target.Clone()
	rest.Keys = slices.Delete(rest.Keys, index, index+1)
	if p.insert(f, &rest, moved) {
		*target = rest
	}
}

// insert adds a key in its place and opens it, unless there is one at its time.
func (p *Targets) insert(f *widget.Form, target *sequence.Target, key sequence.TargetKey) bool {
	index, taken := keyIndex(target, key.Time)
	if taken {
		f.Refuse(fmt.Errorf("there is a key at %s already", text.Clock(key.Time)))
		return false
	}
	target.Keys = slices.Insert(target.Keys, index, key)
	p.key.Open(index)
	return true
}

// keyIndex returns where a key at a time belongs among a target's, and whether one is there.
func keyIndex(target *sequence.Target, seconds float64) (int, bool) {
	return slices.BinarySearchFunc(target.Keys, seconds, func(k sequence.TargetKey, t float64) int { return cmp.Compare(k.Time, t) })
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
