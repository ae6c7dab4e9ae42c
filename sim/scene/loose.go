package scene

import "slices"

// Loose marks a body that falls and can be pushed. A world moves it on from its place. It knows the body from one
// scene to the next by this pointer, so a body with a new one starts again. One with a new scale stops where it is.
//
// A loose [Sphere], [Cylinder] or [Cone] collides as that, and any other mesh as the box round it. Its place must
// neither shear nor mirror it, nor stretch a sphere.
type Loose struct {
	Density float64 // kg/m³
}

// Moved returns the scene with a motion for each of its loose bodies, which holds near a time. Its queries find
// loose bodies only then, as they do in a snapshot. With no motions they find none.
func (s *Scene) Moved(seconds float64, motions []func(seconds float64) Transform) *Scene {
	if len(motions) == 0 && len(s.moved.bodies) == 0 {
		return s
	}
	bodies := make([]Body, len(motions))
	placed := make([]Placed, len(motions))
	for i, motion := range motions {
		bodies[i] = *s.Loose[i].Body
		bodies[i].Place = motion(seconds)
		bodies[i].Motion = motion
		placed[i] = place(&bodies[i], s.Loose[i].Index, seconds)
	}
	next := *s
	next.moved = newGroup(placed)
	return &next
}

// Present returns its bodies, with each loose one where it has moved to. They are only for reading.
func (s *Scene) Present() []Body {
	if len(s.moved.bodies) == 0 {
		return s.Bodies
	}
	bodies := slices.Clone(s.Bodies)
	for _, p := range s.moved.bodies {
		bodies[p.Index-1] = *p.Body
	}
	return bodies
}
