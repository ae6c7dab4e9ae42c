package scene

import "gonum.org/v1/gonum/spatial/r3"

// Headlamp is a light that a vehicle carries. It has no body.
type Headlamp struct {
	Name    string
	Vehicle string
	Offset  r3.Vec // m in the vehicle's frame, which its axis is in too
	Colour  Colour
	Light
}

// Headlamps returns the lights of the vehicles in it. The slice must not be changed.
func (s *Scene) Headlamps() []Headlamp { return s.dressing.headlamps }

// WithHeadlamps returns the scene with other lights on its vehicles. The slice must not change afterwards.
func (s *Scene) WithHeadlamps(headlamps []Headlamp) *Scene {
	next := *s
	next.dressing.headlamps = headlamps
	return &next
}
