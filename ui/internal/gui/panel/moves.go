package panel

import (
	"slices"

	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/move"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/widget"
)

var (
	moveSeconds = setting.Range{Min: 0.5, Max: 600, Unit: "s"}
	moveBars    = setting.Range{Min: 0.25, Max: 128}
	moveDegrees = setting.Range{Min: -3600, Max: 3600, Unit: "°"}
	moveMetres  = setting.Range{Min: -500, Max: 500, Unit: "m"}
)

// Moves makes keys for a person: from a ready move, by retiming, and from a flown pass.
type Moves struct {
	placing editor.Placing
	bars    float64
	list    widget.List

	orbit  move.Orbit
	pushIn move.PushIn
	crane  move.Crane
	flyBy  move.FlyBy
}

// NewMoves returns the panel.
func NewMoves() *Moves {
	return &Moves{
		placing: editor.Placing{Seconds: 8},
		bars:    4,
		orbit:   move.Orbit{Degrees: 90},
		pushIn:  move.PushIn{Distance: 2},
		crane:   move.Crane{Rise: 3},
		flyBy:   move.FlyBy{Distance: 2},
	}
}

// Title names the panel.
func (*Moves) Title() string { return "Moves" }

func (m *Moves) describe(f *widget.Form, c *Context) {
	if describeRecording(f, c) {
		return
	}
	f.Heading("Ready moves")
	if m.describeTarget(f, c) {
		m.describeMoves(f, c)
	}
	if q := c.Editor.Sequence(); q == nil || len(q.Shots) == 0 {
		f.Note("Open a sequence that has keys to retime it or to punch in.")
		return
	}
	f.Heading("Fly it again")
	describeRange(f, c)
	if f.Push("Punch in") {
		f.Refuse(c.Editor.PunchIn(c.Now))
	}
	widget.Field(f, "Count-in", &c.draft.Playback.CountIn, show.Waits)
	f.Note("What you fly from in to out replaces those keys.")

	f.Heading("Pace")
	if f.Push("Retime evenly") {
		f.Refuse(c.Editor.Retime())
	}
	f.Note("The selection gets an even pace between its ends. With fewer than three keys selected, the whole shot does.")
}

// describeTarget reports whether there is one to move about.
func (m *Moves) describeTarget(f *widget.Form, c *Context) bool {
	var names []string
	for _, target := range c.Document.Show().Targets {
		names = append(names, target.Name)
	}
	if len(names) == 0 {
		f.Note("A move goes about a target, and the show has none.")
		if f.Push("Add a target where the camera looks") {
			_, err := c.Editor.AddTargetAhead()
			f.Refuse(err)
		}
		return false
	}
	if !slices.Contains(names, m.placing.Target) {
		m.placing.Target = names[0]
	}
	widget.Select(f, "About", &m.placing.Target, names)
	return true
}

func (m *Moves) describeMoves(f *widget.Form, c *Context) {
	bar := 0.0 // s
	if q := c.Editor.Sequence(); q != nil && q.Tempo > 0 {
		bar = float64(q.BeatsPerBar) * 60 / q.Tempo
		widget.Field(f, "Bars", &m.bars, moveBars)
	} else {
		widget.Field(f, "Length", &m.placing.Seconds, moveSeconds)
	}
	f.Toggle("Go on from the last key", &m.placing.GoOn)
	offer := func(chosen move.Move) {
		f.Note("A negative value goes the other way.")
		if !f.Push("Add at the playhead") {
			return
		}
		placing := m.placing
		if bar > 0 {
			placing.Seconds = m.bars * bar
		}
		f.Refuse(c.Editor.AddMove(chosen, placing))
	}
	if f.Item(&m.list, 0, m.orbit.Name(), "round the target") {
		widget.Field(f, "Turn", &m.orbit.Degrees, moveDegrees)
		widget.Field(f, "Rise", &m.orbit.Rise, moveMetres)
		offer(m.orbit)
	}
	if f.Item(&m.list, 1, m.pushIn.Name(), "toward it") {
		widget.Field(f, "Distance", &m.pushIn.Distance, moveMetres)
		offer(m.pushIn)
	}
	if f.Item(&m.list, 2, m.crane.Name(), "up, keeping beside it") {
		widget.Field(f, "Rise", &m.crane.Rise, moveMetres)
		offer(m.crane)
	}
	if f.Item(&m.list, 3, m.flyBy.Name(), "past it, on the right") {
		widget.Field(f, "Pass at", &m.flyBy.Distance, moveMetres)
		widget.Field(f, "Rise", &m.flyBy.Rise, moveMetres)
		offer(m.flyBy)
	}
}
