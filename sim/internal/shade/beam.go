package shade

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const (
	longestBeam = 70  // m
	widestBeam  = 1.6 // rad; a wider one would be only an even veil
)

// beam is the cone of a light as it shows in haze. The zero value does not show.
type beam struct {
	colour vec
	end    gauge // positive before the plane at which it stops
}

// newBeam stops the cone at the plane that catches all of it, or else at the farthest thing that it hits.
func newBeam(f *frame, l *light) beam {
	const scattering, rimRays = 0.016, 6 // for each metre in the thickest haze
	s := &l.source
	if f.surroundings.Haze == 0 || s.Beamless || s.Angle > widestBeam {
		return beam{}
	}
	start := geom.Along(s.From, s.Along, housing)
	hit, length := f.Seen.Cast(start, s.Along, longestBeam)
	caught := length < longestBeam
	stop := geom.Along(start, s.Along, min(length, longestBeam))
	for i := range rimRays {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / rimRays)
		along := r3.Unit(geom.Facing(s.Along).Apply(r3.Vec{X: 1 / float64(l.flare), Y: cos, Z: sin}))
		_, distance := f.Seen.Cast(start, along, longestBeam)
		distance = min(distance, longestBeam)
		caught = caught && r3.Dot(r3.Sub(geom.Along(start, along, distance), stop), hit.Normal) > -0.01
		length = max(length, distance)
	}
	normal := hit.Normal
	if !caught {
		normal = r3.Scale(-1, s.Along)
		stop = geom.Along(start, s.Along, min(length, longestBeam))
	}
	colour := l.strength.scaled(float32(scattering * f.surroundings.Haze))
	return beam{colour, newGauge(normal, r3.Sub(stop, f.Lens.Position), 0)}
}

// node is where one ray passes through a beam.
type node struct {
	amount       float32 // of the beam's colour, along all of the way; 0 for a miss
	enter, leave float32 // depths, m
	ratio        float32 // of the distances from the apex at which it leaves and enters
	radius       float32 // m, of the beam there
}

func (n *node) halfway(m *node) node {
	return node{
		amount: (n.amount + m.amount) / 2,
		enter:  (n.enter + m.enter) / 2,
		leave:  (n.leave + m.leave) / 2,
		ratio:  (n.ratio + m.ratio) / 2,
		radius: n.radius,
	}
}

// cross follows a ray through the light's beam.
func (l *light) cross(ray vec) node {
	enter, leave := l.chord(ray)
	if !(enter < leave) {
		return node{}
	}
	in, out := ray.scaled(enter).sub(l.apex), ray.scaled(leave).sub(l.apex)
	inDistance, outDistance := root(in.dot(in)), root(out.dot(out))
	middle := in.scaled(1/inDistance).along(out, 1/outDistance).unit()
	length := root(ray.dot(ray))
	// Along a chord, light that falls with the square of the distance sums to nearly this.
	gathered := (leave - enter) * length / (inDistance * outDistance)
	core := (middle.dot(l.axis) - l.rim) / (1 - l.rim)
	facing := within(-middle.dot(ray) / length) // haze throws most light onward
	fading := within(1.5 - 1.5*min(inDistance, outDistance)/longestBeam)
	amount := gathered * eased(core) * (1.3 - 0.3*core) * (0.7 + 1.5*facing*facing*facing) * fading
	return node{amount, enter, leave, outDistance / inDistance, l.flare * (inDistance + outDistance) / 2}
}

// chord returns the depths between which a ray is inside the beam.
func (l *light) chord(ray vec) (enter, leave float32) {
	// The cone is where a t² - 2 b t + c is positive. The terms nearly cancel, and need double precision.
	along := float64(ray.dot(l.axis))
	back := float64(l.apex.dot(l.axis))
	rim := float64(l.rim) * float64(l.rim)
	a := along*along - rim*float64(ray.dot(ray))
	b := along*back - rim*float64(ray.dot(l.apex))
	c := back*back - rim*float64(l.apex.dot(l.apex))
	spread := b*b - a*c
	if spread <= 0 || a == 0 {
		return 0, 0
	}
	spread = math.Sqrt(spread)
	enter, leave = float32((b+spread)/a), float32((b-spread)/a)
	switch {
	case a > 0 && along > 0: // it stays inside for ever
		leave = 1e6
	case a > 0:
		enter = 0
	}
	enter = max(enter, 0)
	enter, leave = clip(enter, leave, float32(-back)-l.behind, float32(along))
	return clip(enter, leave, l.beam.end.base, l.beam.end.per.dot(ray))
}

// clip narrows a range of depths to where base + slope × depth is positive.
func clip(enter, leave, base, slope float32) (float32, float32) {
	if base+slope*enter < 0 {
		if slope <= 0 {
			return 0, 0
		}
		enter = -base / slope
	}
	if base+slope*leave < 0 {
		leave = -base / slope
	}
	return enter, leave
}

// before returns the share of its amount that lies in front of a nearness.
func (n *node) before(nearness float32) float32 {
	if nearness*n.leave <= 1 {
		return 1
	}
	if nearness*n.enter >= 1 {
		return 0
	}
	gone, left := (1-nearness*n.enter)*n.ratio, nearness*n.leave-1
	return gone / (gone + left)
}
