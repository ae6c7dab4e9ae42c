package session

import (
	"sync"

	"drone-sim/sim"
	"drone-sim/sim/scene"
)

// Mirror is the state of a session whose drones fly in another world.
type Mirror struct {
	Chase bool   // the first view follows the drone, which a view of the whole stage would lose
	Drawn func() // is called at each frame of the window

	mu    sync.Mutex
	other sim.Snapshot
}

// Reflect shows the drones of another world, among some bodies. It does not need the session's lock.
func (s *Session) Reflect(other *sim.World, bodies *scene.Scene) {
	s.world.Do(func(w *sim.World) {
		for i := range min(other.Count(), w.Count()) {
			w.Drone(i).Replay("", other.Drone(i).Pose())
		}
		if w.Scene() != bodies {
			w.SetScene(bodies)
		}
	})
	s.Mirror.mu.Lock()
	defer s.Mirror.mu.Unlock()
	other.Snapshot(&s.Mirror.other)
}

// addEngines gives a snapshot the rotors and the fuel of the other world, since a pose has neither.
func (m *Mirror) addEngines(into *sim.Snapshot) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range min(len(into.Drones), len(m.other.Drones)) {
		d := &into.Drones[i]
		d.Rotors = append(d.Rotors[:0], m.other.Drones[i].Rotors...)
		d.Fuel = m.other.Drones[i].Fuel
	}
}
