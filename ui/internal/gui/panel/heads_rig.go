package panel

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/render"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/mvr"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/browser"
	"drone-sim/ui/internal/gui/widget"
)

// rigList offers the moving heads of an imported rig, by their type.
type rigList struct {
	types  widget.List
	typing bool       // the channels of the open type are shown
	gdtf   chosenGDTF // the last one
}

// chosenGDTF is a file that was chosen for a type of the rig.
type chosenGDTF struct {
	fixtures mvr.Type
	path     string
	modes    []mvr.Type
}

// describe adds the heads above the follow spots, so that a click moves none of them.
func (p *rigList) describe(f *widget.Form, c *Context) {
	base := c.draft.Scene.Base
	if len(base.Heads) == 0 {
		return
	}
	f.Heading("In the rig")
	counts := make([]int, len(base.Types))
	for i := range base.Heads {
		counts[base.Heads[i].Type]++
	}
	for index, count := range counts {
		t := c.draft.FixtureType(index)
		if !f.Item(&p.types, index, typeTitle(t), fmt.Sprint(typeMark(t), "×", count)) {
			continue
		}
		c.about(f, typeTitle(t), func() { p.describeType(f, c, index) })
		for _, fixture := range base.Heads {
			if fixture.Type == index {
				describeFixture(f, c, fixture.With(t))
			}
		}
	}
}

// typeTitle makes "Maker Model" of "Maker@Model@revision.gdtf".
func typeTitle(t mvr.Type) string {
	words := strings.Split(strings.TrimSuffix(t.Name, ".gdtf"), "@")
	return strings.Join(words[:min(len(words), 2)], " ")
}

func typeMark(t mvr.Type) string {
	switch {
	case !t.Known():
		return "no channels · "
	case t.Pan.Guessed || t.Tilt.Guessed:
		return "guess · "
	case len(t.Notes) > 0:
		return "check · "
	}
	return ""
}

func (p *rigList) describeType(f *widget.Form, c *Context, index int) {
	inRig := c.draft.Scene.Base.Types[index]
	t := c.draft.FixtureType(index)
	if inRig.Footprint > 0 {
		f.Note("Mode %q, with %d channels.", inRig.Mode, inRig.Footprint)
	} else if inRig.Mode != "" {
		f.Note("Mode %q.", inRig.Mode)
	}
	if t.Source != "" {
		f.Note("From %s.", t.Source)
	}
	if !t.Known() {
		f.Warning("The channels are still to choose: the rig names none for pan and tilt.")
	}
	for _, doubt := range t.Doubts() {
		f.Warning(doubt)
	}
	row := f.ButtonRow(2)
	if row.Button("Use a GDTF file") {
		c.Browse(browser.Request{
			Title: "GDTF file for " + typeTitle(t), Verb: "Open", Extensions: []string{".gdtf"},
			Folder: filepath.Dir(c.draft.Scene.Name),
			Chosen: func(path string) { p.readGDTF(c, inRig, path) },
		})
	}
	label := "Type channels"
	if p.typing {
		label = "Hide channels"
	}
	if row.Button(label) {
		p.typing = !p.typing
	}
	if p.gdtf.fixtures.Is(inRig) {
		p.describeModes(f, c)
	}
	if p.typing {
		describeChannels(f, c, t)
	}
	if t.Known() {
		f.Note("Click a head to make it follow.")
	}
}

// readGDTF uses the file's mode that the rig names. If there is none, the person chooses.
func (p *rigList) readGDTF(c *Context, fixtures mvr.Type, path string) {
	read := func(*job.Job) ([]mvr.Type, error) { return mvr.LoadGDTF(path) }
	job.Start(&c.Jobs, "Reading "+filepath.Base(path), read, func(modes []mvr.Type) error {
		gdtf := chosenGDTF{fixtures, path, modes}
		mode, found := mvr.ChooseMode(modes, fixtures.Mode)
		if !found {
			p.gdtf = gdtf
			return nil
		}
		p.gdtf = chosenGDTF{}
		return c.Document.Edit(gdtf.step(), func(s *show.Show) { s.SetFixtureType(gdtf.typeOf(mode)) })
	})
}

func (g chosenGDTF) step() string { return "Use " + filepath.Base(g.path) }

func (g chosenGDTF) typeOf(mode mvr.Type) mvr.Type {
	t := mode.For(g.fixtures)
	t.Source = filepath.Base(g.path) + ", " + mode.Mode
	return t
}

func (p *rigList) describeModes(f *widget.Form, c *Context) {
	gdtf := p.gdtf
	if len(gdtf.modes) > 0 {
		f.Note("Which mode of %s are the fixtures in?", filepath.Base(gdtf.path))
	}
	for _, mode := range gdtf.modes {
		if f.Listing(mode.Mode, fmt.Sprint(mode.Footprint, " channels"), false) {
			c.name(gdtf.step())
			c.draft.SetFixtureType(gdtf.typeOf(mode))
			p.gdtf = chosenGDTF{}
		}
	}
}

// describeChannels edits a type, for all its fixtures.
func describeChannels(f *widget.Form, c *Context, before mvr.Type) {
	t := before.Clone()
	describeAxis(f, "Pan", &t.Pan)
	describeAxis(f, "Tilt", &t.Tilt)
	f.Note(channelsHint)
	if (t.Pan.Guessed || t.Tilt.Guessed) && f.Push("These ranges are right") {
		t.Pan.Guessed = false
		t.Tilt.Guessed = false
	}
	describeLevels(f, c, typeTitle(t), &t.Levels, t.LastChannel()+1)
	if !show.Equal(t, before) {
		c.draft.SetFixtureType(t)
	}
}

func describeAxis(f *widget.Form, name string, a *mvr.Axis) {
	widget.Fields(f, name+" channels", a.Channels[:], channels)
	if widget.Fields(f, name+" range", a.Range[:], travels) {
		a.Guessed = false
	}
}

// describeFixture adds a button that makes a head follow or lets it go, with its place and address.
func describeFixture(f *widget.Form, c *Context, fixture mvr.Head) {
	heads := &c.draft.Output.Heads
	head := fixture.Head
	index := c.draft.Follower(fixture)
	if index >= 0 {
		head = (*heads)[index]
	}
	patch := fmt.Sprintf("%d.%d", head.Universe, head.Address)
	if head.Address == 0 {
		patch = "no address"
	}
	row := f.Row(widget.RowHeight)
	f.Say(row.CutRight(58), patch, render.Small, render.Right, widget.Dim)
	f.Say(row.CutRight(92), text.Triple(head.Position, 1), render.Small, render.Right, widget.Dim)
	clicked := f.Button(row, fixture.Name, index >= 0)
	switch {
	case !clicked:
	case index >= 0:
		c.name("Stop following with " + head.Name)
		*heads = slices.Delete(*heads, index, index+1)
	case !fixture.Ready():
		f.Refuse(errors.New("it cannot follow until its channels are known"))
	default:
		c.name("Follow with " + head.Name)
		head.Levels = slices.Clone(head.Levels)
		if head.Address == 0 {
			head.Universe, head.Address = c.draft.FreeAddress(head.Slots())
		}
		*heads = append(*heads, head)
	}
	for _, note := range fixture.Notes {
		f.Warning(note)
	}
}
