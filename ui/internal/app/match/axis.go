package match

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// Axis is one of the seven things that make a shot.
type Axis int

// The axes, in the order that they are matched. The angles come first, since nobody can judge a
// direction of travel through a camera that faces the wrong way.
const (
	Pan Axis = iota
	Pitch
	Roll
	X
	Y
	Z
	Zoom
	axes
)

func (a Axis) String() string { return [...]string{"Pan", "Pitch", "Roll", "X", "Y", "Z", "Zoom"}[a] }

var axisOf = map[dmx.Source]Axis{
	dmx.SourcePan: Pan, dmx.SourceBodyPan: Pan, dmx.SourcePitch: Pitch, dmx.SourceBodyPitch: Pitch,
	dmx.SourceRoll: Roll, dmx.SourceBodyRoll: Roll, dmx.SourceX: X, dmx.SourceY: Y, dmx.SourceZ: Z,
	dmx.SourceFOV: Zoom, dmx.SourceVerticalFOV: Zoom,
}

func (a Axis) turns() bool    { return a <= Roll }
func (a Axis) isLength() bool { return X <= a && a <= Z }

func (a Axis) steps() []float64 {
	if a.isLength() {
		return lengthSteps
	}
	return angleSteps
}

// values are a shot in a profile's terms: degrees, and metres from its origin.
type values [axes]float64

func (v values) shot(origin geom.XYZ, verticalZoom bool) sim.Shot {
	const focus = 10 // m
	fov := geom.Radians(v[Zoom])
	if verticalZoom {
		fov = 2 * math.Atan(sim.Aspect*math.Tan(fov/2))
	}
	return sim.Shot{
		Position: r3.Add(origin.Vec(), r3.Vec{X: v[X], Y: v[Y], Z: v[Z]}),
		Attitude: dmx.OrderPanPitchRoll.Attitude(dmx.Angles{Pan: v[Pan], Pitch: v[Pitch], Roll: v[Roll]}),
		FOV:      fov, Focus: focus,
	}
}

// guess is what the receiver is thought to make of one channel.
type guess struct {
	channel      int // index in the profile; -1 if it has no such axis
	source       dmx.Source
	centre, span float64
	invert       bool
	live         bool // it has been matched, and is no longer held at its middle
}
