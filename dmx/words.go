package dmx

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// nudge is added to a word before it is truncated, so that a value which sits exactly on a step, as
// home's height and zoom do, does not flicker with rounding error.
const nudge = 1e-6

// encoder writes one drone's slots. It remembers each channel's value, so that an angle whose range
// is over a turn carries on instead of spinning back.
type encoder struct {
	profile    *Profile
	quantities []*quantity
	previous   []float64 // NaN before the first
}

func newEncoder(p *Profile) *encoder {
	e := &encoder{profile: p}
	for _, c := range p.Channels {
		e.quantities = append(e.quantities, c.Source.quantity())
		e.previous = append(e.previous, math.NaN())
	}
	return e
}

// Encode returns the slots for a drone on a stage with the given bounds.
func (p Profile) Encode(d sim.DroneState, stage r3.Box) []byte {
	slots := make([]byte, p.Slots())
	newEncoder(&p).encode(&d, stage, slots, new(pose))
	return slots
}

// encode takes its scratch pose from the caller, since one on the stack would be allocated.
func (e *encoder) encode(d *sim.DroneState, stage r3.Box, slots []byte, scratch *pose) {
	*scratch = e.profile.pose(d)
	for i := range e.profile.Channels {
		c := &e.profile.Channels[i]
		value, span := e.value(i, scratch, stage)
		fraction := geom.Clamp((value-span.Min)/(span.Max-span.Min), 0, 1)
		if c.Invert {
			fraction = 1 - fraction
		}
		slots = putWord(slots, c.Bits/8, int(fraction*float64(c.Top())+nudge))
	}
}

// value returns what the channel with an index is asked to carry, which may lie outside its span.
func (e *encoder) value(i int, p *pose, stage r3.Box) (float64, setting.Range) {
	c := &e.profile.Channels[i]
	q := e.quantities[i]
	span := e.profile.span(c, q, stage)
	value := c.Value
	if q.read != nil {
		value = q.read(p)
	}
	switch {
	case q.turns && c.Wrap:
		value = nearestTurn(value, e.previous[i], span)
	case q.turns:
		value = nearestTurn(value, math.NaN(), span)
	case c.Wrap && !span.Contains(value):
		value -= (span.Max - span.Min) * math.Floor((value-span.Min)/(span.Max-span.Min))
	}
	e.previous[i] = value
	return value, span
}

// Gauge returns a function that gives what each channel is asked to carry, before it is clamped to its
// [Profile.Span]. Angles carry on from one call to the next as they do in the stream, and the slice is reused.
func (p Profile) Gauge(stage r3.Box) func(*sim.DroneState) []float64 {
	e := newEncoder(&p)
	values := make([]float64, len(p.Channels))
	var scratch pose
	return func(d *sim.DroneState) []float64 {
		scratch = p.pose(d)
		for i := range values {
			values[i], _ = e.value(i, &scratch, stage)
		}
		return values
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
