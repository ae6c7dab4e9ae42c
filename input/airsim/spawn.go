package airsim

import (
	"fmt"
	"slices"
	"strconv"

	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

const (
	maxSpawned    = 200000 // bodies in all
	maxObjectName = 256    // bytes
)

// nameIndex holds the names that are in use, so that a spawn need not search for them.
type nameIndex struct {
	scene    *scene.Scene
	vehicles []string
	numbers  map[string]int // for each name, the last number that was tried after it
}

func newNameIndex(current *scene.Scene, vehicles []string) nameIndex {
	x := nameIndex{current, vehicles, map[string]int{scene.FloorName: 0}}
	for i := range current.Bodies {
		x.numbers[current.Bodies[i].Name] = 0
	}
	for i := range current.Scenery {
		x.numbers[current.Scenery[i].Name] = 0
	}
	for _, name := range vehicles {
		x.numbers[name] = 0
	}
	return x
}

func (x nameIndex) has(name string) bool {
	_, found := x.numbers[name]
	return found
}

// claim takes a name, with the lowest number after it that makes it new.
func (x nameIndex) claim(stem string) string {
	name := stem
	for x.has(name) {
		x.numbers[stem]++
		name = stem + strconv.Itoa(x.numbers[stem])
	}
	x.numbers[name] = 0
	return name
}

// addBody puts a body in the scene, and returns the name that it got.
func (s *server) addBody(b scene.Body) (string, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	var now *sensor.Moment
	s.world(func(w *sim.World) { now = s.moment(w) })
	if len(now.Scene.Bodies) >= maxSpawned {
		return "", fmt.Errorf("the scene has reached the limit of %d bodies", maxSpawned)
	}
	vehicles := make([]string, len(now.Drones))
	for i := range vehicles {
		vehicles[i] = now.Drones[i].Name
	}
	if s.names.scene != now.Scene || !slices.Equal(s.names.vehicles, vehicles) {
		s.names = newNameIndex(now.Scene, vehicles)
	}
	b.Name = s.names.claim(b.Name)
	b.ID = len(s.names.scene.Bodies) + 1
	s.names.scene = s.names.scene.With(b)
	s.world(func(w *sim.World) { w.SetScene(s.names.scene) })
	return b.Name, nil
}
