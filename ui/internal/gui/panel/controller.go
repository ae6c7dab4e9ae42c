package panel

import (
	"cmp"
	"fmt"
	"slices"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

var stickFunctions = []input.Function{input.Yaw, input.Throttle, input.Roll, input.Pitch}

// Controller shows the devices, and sets how each one flies.
type Controller struct {
	chosen *input.Device // by a person; nil follows the pad that flies
	binder *input.Binder
}

// Title names the panel.
func (*Controller) Title() string { return "Controller" }

// Busy reports whether sticks are being bound.
func (p *Controller) Busy() bool { return p.binder != nil }

// Cancel stops binding.
func (p *Controller) Cancel(*Context) { p.binder = nil }

func (p *Controller) describe(f *widget.Form, c *Context) {
	pad := p.pad(c)
	if p.binder != nil {
		p.describeBinding(f, c, pad)
		return
	}
	p.describeDevices(f, c, pad)
	before := c.Flight.Pilot.Settings.For(pad)
	mapping := before
	if pad != nil {
		row := f.ButtonRow(2)
		if row.Button("Bind by moving") {
			p.chosen = new(pad.Device)
			p.binder = input.NewBinder(mapping)
			c.press(action.Stop)
		}
		if row.Button("Reset mapping") {
			f.Refuse(c.SetControllers(c.Flight.Pilot.Settings.Without(pad.GUID)))
		}
	}
	describeMapping(f, &mapping, pad)
	if mapping != before {
		f.Refuse(c.SetControllers(c.Flight.Pilot.Settings.With(mapping)))
	}
	if pad != nil {
		describeAxes(f, pad, &mapping)
	}
}

// pad returns the device that is being set up, or nil for the on-screen sticks.
func (p *Controller) pad(c *Context) *input.Pad {
	if p.chosen != nil {
		if i := slices.IndexFunc(c.Pads, func(pad input.Pad) bool { return pad.Device == *p.chosen }); i >= 0 {
			return &c.Pads[i]
		}
	}
	if p.binder != nil {
		c.Notices.Warn("The controller was disconnected, and keeps its old mapping.")
	}
	p.chosen = nil
	p.binder = nil
	if c.Flight.Pilot.Flying() == nil && len(c.Pads) > 0 {
		return &c.Pads[0]
	}
	return c.Flight.Pilot.Flying()
}

func (p *Controller) describeDevices(f *widget.Form, c *Context, shown *input.Pad) {
	f.Heading("Device")
	if shown == nil {
		f.Note("No gamepad or radio is connected. Plug one in at any time. " +
			"The settings below are those of the on-screen sticks.")
		return
	}
	for _, pad := range c.Pads {
		if f.Button(f.Row(widget.RowHeight), pad.Name, pad.Device == shown.Device) {
			p.chosen = new(pad.Device)
		}
	}
	if waiting := c.Flight.Pilot.Waiting(shown.Device, c.Document.Show().Flight.Mode.Manual()); waiting != "" {
		f.Warning(text.Sentence(waiting))
	} else if flying := c.Flight.Pilot.Flying(); flying != nil && flying.Device == shown.Device {
		f.Note("This one flies. Its settings are remembered.")
	} else {
		f.Note("Move a stick on it to take over.")
	}
}

func describeMapping(f *widget.Form, m *input.Mapping, pad *input.Pad) {
	deadZones, expos := input.MappingLimits()
	f.Heading("Sticks")
	f.Range("Dead zone", &m.DeadZone, deadZones)
	f.Range("Expo", &m.Expo, expos)
	widget.Choice(f, "Stick mode", &m.StickMode, []int{1, 2, 3, 4})
	if pad == nil {
		return
	}
	row := f.Labelled("Invert")
	for _, function := range stickFunctions {
		axis := m.Axis(function)
		if f.Button(row.Column(int(function), len(stickFunctions), 2), function.String(), axis.Invert) {
			axis.Invert = !axis.Invert
		}
	}
	if pad.Standard && !pad.Radio() {
		return
	}
	order := radioOrder(*m)
	if widget.Choice(f, "Radio order", &order, input.RadioOrders()) {
		m.UseRadio(order)
	}
	f.Toggle("The throttle does not spring back", &m.HeldThrottle)
}

// radioOrder returns the channel order that a mapping has, or nothing.
func radioOrder(m input.Mapping) string {
	for _, order := range input.RadioOrders() {
		radio := m
		radio.UseRadio(order)
		differs := func(f input.Function) bool { return radio.Axis(f).Raw != m.Axis(f).Raw }
		if !slices.ContainsFunc(stickFunctions, differs) {
			return order
		}
	}
	return ""
}

func describeAxes(f *widget.Form, pad *input.Pad, m *input.Mapping) {
	f.Heading("Live axes")
	for i, value := range pad.Axes {
		use := ""
		for _, function := range stickFunctions {
			if m != nil && m.Axis(function).Raw == i+1 {
				use = function.String()
			}
		}
		row := f.Row(10)
		f.Label(row.CutLeft(92), fmt.Sprint(i+1, "  ", cmp.Or(use, "Axis")), render.Small, render.Left, widget.Dim)
		f.Label(row.CutRight(40), text.Fixed(value, 2), render.Small, render.Right, widget.Dim)
		f.Meter(row.Inset(0, 3), 0.5, (value+1)/2, widget.Accent)
	}
}

func (p *Controller) describeBinding(f *widget.Form, c *Context, pad *input.Pad) {
	p.binder.Watch(pad.Axes)
	step, steps := p.binder.Step()
	f.Heading(fmt.Sprintf("Bind by moving: step %d of %d", step, steps))
	f.Paragraph(f.Row(2*widget.LineHeight), p.binder.Prompt(), render.Body, widget.Ink)
	row := f.ButtonRow(2)
	cancelled := row.Button("Cancel")
	if row.Button("Next") {
		f.Refuse(p.bindNext(c, pad))
	} else if cancelled {
		p.binder = nil
	}
	describeAxes(f, pad, nil)
}

func (p *Controller) bindNext(c *Context, pad *input.Pad) error {
	mapping, err := p.binder.Next()
	if mapping == nil {
		return err
	}
	p.binder = nil
	c.Notices.Notify("Bound the sticks of %s.", pad.Name)
	return c.SetControllers(c.Flight.Pilot.Settings.With(*mapping))
}
