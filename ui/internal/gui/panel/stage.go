package panel

import (
	"slices"

	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Stage sets the scene and its light, the bounds, home, the stored positions and the wind.
type Stage struct{ position, object widget.List }

// Title names the panel.
func (*Stage) Title() string { return "Stage" }

func (p *Stage) describe(f *widget.Form, c *Context) {
	stage := &c.draft.Stage
	describeScene(f, c)
	f.Heading("Flight bounds")
	c.freezeIfLocked(f)
	widget.Fields(f, "Size W, D, H", stage.Size[:], limits.StageSize)
	widget.Fields(f, "Floor centre", stage.Centre[:], limits.Place)
	f.Frozen = false
	warnOfShortfalls(f, c.Document.Show())
	describeHome(f, c)

	f.Heading("Stored positions")
	f.Range("Glide time", &c.draft.Glide, show.GlideTimes)
	if f.Push("Store this position") {
		c.press(action.StorePosition)
	}
	for i := range indexes(&c.draft.Positions) {
		f.Within("position", func() { p.describePosition(f, c, i) })
	}
	describeSurroundings(f, c)
	p.describeObjects(f, c)

	f.Heading("Wind")
	widget.Fields(f, "Steady X, Y, Z", c.draft.Wind.Steady[:], limits.Wind)
	f.Range("Gusts", &c.draft.Wind.Gusts, limits.Gusts)
	f.Range("Shear", &c.draft.Wind.Shear, limits.Shear)
	widget.Field(f, "Seed", &c.draft.Physics.Seed, seeds)
}

func describeHome(f *widget.Form, c *Context) {
	stage := &c.draft.Stage
	f.Heading("Home")
	home := c.Document.Show().HomePlace()
	moved := widget.Fields(f, "Home X, Y, Z", home.Position[:], limits.Place)
	turned := widget.Field(f, "Heading", &home.Heading, limits.Heading)
	if moved || turned {
		stage.Home = &home
	}
	row := f.ButtonRow(3)
	if row.Button("Go home") {
		c.press(action.Home)
	}
	if row.Button("Home is here") {
		c.name("Move home")
		stage.Home = new(c.Flight.Here().Place)
	}
	if row.Button("Default") {
		c.name("Default home")
		stage.Home = nil
	}
}

func (p *Stage) describePosition(f *widget.Form, c *Context, index int) {
	position := &c.draft.Positions[index]
	if !f.Item(&p.position, index, position.Name, text.Triple(position.Position, 1)+" m") {
		return
	}
	c.about(f, position.Name, func() {
		f.Entry("Name", &position.Name, "")
		widget.Fields(f, "X, Y, Z", position.Position[:], limits.Place)
		widget.Field(f, "Facing", &position.Heading, limits.Heading)
	})
	row := f.ButtonRow(3)
	if row.Button("Glide there") {
		c.press(action.Recall, float64(index+1))
	}
	if row.Button("Set to here") {
		c.name("Move " + position.Name)
		here := c.Flight.Here()
		here.Name = position.Name
		*position = here
	}
	if row.Button("Delete") {
		c.name("Delete " + position.Name)
		c.draft.Positions = slices.Delete(c.draft.Positions, index, index+1)
		p.position = widget.List{}
	}
}

func warnOfShortfalls(f *widget.Form, s *show.Show) {
	for _, sentence := range s.Output.Profile.Shortfalls(s.Stage.Box()) {
		f.Warning(sentence)
	}
}
