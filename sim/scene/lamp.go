package scene

import (
	"cmp"
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// lampMaterials are those of a housing, and of a lens.
var lampMaterials = []Material{{Colour: Colour{44, 44, 48}, Gloss: 0.5}, {Tinted: true, Glow: 8}}

const (
	housingPart = iota
	lensPart
)

// lampHead is of size 1. Its lens is at the origin, and faces -Z.
var lampHead = sync.OnceValue(func() *Mesh {
	var s sculptor
	s.material = lensPart
	s.lathe(Scaling(1), 12, profile{{0, 0}, {0.36, 0.01}})
	s.material = housingPart
	s.lathe(Scaling(1), 12, profile{{0.36, 0.01}, {0.5, 0.5}, {0.44, 1.1}, {0, 1.2}})
	return s.mesh()
})

// lampShade is the head of a light with a wide beam.
var lampShade = sync.OnceValue(func() *Mesh {
	var s sculptor
	s.material = lensPart
	s.lathe(Scaling(1), 10, profile{{0, -0.1}, {0.5, 0}})
	s.material = housingPart
	s.lathe(Scaling(1), 10, profile{{0.5, 0}, {0.3, 0.35}, {0, 0.55}})
	return s.mesh()
})

// bulb glows all over.
var bulb = sync.OnceValue(func() *Mesh {
	s := sculptor{material: lensPart}
	s.ball(Scaling(0.5), 8, 5)
	return s.mesh()
})

// Bulb returns scenery that is a glowing ball of size 1 in its own frame, and gives off a light.
func Bulb(name string, place Transform, colour Colour, light Light) Body {
	return Body{
		Name: name, Mesh: bulb(), Place: place, Colour: colour, Materials: lampMaterials, Light: &light, Scenery: true,
	}
}

// light adds a head that turns about its position. One that sweeps draws a figure of eight round its aim.
func (w *workshop) light(o *Object, parent, frame Transform) {
	const (
		usualAngle = 20   // °
		floodAngle = 90   // °, from which it is a lamp with a shade
		lag        = 0.25 // rad for each metre from the centre line, so that a row of lights makes a wave
	)
	angle := cmp.Or(o.Angle, usualAngle)
	size := o.size()
	mesh := lampHead()
	lens := r3.Vec{Z: -0.6 * size.Z}
	switch {
	case angle >= 180:
		mesh = bulb()
		lens = r3.Vec{}
	case angle >= floodAngle:
		mesh = lampShade()
		lens = r3.Vec{}
	}
	rest := frame.Attitude()
	if o.Aim != nil {
		rest = shiningAlong(r3.Sub(parent.Point(o.Aim.Vec()), frame.Origin))
	}
	turned := func(by geom.Rotation) Transform {
		attitude := rest.Mul(by)
		return Placing(r3.Add(frame.Origin, attitude.Apply(lens)), attitude, size)
	}
	b := w.add(o, "", mesh, turned(geom.Identity()))
	b.Materials = lampMaterials
	b.Light = &Light{Intensity: cmp.Or(o.Intensity, 1), Angle: geom.Radians(angle)}
	if o.Sweep == 0 {
		return
	}
	// The two sides of the stage mirror each other.
	sideways := rest.Undo(r3.Vec{X: math.Copysign(1, frame.Origin.X)})
	across := math.Atan2(sideways.Y, sideways.X)
	sweep := geom.Radians(o.Sweep)
	mirror := math.Copysign(1, frame.Origin.X)
	speed := cmp.Or(o.Speed, 0.5)
	b.Motion = func(seconds float64) Transform {
		phase := speed*seconds + lag*math.Abs(frame.Origin.X)
		swing := r3.Vec{X: 0.3 * mirror * sweep * math.Sin(2*phase), Y: -sweep * math.Sin(phase)}
		return turned(geom.FromVector(yawed(across).Apply(swing)))
	}
	b.Place = b.Motion(0)
}

// shiningAlong returns an attitude whose -Z has a direction.
func shiningAlong(direction r3.Vec) geom.Rotation {
	return geom.Facing(direction).Mul(geom.FromEuler(0, -math.Pi/2, 0))
}
