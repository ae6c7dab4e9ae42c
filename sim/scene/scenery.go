package scene

import "slices"

const (
	firstScenery   = -2        // the index of the first piece of scenery, since -1 is a side of the stage
	firstSceneryID = 1_000_000 // past those of every body and vehicle
)

// dressing is the scenery of a scene, in its place.
type dressing struct {
	still  group
	moving []Placed

	headlamps []Headlamp
}

// dress gives a new scene those of some bodies that are scenery, and numbers them.
func (s *Scene) dress(bodies []Body) {
	for _, b := range bodies {
		if b.Scenery {
			b.ID = firstSceneryID + len(s.Scenery)
			s.Scenery = append(s.Scenery, b)
		}
	}
	s.placeScenery()
}

// WithScenery returns the scene with other scenery, which keeps its IDs. The slice must not change afterwards.
func (s *Scene) WithScenery(scenery []Body) *Scene {
	next := *s
	next.Scenery = scenery
	next.dressing = dressing{headlamps: s.dressing.headlamps}
	next.placeScenery()
	return &next
}

// WithMoreScenery returns the scene with some more scenery, which it numbers after the rest.
func (s *Scene) WithMoreScenery(more []Body) *Scene {
	id := firstSceneryID + len(s.Scenery)
	for i := range s.Scenery { // some may have been taken away
		id = max(id, s.Scenery[i].ID+1)
	}
	scenery := slices.Concat(s.Scenery, more)
	for i := range more {
		scenery[len(s.Scenery)+i].ID = id + i
	}
	return s.WithScenery(scenery)
}

func (s *Scene) placeScenery() {
	var still []Placed
	for i := range s.Scenery {
		p := place(&s.Scenery[i], firstScenery-i, 0)
		if p.Motion == nil && p.Pose == nil {
			still = append(still, p)
		} else {
			s.dressing.moving = append(s.dressing.moving, p)
		}
	}
	s.dressing.still = newGroup(still)
}
