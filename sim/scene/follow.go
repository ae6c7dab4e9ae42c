package scene

import "gonum.org/v1/gonum/spatial/r3"

// Follow returns the transform that takes the points of a triangle that [Instant.Draw] found to where they are when
// its body is placed otherwise. A limb is followed from one pose to another.
func (s *Surface) Follow(to *Placed) Transform {
	from := s.Body
	reposed := from.Pose != nil && from.Mesh != to.Mesh && len(from.Mesh.triangles) == len(to.Mesh.triangles)
	if !reposed {
		return to.Place.After(from.inverse)
	}
	frame := s.frame()
	moved := Surface{Body: to, triangle: s.triangle}
	return moved.frame().After(frame.inverse())
}

// frame has the triangle's first corner as its origin, and two of its edges as axes.
func (s *Surface) frame() Transform {
	a, b, c := s.Corners()
	ab, ac := r3.Sub(b, a), r3.Sub(c, a)
	return Transform{X: ab, Y: ac, Z: towards(r3.Vec{}, r3.Cross(ab, ac)), Origin: a}
}
