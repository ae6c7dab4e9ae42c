package dmx

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// nudge is added to a word before it is truncated, so that a value which sits exactly on a step, as
// home's height and zoom do, does not flicker with rounding error.
const nudge = 1e-6

// encoder writes the slots of drones that share a profile.
type encoder struct {
	profile    *Profile
	quantities []*quantity
	needs      costly
	spans      []setting.Range // of the channels, on the stage
	pose       pose            // of the drone in hand; one on the stack would be allocated
}

// carried is the last value of each channel of one drone, so that an angle whose range is over a turn carries on
// instead of spinning back. It is NaN before the first.
type carried []float64

func newEncoder(p *Profile) *encoder {
	e := &encoder{profile: p, spans: make([]setting.Range, len(p.Channels))}
	for _, c := range p.Channels {
		q := c.Source.quantity()
		e.quantities = append(e.quantities, q)
		e.needs |= q.needs
	}
	return e
}

func (e *encoder) newCarried() carried { return slices.Repeat(carried{math.NaN()}, len(e.spans)) }

// setStage gives the bounds that the ranges of lengths follow. Call it before the first drone.
func (e *encoder) setStage(stage r3.Box) {
	for i, q := range e.quantities {
		e.spans[i] = e.profile.span(&e.profile.Channels[i], q, stage)
	}
}

// Encode returns the slots for a drone on a stage with the given bounds.
func (p Profile) Encode(d sim.DroneState, stage r3.Box) []byte {
	slots := make([]byte, p.Slots())
	e := newEncoder(&p)
	e.setStage(stage)
	e.encode(&d, e.newCarried(), slots)
	return slots
}

func (e *encoder) encode(d *sim.DroneState, values carried, slots []byte) {
	e.measure(d, values)
	for i, value := range values {
		c, span := &e.profile.Channels[i], &e.spans[i]
		fraction := geom.Clamp((value-span.Min)/(span.Max-span.Min), 0, 1)
		if c.Invert {
			fraction = 1 - fraction
		}
		slots = putWord(slots, c.Bits/8, int(fraction*float64(c.Top())+nudge))
	}
}

// measure moves a drone's values on to what each channel is asked to carry now, which may lie outside its span.
func (e *encoder) measure(d *sim.DroneState, values carried) {
	e.pose.set(d, e.profile, e.needs)
	for i, previous := range values {
		values[i] = e.value(i, previous)
	}
}

func (e *encoder) value(channel int, previous float64) float64 {
	c := &e.profile.Channels[channel]
	q := e.quantities[channel]
	span := e.spans[channel]
	value := c.Value
	if q.read != nil {
		value = q.read(&e.pose)
	}
	switch {
	case q.turns && c.Wrap:
		value = nearestTurn(value, previous, span)
	case q.turns:
		value = nearestTurn(value, math.NaN(), span)
	case c.Wrap && !span.Contains(value):
		value -= (span.Max - span.Min) * math.Floor((value-span.Min)/(span.Max-span.Min))
	}
	return value
}

// Gauge returns a function that gives what each channel is asked to carry, before it is clamped to its
// [Profile.Span]. Angles carry on from one call to the next as they do in the stream, and the slice is reused.
func (p Profile) Gauge(stage r3.Box) func(*sim.DroneState) []float64 {
	e := newEncoder(&p)
	e.setStage(stage)
	values := e.newCarried()
	shown := make([]float64, len(values)) // which the caller may change
	return func(d *sim.DroneState) []float64 {
		e.measure(d, values)
		copy(shown, values)
		return shown
	}
}

// nearestTurn returns the angle plus the whole turns that bring it into the span, as near as possible
// to previous. With NaN for previous, or no such angle, it comes nearest to the middle of the span.
func nearestTurn(degrees, previous float64, span setting.Range) float64 {
	const slack = 1e-6 // degrees: rounding error must not throw a still camera across the seam
	nearest := func(to float64) float64 { return degrees + geom.WholeTurns(degrees, to) }
	value := nearest(previous)
	if value > span.Max+slack {
		value -= 360
	} else if value < span.Min-slack {
		value += 360
	}
	if span.Min-slack <= value && value <= span.Max+slack {
		return value
	}
	return nearest((span.Min+span.Max)/2 - slack)
}

// putWord writes a word of some bytes, high byte first, and returns the slots after it.
func putWord(slots []byte, bytes, word int) []byte {
	for i := range bytes {
		slots[i] = byte(word >> (8 * (bytes - 1 - i)))
	}
	return slots[bytes:]
}

// Reading is one channel as a receiver sees it.
type Reading struct {
	Channel Channel
	Slot    int // of its first byte, counted from 1 in the universe
	Word    int
	Value   float64 // in the unit of its source
}

// Decode reads the channels of a drone at an address from the levels of a universe. It stops at the
// first channel that the levels do not reach.
func (p Profile) Decode(levels []byte, address int, stage r3.Box) []Reading {
	readings := make([]Reading, 0, len(p.Channels))
	for _, c := range p.Channels {
		if address < 1 || address-1+c.Bits/8 > len(levels) {
			break
		}
		word := 0
		for _, level := range levels[address-1:][:c.Bits/8] {
			word = word<<8 | int(level)
		}
		from, to := p.ends(c, stage)
		readings = append(readings, Reading{
			Channel: c, Slot: address, Word: word, Value: geom.Lerp(from, to, float64(word)/float64(c.Top())),
		})
		address += c.Bits / 8
	}
	return readings
}
