package session

import (
	"drone-sim/input/mavlink"
	"drone-sim/sim/sensor"
)

// serveAutopilots takes their ports, by drone.
func (s *Session) serveAutopilots(ports map[int]*mavlink.Port) {
	first := s.live.show
	if len(ports) > 0 && first.Origin.Field == (sensor.Field{}) {
		s.Notices.Log("PX4 expects the true magnetic field, and gets a dipole's. Give the show an [origin.field].")
	}
	for drone, port := range ports {
		var whose string
		if len(ports) > 1 {
			whose = first.Fleet.Badge(drone).Name + ": "
		}
		report := func(status string) { s.reportAutopilot(whose + status) }
		link := &mavlink.Link{Runner: s.world, Drone: drone, Origin: first.Origin, Status: report}
		s.workers.Go(func() { link.Serve(s.ctx, port) })
	}
}

// reportAutopilot is called from a link's goroutine.
func (s *Session) reportAutopilot(status string) {
	s.Lock()
	defer s.Unlock()
	s.Remote.AutopilotStatus = status
	s.Notices.Notify("PX4: %s.", status)
}
