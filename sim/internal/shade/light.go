package shade

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const (
	maxLights  = 64    // in one frame, each a bit of a lightSet; the weakest only glow
	faintest   = 0.004 // light that is worth drawing
	lensRadius = 0.07  // m, of a beam where it leaves its head
)

// Source is a light in the world.
type Source struct {
	scene.Light
	Colour      scene.Colour
	From, Along r3.Vec // the second is of unit length
	Moves       bool
}

func (s *Source) bulb() bool { return s.Angle >= math.Pi }

// strength is the light at 1 m.
func (s *Source) strength() vec { return lightOf(s.Colour).scaled(float32(100 * s.Intensity)) }

// reach is how far it shines, in metres.
func (s *Source) reach() float64 {
	c := s.strength()
	return min(math.Sqrt(float64(max(c.x, c.y, c.z))/faintest), cmp.Or(s.Reach, math.Inf(1)))
}

func hides(in *scene.Instant, b *scene.Placed) bool { return in.Hidden != nil && in.Hidden(b) }

// sourcesOf returns the lights of the bodies that are not hidden, the strongest first.
func sourcesOf(in *scene.Instant, more []Source, eye r3.Vec) []Source {
	sources := slices.Clone(more)
	for b := range in.Bodies() {
		if b.Light != nil && !b.Light.Off && !hides(in, b) {
			along := r3.Unit(r3.Scale(-1, b.Place.Z))
			if b.Light.Axis != (r3.Vec{}) {
				along = b.Place.Attitude().Apply(b.Light.Axis)
			}
			sources = append(sources, Source{*b.Light, b.Colour, b.Place.Origin, along, b.Motion != nil})
		}
	}
	// Only equals go by their distance, so that which ones have shadows seldom changes as the camera moves.
	slices.SortStableFunc(sources, func(a, b Source) int {
		nearer := cmp.Compare(r3.Norm2(r3.Sub(a.From, eye)), r3.Norm2(r3.Sub(b.From, eye)))
		return cmp.Or(cmp.Compare(b.Intensity, a.Intensity), nearer)
	})
	return sources
}

// lightSet has a bit for each light of a frame.
type lightSet uint64

// light is a source that shows in a frame.
type light struct {
	source Source
	rank   int // among the sources

	apex, axis vec     // of its cone, which begins behind the lens
	behind     float32 // m by which it does
	strength   vec
	rim        float32 // the cosine of the angle from the axis to the rim; below -1 for a bulb
	sharpness  float32 // of the fall from full to the rim, in the same measure
	flare      float32 // the tangent of that angle
	perReach   float32 // the reciprocal of the square of its reach
	shadow     *shadow // nil for none
	beam       beam
}

func newLight(s Source, rank int, eye r3.Vec) light {
	l := light{source: s, rank: rank, apex: single(r3.Sub(s.From, eye)), axis: single(s.Along), strength: s.strength()}
	l.perReach = float32(1 / (s.reach() * s.reach()))
	if s.bulb() {
		l.rim = -2
		l.sharpness = 1
		return l
	}
	half := s.Angle / 2
	core := geom.Lerp(0.75, 0.2, min(half, 1)) // wide beams have soft edges
	if s.Core > 0 {
		core = min(s.Core/s.Angle, 0.95)
	}
	l.rim = float32(math.Cos(half))
	l.sharpness = float32(1 / (math.Cos(core*half) - math.Cos(half)))
	l.flare = float32(math.Tan(half))
	l.behind = min(lensRadius/l.flare, 1.5)
	l.apex = l.apex.along(l.axis, -l.behind)
	return l
}

// touches reports whether it may light any of a sphere.
func (l *light) touches(middle vec, radius float32) bool {
	out := middle.sub(l.apex)
	squared := out.dot(out)
	if gap := root(squared) - radius; gap > 0 && gap*gap*l.perReach > 1 {
		return false
	}
	ahead := out.dot(l.axis)
	aside := root(max(squared-ahead*ahead, 0))
	return l.source.bulb() || (aside-ahead*l.flare)*l.rim < radius
}

// spheres yields some that hold all of its light above a floor.
func (l *light) spheres(floor float32, yield func(middle vec, radius float32)) {
	const shortest = 0.5 // m
	reach := float32(l.source.reach())
	if l.source.bulb() {
		yield(l.apex, reach)
		return
	}
	for start := l.behind; start < reach; {
		length := max(shortest, start*min(l.flare, 0.5))
		wide := (start + length) * l.flare
		middle, radius := l.apex.along(l.axis, start+length/2), root(wide*wide+length*length/4)
		if middle.z+radius > floor {
			yield(middle, min(radius, 2*reach))
		}
		start += length
	}
}
