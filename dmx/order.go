package dmx

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Order is how a receiver builds a rotation from three angles. The first turns about a fixed axis of
// the stage, and carries the other two with it, as the yoke of a moving head carries the lamp.
type Order string

// OrderPanPitchRoll is the order of a camera on a tripod, and of most receivers.
const OrderPanPitchRoll Order = "pan-pitch-roll"

// Orders returns all six, the most common first.
func Orders() []Order {
	return []Order{
		OrderPanPitchRoll, "roll-pan-pitch", "pan-roll-pitch", "pitch-pan-roll", "roll-pitch-pan", "pitch-roll-pan",
	}
}

// Angles are a rotation in degrees. All zero is level and faces the audience.
type Angles struct{ Pan, Pitch, Roll float64 }

// The body axis of each angle.
const (
	rollAxis = iota
	pitchAxis
	panAxis
)

func (o Order) axes() (first, second, third int) {
	switch o {
	case "roll-pan-pitch":
		return rollAxis, panAxis, pitchAxis
	case "pan-roll-pitch":
		return panAxis, rollAxis, pitchAxis
	case "pitch-pan-roll":
		return pitchAxis, panAxis, rollAxis
	case "roll-pitch-pan":
		return rollAxis, pitchAxis, panAxis
	case "pitch-roll-pan":
		return pitchAxis, rollAxis, panAxis
	default:
		return panAxis, pitchAxis, rollAxis
	}
}

// panZero is the attitude at which all three angles are zero.
var panZero = geom.FromEuler(0, 0, -math.Pi/2)

// Attitude returns the attitude that a receiver with this order makes of the angles.
func (o Order) Attitude(a Angles) geom.Rotation {
	first, second, third := o.axes()
	turn := geom.XYZ{geom.Radians(a.Roll), geom.Radians(a.Pitch), geom.Radians(a.Pan)}
	return panZero.Mul(about(first, turn[first])).Mul(about(second, turn[second])).Mul(about(third, turn[third]))
}

// angles is the inverse of [Order.Attitude]. Of the two sets that give an attitude, it returns the one
// whose pitch is within ±90°.
func (o Order) angles(attitude geom.Rotation) Angles {
	first, second, third := o.axes()
	relative, handed := panZero.Inverse().Mul(attitude), 1.0
	if (first+1)%3 != second {
		handed = -1
	}
	// The third turn leaves its own axis alone, so where that axis points gives the first two.
	var turn geom.XYZ
	tip := geom.XYZOf(relative.Apply(unit(third)))
	across := math.Sqrt(tip[second]*tip[second] + tip[third]*tip[third])
	turn[second] = math.Atan2(handed*tip[first], across)
	if across > 1e-7 {
		turn[first] = math.Atan2(-handed*tip[second], tip[third])
		// Likewise, the first turn's axis as the body sees it gives the third.
		base := geom.XYZOf(relative.Undo(unit(first)))
		turn[third] = math.Atan2(-handed*base[second], base[first])
	} else { // gimbal lock: the first and third share an axis, and the first takes it all
		turn[first] = geom.XYZOf(relative.Mul(about(second, -turn[second])).Vector())[first]
	}
	if math.Abs(turn[pitchAxis]) > math.Pi/2+1e-9 {
		turn[first], turn[second], turn[third] = turn[first]+math.Pi, math.Pi-turn[second], turn[third]+math.Pi
	}
	degrees := func(axis int) float64 { return geom.Degrees(geom.WrapAngle(turn[axis])) }
	return Angles{Pan: degrees(panAxis), Pitch: degrees(pitchAxis), Roll: degrees(rollAxis)}
}

func unit(axis int) r3.Vec {
	var v geom.XYZ
	v[axis] = 1
	return v.Vec()
}

func about(axis int, radians float64) geom.Rotation {
	return geom.FromVector(r3.Scale(radians, unit(axis)))
}
