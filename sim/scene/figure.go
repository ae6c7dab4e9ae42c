package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// A figure is of height 1. It stands on the origin, and faces +X.
const (
	hipHeight = 0.52
	legBone   = 0.231 // a thigh, or a shin
	armBone   = 0.16  // an upper arm, or a forearm
)

// hand is a side of the body.
type hand int

const (
	left hand = iota
	right
)

var hands = [...]hand{left, right}

func (h hand) other() hand { return 1 - h }

// sign is that of its Y.
func (h hand) sign() float64 { return float64(1 - 2*h) }

// posture is how a figure holds itself. Angles are in radians.
type posture struct {
	hips        r3.Vec
	lean, twist float64 // of the chest
	nod, look   float64 // of the head, on the chest
	feet        [2]foot
	wrists      [2]r3.Vec // in the frame of the chest, whose origin is at the hips
	beat        float64   // from 0 to 1, for one who plays
}

// foot is where the sole is under the ankle, before it rolls on to its toes (a positive pitch) or its heel.
type foot struct {
	at         r3.Vec
	yaw, pitch float64
}

// style is what differs between figures in one posture, besides their colours.
type style struct {
	longHair bool
	prop     Prop
}

// figure returns the mesh of a person, with the materials of an [outfit].
func figure(style style, p posture) *Mesh {
	var s sculptor
	s.reserve(760)
	pelvis := standing(p.hips, yawed(-0.4*p.twist))
	chest := standing(p.hips, geom.FromEuler(0, p.lean, p.twist))
	head := chest.After(standing(r3.Vec{X: 0.006, Z: 0.346}, geom.FromEuler(0, p.nod, p.look)))
	s.trunk(pelvis, chest)
	s.head(head, style.longHair)
	wrists := s.hold(style.prop, chest, &p)
	for _, h := range hands {
		s.leg(pelvis.Point(r3.Vec{Y: 0.048 * h.sign()}), p.feet[h])
		s.arm(chest, h, wrists[h])
	}
	return s.mesh()
}

func (s *sculptor) trunk(pelvis, chest Transform) {
	const sides = 10
	s.material = trousersPart
	s.skin(sides, loft(pelvis, slice{z: -0.075}, slice{-0.035, -0.006, 0.054, 0.088}, slice{0.03, 0, 0.056, 0.088}))
	s.material = shirtPart
	s.solid(sides, []ring{
		slice{-0.005, 0, 0.066, 0.104}.in(pelvis),
		slice{0.1, 0.002, 0.058, 0.086}.in(chest),
		slice{0.21, 0.006, 0.07, 0.101}.in(chest),
		slice{0.29, -0.004, 0.052, 0.118}.in(chest),
		slice{0.33, -0.004, 0.032, 0.036}.in(chest),
	})
	s.material = skinPart
	s.skin(6, loft(chest, slice{0.31, -0.002, 0.031, 0.031}, slice{0.39, 0.004, 0.028, 0.028}))
}

// head has its origin level with the chin.
func (s *sculptor) head(t Transform, longHair bool) {
	const sides = 10
	s.material = skinPart
	s.skin(sides, loft(t, slice{z: -0.004, x: 0.026}, slice{0.008, 0.014, 0.037, 0.032},
		slice{0.034, 0.005, 0.05, 0.044}, slice{0.07, 0.002, 0.054, 0.046}, slice{0.108, 0, 0.045, 0.039}))
	nose := loft(t, slice{z: 0.036, x: 0.05}, slice{0.043, 0.052, 0.013, 0.009}, slice{z: 0.074, x: 0.051})
	s.skin(4, nose)

	s.material = lipsPart
	s.ball(t.After(block(r3.Vec{X: 0.0505, Z: 0.026}, r3.Vec{X: 0.005, Y: 0.019, Z: 0.004})), 4, 2)

	s.material = hairPart
	// The hairline slopes from the forehead down to the nape.
	hairline := ring{t.Point(r3.Vec{X: -0.002, Z: 0.062}), t.direction(r3.Vec{X: 0.055, Z: 0.036}), r3.Scale(0.05, t.Y)}
	crown := ring{t.Point(r3.Vec{X: -0.006, Z: 0.094}), t.direction(r3.Vec{X: 0.058, Z: 0.018}), r3.Scale(0.051, t.Y)}
	top := loft(t, slice{0.122, -0.005, 0.038, 0.033}, slice{z: 0.13})
	s.skin(sides, []ring{slice{z: 0.05}.in(t), hairline, crown, top[0], top[1]})
	if longHair {
		s.skin(8, loft(t, slice{z: -0.05, x: -0.04}, slice{-0.035, -0.035, 0.028, 0.052},
			slice{0.03, -0.022, 0.045, 0.057}, slice{0.095, -0.012, 0.046, 0.047}))
	}
	s.material = blackPart
	for _, h := range hands { // the eyes
		eye := r3.Vec{X: 0.0495, Y: 0.019 * h.sign(), Z: 0.069}
		s.ball(t.After(Placing(eye, yawed(0.3*h.sign()), r3.Vec{X: 0.003, Y: 0.009, Z: 0.0045})), 4, 2)
	}
}

func (s *sculptor) leg(hip r3.Vec, f foot) {
	const toe, heel = 0.085, -0.03
	pivot := r3.Vec{X: toe}
	if f.pitch < 0 {
		pivot.X = heel
	}
	rolled := geom.FromEuler(0, f.pitch, 0)
	sole := standing(f.at, yawed(f.yaw)).After(standing(r3.Sub(pivot, rolled.Apply(pivot)), rolled))
	ankle := sole.Point(r3.Vec{Z: 0.045})
	knee := joint(hip, ankle, legBone, yawed(f.yaw).Apply(r3.Vec{X: 1}))

	s.material = trousersPart
	top := knot{r3.Add(hip, r3.Vec{Z: 0.025}), 0.04}
	thigh := knot{geom.Between(hip, knee, 0.25), 0.051}
	calf := knot{geom.Between(knee, ankle, 0.35), 0.035}
	s.solid(7, tube(top, thigh, knot{knee, 0.036}, calf, knot{ankle, 0.025}))
	s.material = shoePart
	s.solid(8, loft(sole, slice{0, 0.03, 0.072, 0.031}, slice{0.022, 0.028, 0.07, 0.029},
		slice{0.052, 0, 0.026, 0.021}))
}

// arm reaches for a point in the frame of the chest.
func (s *sculptor) arm(chest Transform, h hand, to r3.Vec) {
	const sides = 6
	shoulder := chest.Point(r3.Vec{X: -0.004, Y: 0.1 * h.sign(), Z: 0.272})
	wrist := chest.Point(to)
	elbow := joint(shoulder, wrist, armBone, chest.direction(r3.Vec{X: -1, Y: 0.5 * h.sign(), Z: -0.6}))
	forearm := r3.Unit(r3.Sub(wrist, elbow))

	s.material = shirtPart
	upper := func(share, radius float64) knot { return knot{geom.Between(shoulder, elbow, share), radius} }
	s.solid(sides, tube(upper(-0.17, 0), upper(-0.08, 0.025), upper(0.12, 0.035), upper(0.62, 0.031)))
	s.material = skinPart
	s.skin(sides, tube(upper(0.55, 0.027), knot{elbow, 0.025}, knot{wrist, 0.015},
		knot{geom.Along(wrist, forearm, 0.055), 0.024}, knot{geom.Along(wrist, forearm, 0.08), 0}))
}

// joint returns the knee or the elbow between two ends, bent to one side. Bones that are too short stretch.
func joint(from, to r3.Vec, bone float64, toward r3.Vec) r3.Vec {
	way := r3.Sub(to, from)
	aside := r3.Unit(geom.Along(toward, way, -r3.Dot(toward, way)/r3.Norm2(way)))
	bend := math.Sqrt(max(bone*bone-r3.Norm2(way)/4, 0))
	return geom.Along(geom.Between(from, to, 0.5), aside, bend)
}
