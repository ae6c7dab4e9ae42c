package airsim

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/sim"
)

// impact is a contact that counts as a collision. Its zero value is none.
type impact struct {
	sim.Contact
	at   r3.Vec // where the vehicle was
	read bool
}

// watchContacts keeps each vehicle's latest impact, which its standing on something afterward must not hide.
func (s *server) watchContacts(w *sim.World) {
	const (
		gentle = 0.1 // m/s
		upward = 0.9 // cosine
	)
	w.OnContact(func(drone int, c sim.Contact) {
		standing := c.Speed < gentle && c.Normal.Z > upward
		if !standing && drone < len(s.agents) && s.agents[drone].hit.Contact != c {
			s.agents[drone].hit = impact{Contact: c, at: w.Drone(drone).Situation().Position}
		}
	})
}

func (v visit) collision() collision {
	hit := v.hit
	if hit.Count == 0 {
		return collision{ID: -1}
	}
	local := func(p r3.Vec) vector { return vector(ned.World(r3.Sub(p, v.start))) }
	return collision{
		HasCollided: !hit.read, Time: stamp(hit.Time), Object: hit.Object, ID: hit.Index,
		Depth: hit.Depth, Normal: vector(ned.World(hit.Normal)), Point: local(hit.Point), Position: local(hit.at),
	}
}

func (v visit) readCollision() collision {
	latest := v.collision()
	v.hit.read = true
	return latest
}
