package session

import (
	"slices"

	"drone-sim/sim"
	"drone-sim/ui/internal/app/show"
)

// guests are the drones that fly beside the show's own, and the scene that a script has loaded. They are never
// saved or undone.
type guests struct {
	forTakes int // the size of fleet that the takes need
	added    []addedDrone
	level    level
}

// addedDrone is one that a script asked for.
type addedDrone struct {
	index int
	sim.Member
}

// join returns a show with the guests in its fleet: the show itself, if there are none.
func (g guests) join(document *show.Show) *show.Show {
	if g.forTakes <= document.Fleet.Count && len(g.added) == 0 && g.level.base == nil {
		return document
	}
	joined := *document
	joined.Fleet.Drones = slices.Clone(joined.Fleet.Drones)
	joined.Fleet.Count = max(joined.Fleet.Count, g.forTakes)
	for _, drone := range g.added {
		joined.PutDrone(drone.index, drone.Member)
	}
	g.level.furnish(&joined)
	return &joined
}

// invite changes the guests, unless the lock keeps the fleet at its size.
func (s *Session) invite(g guests) error {
	document := s.Document.Show()
	if g.join(document).Fleet.Count == s.live.show.Fleet.Count {
		s.live.guests = g
		return nil
	}
	if document.Lock {
		return show.ErrLocked
	}
	return s.update(document, g)
}

// fitFleet has drones fly for as long as a take needs them.
func (s *Session) fitFleet(needed int) {
	g := s.live.guests
	g.forTakes = needed
	if err := s.invite(g); err != nil && needed > s.live.show.Fleet.Count {
		s.Notices.Warn("Only %d of a take's %d drones will play: %v.", s.live.show.Fleet.Count, needed, err)
	}
}

// addDrone adds one to the end of the fleet.
func (s *Session) addDrone(m sim.Member) error {
	g := s.live.guests
	m.Home = lifted(m.Home, -g.level.lift) // which it has had already
	g.added = append(slices.Clip(g.added), addedDrone{s.live.show.Fleet.Count, m})
	return s.invite(g)
}
