package panel

import (
	"fmt"
	"slices"

	"drone-sim/sim"
	"drone-sim/ui/internal/app/bench"
	"drone-sim/ui/internal/gui/widget"
)

// Bench runs the textbook quad on bare motors.
type Bench struct {
	*bench.Bench
	all float64 // rad/s, as typed for all four
}

// NewBench returns the panel, with a bench of its own.
func NewBench() *Bench {
	b := bench.New()
	return &Bench{b, b.Setup().Speeds[0]}
}

// Title names the panel.
func (*Bench) Title() string { return "Bench" }

func (p *Bench) describe(f *widget.Form, _ *Context) {
	setup := p.Setup()
	f.Heading("Motor bench: no controller")
	p.describeTransport(f)
	f.Range("Run length", &setup.Length, bench.Lengths)
	for i, side := range [...]string{"front", "right", "rear", "left"} {
		f.Range(fmt.Sprint(i+1, " ", side), &setup.Speeds[i], bench.Speeds)
	}
	row := f.Labelled("All four")
	entered := widget.NumberField(f.UI, row.CutLeft(92), "All four", &p.all, bench.Speeds)
	row.CutLeft(4)
	if f.Button(row.Column(0, 2, 4), "Set", false) || entered {
		setup.SetAll(p.all)
	}
	if f.Button(row.Column(1, 2, 4), "Hover", false) {
		setup.Hover()
		p.all = setup.Speeds[0]
	}

	f.Heading("Known cases, one second each")
	preset := describePresets(f, &setup)
	describeQuad(f, &setup.Quad)
	if setup != p.Setup() {
		f.Refuse(p.Change(setup))
	}
	if preset {
		p.Reset()
		p.Running = true
	}
}

func (p *Bench) describeTransport(f *widget.Form) {
	verb := "Start"
	if p.Running {
		verb = "Pause"
	}
	row := f.ButtonRow(3)
	if row.Button(verb) {
		run := !p.Running
		if p.Ended() {
			p.Reset()
		}
		p.Running = run
	}
	if row.Button("Step") {
		p.Running = false
		p.Advance(bench.StepTime)
	}
	if row.Button("Reset") {
		p.Reset()
	}
}

func describePresets(f *widget.Form, setup *bench.Setup) (chosen bool) {
	for pair := range slices.Chunk(bench.Presets, 2) {
		row := f.Row(widget.RowHeight)
		for i, preset := range pair {
			if f.Button(row.Column(i, 2, widget.Gap), preset.Name, preset.Speeds == setup.Speeds) {
				*setup = bench.Setup{Quad: sim.DefaultSettings().Vehicle.Textbook, Speeds: preset.Speeds, Length: 1}
				chosen = true
			}
		}
	}
	return chosen
}

func describeQuad(f *widget.Form, quad *sim.Textbook) {
	f.Heading("The quad")
	widget.Field(f, "Mass", &quad.Mass, limits.Mass)
	widget.Field(f, "Arm", &quad.Arm, limits.Arm)
	widget.Fields(f, "Inertia, kg·m²", quad.Inertia[:], unitless(limits.Inertia))
	widget.Field(f, "Lift", &quad.Lift, limits.Lift)
	widget.Field(f, "Drag", &quad.Drag, limits.Drag)
	widget.Fields(f, "Damping", quad.Damping[:], unitless(limits.Damping))
	f.Note("Each rotor's thrust is lift × speed², and its torque is drag × speed². Damping is in N per m/s. " +
		"The show's drone flies on meanwhile, and only it is streamed.")
}
