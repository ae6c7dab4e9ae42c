package airsim

import (
	"slices"
	"sync"

	"drone-sim/sim/scene"
)

// neutralScene keeps what the Lighting image shows: the scene with one grey on all that gives no light.
type neutralScene struct {
	mutex          sync.Mutex
	original, grey *scene.Scene
	pictures       shelf // apart from the others, since each keeps the shadows of one scene
}

var neutralGrey = scene.Colour{150, 150, 150}

func (n *neutralScene) sceneOf(s *scene.Scene) *scene.Scene {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if s != n.original && s != n.grey {
		surroundings := s.Surroundings()
		surroundings.Floor = scene.Material{Colour: neutralGrey}
		n.original = s
		n.grey = s.Holding(inGrey(s.Present())).WithScenery(inGrey(s.Scenery)).In(surroundings)
	}
	return n.grey
}

func inGrey(bodies []scene.Body) []scene.Body {
	glows := func(m scene.Material) bool { return m.Glow > 0 }
	bodies = slices.Clone(bodies)
	for i := range bodies {
		b := &bodies[i]
		if b.Loose != nil { // no world moves it in this scene, so it stands where it is
			b.Loose, b.Motion = nil, nil
		}
		if b.Light == nil && !slices.ContainsFunc(b.Materials, glows) {
			b.Colour, b.Materials = neutralGrey, nil
		}
	}
	return bodies
}
