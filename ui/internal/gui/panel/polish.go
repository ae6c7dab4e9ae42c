package panel

import (
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/transport"
	"drone-sim/ui/internal/gui/widget"
)

// Polish makes new takes from the loaded one.
type Polish struct {
	window float64 // s over which to smooth
}

// NewPolish returns the panel.
func NewPolish() *Polish { return &Polish{window: 1} }

// Title names the panel.
func (*Polish) Title() string { return "Polish" }

func (p *Polish) describe(f *widget.Form, c *Context) {
	t := c.Transport
	describeRecording(f, c)
	if t.Reel == nil {
		f.Note("Record or open a take first.")
		return
	}
	f.Note("Each step makes a new take. %s stays as it is.", t.Reel.Title())
	f.Heading("Edit")
	describeRange(f, c)
	if f.Push("Trim to in and out") {
		f.Refuse(t.Polish(trimmer(t)))
	}
	f.Range("Smooth over", &p.window, setting.Range{Min: 0.1, Max: 10, Unit: "s"})
	if window := p.window; f.Push("Smooth") {
		f.Refuse(t.Polish(func(old *take.Take) *take.Take { return old.Smooth(window) }))
	}
	if f.Push("Close the loop") {
		f.Refuse(t.Polish((*take.Take).CloseLoop))
	}
	f.Note("This bends the take so that it ends where it starts. Loop, on the timeline, repeats it.")

	f.Heading("Fly it again")
	if f.Push("Punch in") {
		f.Refuse(t.Record(transport.PunchIn, c.Flight.Selected(), c.Now))
	}
	f.Note("After a count-in you fly %s from the playhead until you stop, or to the out point. The other drones play.",
		c.Flight.Drone().Name)
	if f.Push("Refly the look and zoom") {
		f.Refuse(t.Record(transport.Refly, c.Flight.Selected(), c.Now))
	}
	f.Note("The drone keeps its path. You turn, tilt and zoom its camera.")
}

// trimmer returns the edit that keeps what lies between the in and out points. With music, that keeps its times.
func trimmer(t *transport.Transport) func(*take.Take) *take.Take {
	in := t.In
	out := t.Out
	if t.Music != nil {
		return func(old *take.Take) *take.Take { return old.Part(in, out) }
	}
	return func(old *take.Take) *take.Take { return old.Trim(in, out) }
}
