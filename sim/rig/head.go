// Package rig aims moving heads at a point, and finds where a head hangs from where it has pointed.
//
// Angles are in degrees and follow GDTF. With no mounting rotation a head hangs and shines straight
// down. Positive tilt then swings the beam upstage, and positive pan turns it anticlockwise seen
// from above.
package rig

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const (
	poleCone     = 3.0   // degrees round the pan axis, inside which the bearing of a target changes wildly
	polePanSpeed = 180.0 // degrees a second in that cone
)

// Head is the geometry of a moving head.
type Head struct {
	Position geom.XYZ   `toml:"position" comment:"where the pan and tilt axes cross, m"`
	Mounting geom.XYZ   `toml:"mounting" comment:"degrees about X, Y and Z: hung is 0, 0, 0 and standing is 180, 0, 0"`
	Pan      [2]float64 `toml:"pan" comment:"degrees at the lowest and the highest DMX value"`
	Tilt     [2]float64 `toml:"tilt"`
}

// Aim is where a head points.
type Aim struct{ Pan, Tilt float64 }

// Beam is the light of a head.
type Beam struct {
	From, To r3.Vec  // To is as far away as the target
	Width    float64 // m across at To
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (h Head) Validate() error {
	travel := func(key string, ends [2]float64) error {
		if math.Abs(ends[1]-ends[0]) < 1 {
			return setting.Errorf(key, "the two ends must be at least 1° apart")
		}
		return setting.Range{Min: -720, Max: 720, Unit: "°"}.Check(key, ends[:]...)
	}
	limits := sim.SettingLimits()
	return cmp.Or(
		limits.Place.Check("position", h.Position[:]...),
		limits.Heading.Check("mounting", h.Mounting[:]...),
		travel("pan", h.Pan),
		travel("tilt", h.Tilt),
	)
}

// base returns the rotation of the head's base.
func (h Head) base() geom.Rotation {
	return geom.FromDegrees(h.Mounting)
}

// Direction returns the unit vector along the beam, in the world.
func (h Head) Direction(a Aim) r3.Vec { return h.base().Apply(a.direction()) }

// Middle returns the aim at the middle of both ranges.
func (h Head) Middle() Aim { return Aim{(h.Pan[0] + h.Pan[1]) / 2, (h.Tilt[0] + h.Tilt[1]) / 2} }

func (a Aim) direction() r3.Vec {
	sinPan, cosPan := math.Sincos(geom.Radians(a.Pan))
	sinTilt, cosTilt := math.Sincos(geom.Radians(a.Tilt))
	return r3.Vec{X: -sinPan * sinTilt, Y: cosPan * sinTilt, Z: -cosTilt}
}

// Follow returns the aim at a target that moves the head least from where it pointed some seconds
// ago. For a target out of reach it comes as near as it can. Close to the pan axis the beam may miss
// by up to 3°: there pan turns slowly, to where the target's velocity will take it out of that cone.
func (h Head) Follow(from Aim, target, velocity r3.Vec, seconds float64) Aim {
	base := h.base()
	to, cone := base.Undo(r3.Sub(target, h.Position.Vec())), math.Tan(geom.Radians(poleCone))
	radius := math.Abs(to.Z) * cone
	if math.Hypot(to.X, to.Y) >= radius || math.IsInf(seconds, 1) {
		return h.nearest(from, to)
	}
	goal, step := h.nearest(from, leaving(to, base.Undo(velocity), radius)), polePanSpeed*seconds
	pan := from.Pan + geom.Clamp(goal.Pan-from.Pan, -step, step)
	along := r3.Dot(to, Aim{pan, 90}.direction())
	tilt, _ := reach(geom.Degrees(math.Atan2(along, -to.Z)), from.Tilt, h.Tilt)
	return Aim{pan, tilt}
}

// leaving returns where a point leaves a circle round the Z axis, or the point if that is not soon.
func leaving(point, velocity r3.Vec, radius float64) r3.Vec {
	const soon = 2 // s
	p, v := geom.Flat(point), geom.Flat(velocity)
	a, b := r3.Dot(v, v), r3.Dot(p, v)
	if seconds := (math.Sqrt(b*b+a*(radius*radius-r3.Dot(p, p))) - b) / a; seconds < soon {
		return geom.Along(point, v, seconds)
	}
	return point
}

// nearest returns the aim along a direction in the base's frame that is nearest to another.
func (h Head) nearest(from Aim, to r3.Vec) Aim {
	aside := math.Hypot(to.X, to.Y)
	exact := Aim{Pan: from.Pan, Tilt: geom.Degrees(math.Atan2(aside, -to.Z))}
	if aside > 1e-6 {
		exact.Pan = geom.Degrees(math.Atan2(-to.X, to.Y))
	}
	best, least := from, math.Inf(1)
	for _, solution := range [...]Aim{exact, {exact.Pan + 180, -exact.Tilt}} {
		pan, panShort := reach(solution.Pan, from.Pan, h.Pan)
		tilt, tiltShort := reach(solution.Tilt, from.Tilt, h.Tilt)
		const missWeight = 1e6 // any move is better than a miss
		if cost := math.Abs(pan-from.Pan) + math.Abs(tilt-from.Tilt) + missWeight*(panShort+tiltShort); cost < least {
			best, least = Aim{pan, tilt}, cost
		}
	}
	return best
}

// reach returns the angle, give or take whole turns, that lies between two ends and nearest to from.
// If there is none it returns the nearer end, and by how much that falls short.
func reach(angle, from float64, ends [2]float64) (reached, short float64) {
	low, high := min(ends[0], ends[1]), max(ends[0], ends[1])
	fewest, most := math.Ceil((low-angle)/360), math.Floor((high-angle)/360)
	if fewest <= most {
		return angle + 360*geom.Clamp(math.Round((from-angle)/360), fewest, most), 0
	}
	angle += 360 * math.Round(((low+high)/2-angle)/360)
	reached = geom.Clamp(angle, low, high)
	return reached, math.Abs(angle - reached)
}
