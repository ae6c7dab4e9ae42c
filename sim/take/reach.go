package take

import (
	"context"

	"gonum.org/v1/gonum/spatial/r3"
)

// Reach returns the smallest box that holds every position of the take, or those so far if the context ends.
func (t *Take) Reach(ctx context.Context) r3.Box {
	first := t.Cursors()[0].At(0).Position
	box := r3.Box{Min: first, Max: first}
	for drone := 0; drone < len(t.tracks) && ctx.Err() == nil; drone++ {
		for s := range t.samples(drone) {
			p := s.Position
			box.Min = r3.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y), Z: min(box.Min.Z, p.Z)}
			box.Max = r3.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y), Z: max(box.Max.Z, p.Z)}
		}
	}
	return box
}
