package session

import (
	"slices"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

// Selected returns the index of the drone that is flown.
func (s *Session) Selected() int { return min(s.selected, len(s.Snapshot.Drones)-1) }

// Drone returns the drone that is flown, as of the last Tick.
func (s *Session) Drone() *sim.DroneState { return &s.Snapshot.Drones[s.Selected()] }

// Select chooses the drone to fly, and leaves the last one hovering. The index wraps round.
func (s *Session) Select(index int) {
	s.steer(func(d *sim.Drone) { d.Hover() })
	s.selected = index % s.show.Fleet.Count
}

// Setpoint returns the values that fly the chosen drone, if any do.
func (s *Session) Setpoint() (values []float64) {
	s.steer(func(d *sim.Drone) { values = d.Setpoint() })
	return values
}

// steer calls f with the drone that is flown.
func (s *Session) steer(f func(*sim.Drone)) {
	s.world.Do(func(w *sim.World) { f(w.Drone(s.selected)) })
}

// steerAll calls f with every drone, or with the first of a formation, which takes the others along.
func (s *Session) steerAll(f func(*sim.Drone)) {
	s.world.Do(func(w *sim.World) {
		f(w.Drone(0))
		for i := 1; i < w.Count() && s.show.Fleet.Formation == sim.FormationNone; i++ {
			f(w.Drone(i))
		}
	})
}

// flyCrew gives each further pad the drone that many places after the chosen one.
func (s *Session) flyCrew(crew []input.Seat) {
	s.world.Do(func(w *sim.World) {
		for _, seat := range crew {
			d := w.Drone((s.selected + seat.Number) % w.Count())
			d.Steer(seat.Sticks)
			if seat.Sticks != (sim.Sticks{}) && !s.show.Lock {
				d.Release()
			}
			if seat.Stop {
				d.Stop()
			} else if seat.Home {
				s.sendHome(d)
			}
		}
	})
}

func (s *Session) sendHome(d *sim.Drone) {
	if s.show.Lock {
		home := d.Home()
		if s.show.Fleet.Formation != sim.FormationNone {
			home = s.show.HomePlace()
		}
		d.Glide(home, s.show.Glide)
	} else {
		d.Reset()
	}
}

// stop halts the drone. If a take flies it, the take pauses too, unless timecode or a recording drives that.
func (s *Session) stop() {
	s.adoptZoom()
	s.deck(func(w *sim.World, p *player) {
		if w.Drone(s.selected).Replayed() && !p.Chasing && !p.busy {
			p.Pause()
		}
		w.Drone(s.selected).Stop()
	})
	s.lens = lensMove{}
}

// takeOver lets the pilot fly on from where a take has the drone.
func (s *Session) takeOver() {
	if s.Drone().Replayed {
		s.adoptZoom()
		s.steer((*sim.Drone).Release)
		s.Confirm("You have %s", s.Drone().Name)
	}
}

// grabbed reports whether moving the sticks takes the drone from a take.
func (s *Session) grabbed(sticks sim.Sticks) bool {
	reflying := s.recording != nil && s.recording.dub == Refly
	if sticks == (sim.Sticks{}) {
		s.centred = true
	} else if !s.Drone().Replayed {
		s.centred = false // sticks that are still held when a take begins do not count
	}
	return sticks != (sim.Sticks{}) && s.centred && s.Drone().Replayed && !reflying
}

// adoptZoom makes a take's field of view the live one, so that it does not move when the take lets go.
func (s *Session) adoptZoom() {
	if d, span := s.Drone(), sim.SettingLimits().FOV; d.Replayed {
		s.Adjust(func(n *show.Show) {
			n.Camera.FOV = geom.Clamp(geom.Round(geom.Degrees(d.Camera.FOV), 2), span.Min, span.Max)
		})
	}
}

// dropWaypoint adds the present shot to the path. Its time is the playhead's, if that is after the last one's.
func (s *Session) dropWaypoint() {
	const usualGap = 3 // s
	here, route := s.Here(), s.show.Path
	next := take.Waypoint{Place: here.Place, FOV: here.FOV, Tilt: here.Tilt, Time: geom.Round(s.Playback.Time, 2)}
	if count := len(route.Waypoints); count > 0 && next.Time < route.Waypoints[count-1].Time+0.1 {
		next.Time = route.Waypoints[count-1].Time + usualGap
	}
	route.Timed = route.Timed || len(route.Waypoints) == 0 && s.Playback.Music != nil && s.Playback.Playing
	route.Waypoints = append(slices.Clone(route.Waypoints), next)
	if err := s.Edit(func(n *show.Show) { n.Path = route }); err != nil {
		s.Warn("%v", err)
		return
	}
	s.Confirm("Waypoint %d", len(route.Waypoints))
}
