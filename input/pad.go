package input

import (
	"math"
	"slices"

	"drone-sim/sim/geom"
)

// padState is what is remembered of a connected pad.
type padState struct {
	pad     Pad
	mapping Mapping
	raw     deflections
	usable  bool // its layout is known, and it is no accessory
	ready   bool // it has been neutral
	seat    int  // 0 for none
	down    [buttonCount]bool
	presses []Button

	// A throttle that stays put counts only once it has been where it does no harm.
	seenLow, awaitsCentre, throttleFree bool
}

func (s *padState) update(pad Pad, mapping Mapping, manual bool) {
	if !pad.Standard || pad.Radio() { // a radio's switches are held, not pressed
		pad.Buttons = [buttonCount]float64{}
	}
	sameThrottle := mapping.Throttle == s.mapping.Throttle && mapping.HeldThrottle == s.mapping.HeldThrottle
	if mapping.Yaw.Raw != s.mapping.Yaw.Raw || !sameThrottle {
		*s = padState{} // bound anew, it is a new device
	}
	s.pad = pad
	s.mapping = mapping
	s.raw = deflections{}
	s.presses = s.presses[:0]
	s.usable = mapping.covers(&pad) && !pad.accessory()
	if !s.usable {
		s.ready = false
		return
	}
	s.raw = mapping.read(&pad)
	for b, value := range pad.Buttons {
		if value > pressed && !s.down[b] {
			s.presses = append(s.presses, Button(b))
		}
		s.down[b] = value > pressed
	}
	s.ready = s.ready || s.neutral()

	centred := math.Abs(s.raw[Throttle]) <= max(mapping.DeadZone, 0.05)
	s.seenLow = s.seenLow || s.raw[Throttle] < throttleLow
	s.awaitsCentre = (s.awaitsCentre || !manual && !s.throttleFree) && !centred
	s.throttleFree = !mapping.HeldThrottle || !s.awaitsCentre && (s.seenLow || !manual)
}

// excursion returns the greatest deflection of the sticks that spring back.
func (s *padState) excursion() float64 {
	most := max(math.Abs(s.raw[Yaw]), math.Abs(s.raw[Roll]), math.Abs(s.raw[Pitch]))
	if s.mapping.HeldThrottle {
		return most
	}
	return max(most, math.Abs(s.raw[Throttle]))
}

func (s *padState) neutral() bool {
	const worn = 0.1 // a stick may rest this far off centre, whatever its dead zone
	touched := func(travel float64) bool { return travel > triggerSlack }
	return s.excursion() <= max(s.mapping.DeadZone, worn) && !slices.ContainsFunc(s.pad.Buttons[:], touched)
}

func (s *padState) used() bool { return s.excursion() > deliberate || len(s.presses) > 0 }

func (s *padState) shaped(manual bool) deflections {
	d := s.mapping.shape(s.raw, manual)
	if !s.throttleFree {
		d[Throttle] = 0
	}
	return d
}

func (s *padState) readButtons(bindings []Binding, held *[heldActions]float64, c *Command) {
	c.Pressed = slices.Clone(s.presses)
	for _, b := range bindings {
		switch {
		case !b.answers(s.down[Share]):
		case b.Action.Held():
			pull := geom.Clamp((s.pad.Buttons[b.Button]-triggerSlack)/(1-triggerSlack), 0, 1)
			held[b.Action] = max(held[b.Action], pull)
		case slices.Contains(s.presses, b.Button):
			c.Actions = append(c.Actions, b.Action)
		}
	}
}
