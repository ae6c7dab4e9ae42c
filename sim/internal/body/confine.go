package body

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Within is the library's Contains without its test for an empty box, which a step has no time for.
func Within(p r3.Vec, box *r3.Box) bool {
	return box.Min.X <= p.X && p.X <= box.Max.X && box.Min.Y <= p.Y && p.Y <= box.Max.Y && box.Min.Z <= p.Z && p.Z <= box.Max.Z
}

// Confine keeps the origin inside box. A face stops the motion into it and lets the rest slide. It
// returns the speed that was stopped, in m/s.
func (s *State) Confine(box *r3.Box) float64 {
	p := s.Position
	s.Position = geom.Inside(p, *box)
	push := r3.Sub(s.Position, p)
	stopped := r3.Vec{X: into(s.Velocity.X, push.X), Y: into(s.Velocity.Y, push.Y), Z: into(s.Velocity.Z, push.Z)}
	s.Velocity = r3.Sub(s.Velocity, stopped)
	return geom.Length(stopped)
}

// into returns speed if it runs against a wall's push, and otherwise 0.
func into(speed, push float64) float64 {
	if speed*push < 0 {
		return speed
	}
	return 0
}
