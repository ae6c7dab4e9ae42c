package input

import (
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const (
	pressed       = 0.5  // of a button's travel
	triggerSlack  = 0.08 // of a trigger's travel that does nothing
	deliberate    = 0.3  // of a stick's travel, by which another pad takes over
	throttleLow   = -0.9
	manualKeyPush = 0.4 // in the manual modes a key at full stick would flip the drone
)

// Command is what the pilot wants at one tick.
type Command struct {
	Sticks  sim.Sticks
	Zoom    float64  // -1..1, positive narrows the view
	Tilt    float64  // -1..1, positive raises the camera
	Actions []Action // that begin at this tick
	Pressed []Button // on the flying pad at this tick
	Shown   [2]Stick // where to draw the on-screen sticks
	Lost    bool     // the flying pad went away at this tick
	Notices []string
	Crew    []Seat // the other pads that fly
}

// Seat is the command of a pad that flies a drone of its own.
type Seat struct {
	Number     int // from 1; it lasts while the pad is connected
	Sticks     sim.Sticks
	Stop, Home bool
}

// Pilot follows the controls from tick to tick. Its zero value is ready to use.
type Pilot struct {
	Settings Settings
	Seats    int // for more pads, which then fly beside the first instead of taking over from it
	// Bindings replace the usual ones, unless they are nil. They may have actions of the caller's own,
	// numbered after NextFormation.
	Bindings []Binding

	pads   map[Device]*padState
	flying *padState
	keys   []Key
}

// Update reads one tick. In a manual mode the pilot holds the throttle.
func (p *Pilot) Update(frame Frame, manual bool) Command {
	var c Command
	p.track(frame.Pads, manual, &c)
	p.seat(frame.Pads, manual, &c)
	p.choose(frame.Pads, &c)

	var held [heldActions]float64
	p.readKeys(frame.Keys, &held, &c)
	keys := deflections{
		held[yawRight] - held[yawLeft],
		held[climb] - held[sink],
		held[right] - held[left],
		held[forward] - held[back],
	}
	mapping := p.Mapping()
	screen := mapping.fromSticks(frame.Screen)
	mapping.HeldThrottle = false
	total, shown := mapping.shape(screen, manual), screen
	var raw, shaped deflections
	if s := p.flying; s != nil {
		s.readButtons(p.bindings(), &held, &c)
		raw, shaped = s.raw, s.shaped(manual)
	}
	for f := range functions {
		if manual {
			keys[f] *= manualKeyPush
		}
		total[f] = geom.Clamp(total[f]+keys[f]+shaped[f], -1, 1)
		shown[f] = geom.Clamp(shown[f]+keys[f]+raw[f], -1, 1)
	}
	c.Sticks, c.Shown = total.sticks(), mapping.toSticks(shown)
	c.Zoom, c.Tilt = held[zoomIn]-held[zoomOut], held[tiltUp]-held[tiltDown]
	if p.flying != nil && (slices.Contains(c.Actions, Stop) || slices.Contains(c.Actions, Home)) {
		p.flying.awaitsCentre = true
	}
	return c
}

func (p *Pilot) bindings() []Binding {
	if p.Bindings == nil {
		return bindings
	}
	return p.Bindings
}

// Flying returns the pad that flies, or nil.
func (p *Pilot) Flying() *Pad {
	if p.flying == nil {
		return nil
	}
	return &p.flying.pad
}

// Mapping returns the mapping of the pad that flies, or else of the on-screen sticks.
func (p *Pilot) Mapping() Mapping { return p.Settings.For(p.Flying()) }

// Waiting returns what a person must do before a device can fly fully, or nothing.
func (p *Pilot) Waiting(d Device, manual bool) string {
	switch s := p.pads[d]; {
	case s == nil:
		return ""
	case s.pad.accessory():
		return "Part of a pad; it cannot fly"
	case !s.usable:
		return "Layout unknown: bind its sticks"
	case !s.ready:
		return "Let go of the sticks and triggers"
	case s.throttleFree:
		return ""
	case manual && !s.seenLow:
		return "Throttle locked: pull it fully down"
	}
	return "Throttle locked: move it to the middle"
}

// track notes the pads that came, went and moved.
func (p *Pilot) track(pads []Pad, manual bool, c *Command) {
	for device, s := range p.pads {
		if slices.ContainsFunc(pads, func(pad Pad) bool { return pad.Device == device }) {
			continue
		}
		if s == p.flying || s.seat != 0 {
			c.Notices = append(c.Notices, s.pad.Name+" was disconnected. Hovering.")
		}
		delete(p.pads, device)
		if s == p.flying {
			p.flying, c.Lost = nil, true
		}
	}
	if p.pads == nil {
		p.pads = map[Device]*padState{}
	}
	for _, pad := range pads {
		s, known := p.pads[pad.Device]
		if !known {
			s = &padState{}
			p.pads[pad.Device] = s
		}
		s.update(pad, p.Settings.For(&pad), manual)
		if !known && !s.usable && !pad.accessory() && len(pad.Axes) >= int(functions) {
			c.Notices = append(c.Notices, pad.Name+" has no known layout. Bind its sticks under Controller.")
		}
	}
}

// choose gives the drone to the first pad that is ready, or to one that is used while the flying one rests.
func (p *Pilot) choose(pads []Pad, c *Command) {
	if p.flying != nil && !p.flying.usable {
		p.flying = nil
	}
	for _, pad := range pads {
		s := p.pads[pad.Device]
		if s.ready && s.seat == 0 && s != p.flying && (p.flying == nil || p.flying.neutral() && s.used()) {
			p.flying = s
			c.Notices = append(c.Notices, "Flying with "+pad.Name+".")
		}
	}
}

func (p *Pilot) readKeys(keys []Key, held *[heldActions]float64, c *Command) {
	for _, b := range p.bindings() {
		switch {
		case !slices.Contains(keys, b.Key):
		case b.Action.Held():
			held[b.Action] = 1
		case !slices.Contains(p.keys, b.Key):
			c.Actions = append(c.Actions, b.Action)
		}
	}
	p.keys = append(p.keys[:0], keys...)
}

// seat gives each pad that is ready, after the one that flies, a free seat, and reads those that have one.
func (p *Pilot) seat(pads []Pad, manual bool, c *Command) {
	taken := func(number int) bool {
		return slices.ContainsFunc(pads, func(pad Pad) bool { return p.pads[pad.Device].seat == number })
	}
	for _, pad := range pads {
		s := p.pads[pad.Device]
		if s.seat > p.Seats {
			s.seat = 0
		}
		for number := 1; number <= p.Seats && s.seat == 0 && s.ready && p.flying != nil && s != p.flying; number++ {
			if !taken(number) {
				s.seat = number
				c.Notices = append(c.Notices, pad.Name+" flies a drone of its own.")
			}
		}
		if s.seat != 0 {
			var own Command
			s.readButtons(p.bindings(), new([heldActions]float64), &own)
			stop := slices.Contains(own.Actions, Stop)
			home := slices.Contains(own.Actions, Home)
			seat := Seat{s.seat, s.shaped(manual).sticks(), stop, home}
			c.Crew = append(c.Crew, seat)
			s.awaitsCentre = s.awaitsCentre || seat.Stop || seat.Home
		}
	}
}
