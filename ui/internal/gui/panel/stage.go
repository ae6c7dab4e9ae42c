package panel

import (
	"slices"

	"drone-sim/input"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Stage sets the scene, the bounds, home, the stored positions and the wind.
type Stage struct{ position, object widget.List }

// Title names the panel.
func (*Stage) Title() string { return "Stage" }

func (p *Stage) describe(f *widget.Form, c *Context) {
	stage := &c.draft.Stage
	p.describeScene(f, c)
	f.Heading("Flight bounds")
	c.freezeIfLocked(f)
	widget.Fields(f, "Size W, D, H", stage.Size[:], limits.StageSize)
	widget.Fields(f, "Floor centre", stage.Centre[:], limits.Place)
	f.Frozen = false
	warnOfShortfalls(f, c.Show())

	f.Heading("Home")
	home := c.draft.HomePlace()
	moved := widget.Fields(f, "Home X, Y, Z", home.Position[:], limits.Place)
	if widget.Field(f, "Heading", &home.Heading, limits.Heading) || moved {
		stage.Home = &home
	}
	switch f.Buttons("Go home", "Home is here", "Default") {
	case "Go home":
		c.Act(input.Home)
	case "Home is here":
		stage.Home = new(c.Here().Place)
	case "Default":
		stage.Home = nil
	}

	p.describePositions(f, c)
	p.describeObjects(f, c)

	f.Heading("Wind")
	widget.Fields(f, "Steady X, Y, Z", c.draft.Wind.Steady[:], limits.Wind)
	f.Range("Gusts", &c.draft.Wind.Gusts, limits.Gusts)
	f.Range("Shear", &c.draft.Wind.Shear, limits.Shear)
	widget.Field(f, "Seed", &c.draft.Physics.Seed, seeds)
}

func (p *Stage) describePositions(f *widget.Form, c *Context) {
	f.Heading("Stored positions")
	f.Range("Glide time", &c.draft.Glide, show.GlideTimes)
	if f.Buttons("Store this position") != "" {
		c.Act(input.StorePosition)
	}
	for i := 0; i < len(c.draft.Positions); i++ {
		position := &c.draft.Positions[i]
		if !f.Item(&p.position, i, position.Name, text.Triple(position.Position, 1)+" m") {
			continue
		}
		action := f.Really("Glide there", "Set to here", "Delete")
		f.Entry("Name", &position.Name, "")
		widget.Fields(f, "X, Y, Z", position.Position[:], limits.Place)
		widget.Field(f, "Facing", &position.Heading, limits.Heading)
		switch action {
		case "Glide there":
			c.Recall(i)
		case "Set to here":
			name := position.Name
			*position = c.Here()
			position.Name = name
		case "Delete":
			c.draft.Positions, p.position = slices.Delete(c.draft.Positions, i, i+1), widget.List{}
		}
	}
}

func warnOfShortfalls(f *widget.Form, s *show.Show) {
	for _, sentence := range s.Output.Profile.Shortfalls(s.Stage.Box()) {
		f.Warning(sentence)
	}
}
