package scene

const (
	firstScenery   = -2        // the index of the first piece of scenery, since -1 is a side of the stage
	firstSceneryID = 1_000_000 // past those of every body and vehicle
)

// dressing is the scenery of a scene, in its place.
type dressing struct {
	still  group
	moving []Placed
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
	next.dressing = dressing{}
	next.placeScenery()
	return &next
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
