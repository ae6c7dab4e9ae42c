package airsim

import (
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/scene"
)

// restage replaces the scene by one that is made off the world's lock, and reports whether that is another.
func (s *server) restage(remake func(all inventory) *scene.Scene) bool {
	s.editing.Lock()
	defer s.editing.Unlock()
	all := s.inventory()
	next := remake(all)
	if next != all.Scene {
		s.world(func(w *sim.World) { w.SetScene(next) })
	}
	return next != all.Scene
}

// editScene replaces the scene, if a function says that it has changed the bodies.
func (s *server) editScene(edit func(all inventory, bodies *[]scene.Body) (changed bool)) (changed bool, err error) {
	changed = s.restage(func(all inventory) *scene.Scene {
		bodies := slices.Clone(all.Scene.Bodies)
		if !edit(all, &bodies) {
			return all.Scene
		}
		for i := range bodies {
			if err = checkBody(&bodies[i]); err != nil {
				return all.Scene
			}
		}
		return all.Scene.Holding(bodies)
	})
	return changed, err
}

// restyled returns a scene with a change to each body and piece of scenery that is chosen. If none is, it is the same.
func restyled(was *scene.Scene, chosen func(scene.Body) bool, change func(*scene.Body)) *scene.Scene {
	changed := func(bodies []scene.Body) []scene.Body {
		bodies = slices.Clone(bodies)
		for i := range bodies {
			if chosen(bodies[i]) {
				change(&bodies[i])
			}
		}
		return bodies
	}
	next := was
	if slices.ContainsFunc(was.Bodies, chosen) {
		next = next.Holding(changed(was.Bodies))
	}
	if slices.ContainsFunc(was.Scenery, chosen) {
		next = next.WithScenery(changed(was.Scenery))
	}
	return next
}

// resurrounded returns a scene with a change to its surroundings.
func resurrounded(was *scene.Scene, change func(*scene.Surroundings)) *scene.Scene {
	around := was.Surroundings()
	change(&around)
	return was.In(around)
}
