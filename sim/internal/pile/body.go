package pile

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
)

// Form is the shape of a loose body.
type Form int

// The forms. A cylinder and a cone stand upright.
const (
	Box Form = iota
	Ball
	Cylinder
	Cone
)

// twist is a velocity and a spin, both in the world frame.
type twist struct{ linear, angular r3.Vec }

// Body is a loose body, or a vehicle that visits them for a step.
type Body struct {
	centre   r3.Vec // of its mass, in the world
	attitude geom.Rotation
	motion   twist
	shove    twist // takes it out of others during one step, and gives it no speed
	mass     body.Mass

	own, placed []solid // from its centre in its own frame, and in the world
	reach       float64 // m from its centre to its furthest point
	grain       float64 // m within which two touches count as one
	margin      float64 // m that any point of it may move in this step
	calm        float64 // s for which it and its neighbours have hardly moved
	stirred     bool    // it has moved in the last step
}

// NewBody returns a body at rest that fills a box in its own frame. The density is in kg/m³.
func NewBody(form Form, box r3.Box, density float64, position r3.Vec, attitude geom.Rotation) *Body {
	const roundSides = 12
	size := box.Size()
	shape := [...]struct {
		sides  int
		volume float64 // as a share of the box's
		sink   float64 // of its centre below the middle, as a share of its height
		spread r3.Vec  // the mean square of its mass's distance along each axis, at size 1
	}{
		Box:      {4, 1, 0, r3.Vec{X: 1.0 / 12, Y: 1.0 / 12, Z: 1.0 / 12}},
		Ball:     {0, math.Pi / 6, 0, r3.Vec{X: 1.0 / 20, Y: 1.0 / 20, Z: 1.0 / 20}},
		Cylinder: {roundSides, math.Pi / 4, 0, r3.Vec{X: 1.0 / 16, Y: 1.0 / 16, Z: 1.0 / 12}},
		Cone:     {roundSides, math.Pi / 12, 0.25, r3.Vec{X: 3.0 / 80, Y: 3.0 / 80, Z: 3.0 / 80}},
	}[form]
	kg := density * shape.volume * size.X * size.Y * size.Z
	x := kg * shape.spread.X * size.X * size.X
	y := kg * shape.spread.Y * size.Y * size.Y
	z := kg * shape.spread.Z * size.Z * size.Z
	middle := r3.Vec{Z: shape.sink * size.Z}
	centre := r3.Sub(box.Center(), middle)
	lump := body.Lump{Kg: kg, Position: geom.XYZOf(centre), Inertia: geom.XYZ{y + z, x + z, x + y}}

	b := &Body{mass: body.MassOf(lump), placed: make([]solid, 1), stirred: true}
	b.setState(&body.State{Position: position, Attitude: attitude})
	if form == Ball {
		b.reach = size.Z / 2
		b.grain = b.reach / 2
		b.own = []solid{{radius: b.reach}}
	} else {
		b.grain = min(size.X, size.Y, size.Z) / 10
		b.own = []solid{column(middle, size, shape.sides, form == Cone)}
		for _, corner := range b.own[0].corners {
			b.reach = max(b.reach, geom.Length(corner))
		}
	}
	b.place()
	return b
}

// State returns that of its origin.
func (b *Body) State() body.State {
	arm := b.attitude.Apply(b.mass.Centre)
	return body.State{
		Position: r3.Sub(b.centre, arm), Velocity: r3.Sub(b.motion.linear, r3.Cross(b.motion.angular, arm)),
		Attitude: b.attitude, Spin: b.attitude.Undo(b.motion.angular),
	}
}

func (b *Body) setState(s *body.State) {
	arm := s.Attitude.Apply(b.mass.Centre)
	b.centre = r3.Add(s.Position, arm)
	b.attitude = s.Attitude
	b.motion.angular = s.Attitude.Apply(s.Spin)
	b.motion.linear = r3.Add(s.Velocity, r3.Cross(b.motion.angular, arm))
}

// place brings its solids to where it is.
func (b *Body) place() {
	for i := range b.own {
		b.placed[i].setPlaced(&b.own[i], b.centre, b.attitude)
	}
}

// spun returns the spin that an angular impulse gives it. Both are in the world frame.
func (b *Body) spun(impulse r3.Vec) r3.Vec {
	return b.attitude.Apply(b.mass.Spun(b.attitude.Undo(impulse)))
}

// speed returns the most that any of its points has, at a twist.
func (b *Body) speed(t twist) float64 { return geom.Length(t.linear) + geom.Length(t.angular)*b.reach }

// advance moves it at a twist for some seconds.
func (b *Body) advance(t twist, dt float64) {
	b.centre = geom.Along(b.centre, t.linear, dt)
	b.attitude = b.attitude.Turned(b.attitude.Undo(r3.Scale(dt, t.angular)))
}

// near reports whether it may touch a ball in this step.
func (b *Body) near(centre r3.Vec, radius float64) bool {
	apart := b.reach + b.margin + radius
	return r3.Norm2(r3.Sub(b.centre, centre)) < apart*apart
}

func (b *Body) asleep() bool { return b.calm >= sleepAfter }
