package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// ring is an ellipse round a solid. From across to deep is anticlockwise, seen from the next ring.
// With no radii it is a point, which closes the solid.
type ring struct {
	middle       r3.Vec
	across, deep r3.Vec // radii
}

func (r *ring) isPoint() bool { return r.across == r3.Vec{} }

func (r *ring) at(sin, cos float64) r3.Vec {
	return geom.Along(geom.Along(r.middle, r.across, cos), r.deep, sin)
}

// profile is the outline of a turned solid, as radii and heights. It runs out along the bottom, and up the side.
type profile [][2]float64

// lathe turns a profile about the Z of a transform.
func (s *sculptor) lathe(t Transform, sides int, outline profile) {
	rings := make([]ring, len(outline))
	for i, p := range outline {
		rings[i] = ring{t.Point(r3.Vec{Z: p[1]}), r3.Scale(p[0], t.X), r3.Scale(p[0], t.Y)}
	}
	s.skin(sides, rings)
}

// ball adds the sphere of radius 1, as a transform stretches it.
func (s *sculptor) ball(t Transform, sides, bands int) {
	outline := profile{{0, -1}}
	for i := 1; i < bands; i++ {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(bands))
		outline = append(outline, [2]float64{sin, -cos})
	}
	s.lathe(t, sides, append(outline, [2]float64{0, 1}))
}

// knot is a point on the middle line of a tube, and the radius there.
type knot struct {
	at     r3.Vec
	radius float64
}

// tube returns the rings of a limb or a pipe through some knots, of which no two are at one point.
func tube(knots ...knot) []ring {
	rings := make([]ring, len(knots))
	across := geom.Facing(r3.Sub(knots[1].at, knots[0].at)).Apply(r3.Vec{Y: 1})
	for i, k := range knots {
		var along r3.Vec
		if i > 0 {
			along = r3.Unit(r3.Sub(k.at, knots[i-1].at))
		}
		if i+1 < len(knots) {
			along = r3.Add(along, r3.Unit(r3.Sub(knots[i+1].at, k.at)))
		}
		along = r3.Unit(along)
		across = r3.Unit(geom.Along(across, along, -r3.Dot(across, along))) // so that it does not twist
		rings[i] = ring{k.at, r3.Scale(k.radius, across), r3.Scale(k.radius, r3.Cross(along, across))}
	}
	return rings
}

// slice is a level cut through a solid: its height, how far along X its middle lies, and its radii along X and Y.
type slice struct{ z, x, deep, wide float64 }

func (c slice) in(t Transform) ring {
	return ring{t.Point(r3.Vec{X: c.x, Z: c.z}), r3.Scale(c.deep, t.X), r3.Scale(c.wide, t.Y)}
}

// loft returns the rings of some slices, from the lowest up.
func loft(t Transform, slices ...slice) []ring {
	rings := make([]ring, len(slices))
	for i, c := range slices {
		rings[i] = c.in(t)
	}
	return rings
}
