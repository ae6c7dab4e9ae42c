package session

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
)

// Speeds of the lens controls, in degrees a second.
const (
	zoomSpeed = 40
	tiltSpeed = 40
)

// Gears are the speed multipliers that the gear buttons step through.
var Gears = []float64{0.25, 0.5, 1, 2, 4}

// Fly carries out a command that covers some seconds. It ignores the actions that are the window's.
func (s *Session) Fly(c input.Command, seconds float64) {
	for _, notice := range c.Notices {
		s.post(Notice{Text: notice, Warning: c.Lost}, noticeLife)
	}
	if grabbed := s.grabbed(c.Sticks); grabbed && !s.show.Lock {
		s.takeOver()
	} else if grabbed {
		s.Confirm("The show is locked: press O or the left stick to take over")
	}
	s.steer(func(d *sim.Drone) {
		if c.Lost {
			d.Hover()
		}
		d.Steer(c.Sticks)
	})
	s.flyCrew(c.Crew)
	s.moveLens(c, seconds)
	for _, action := range c.Actions {
		s.Act(action)
	}
}

// Act does what a key or a button asks, if it is about the flight.
func (s *Session) Act(action input.Action) {
	switch action {
	case input.Stop:
		s.stop()
	case input.Home:
		s.steer(s.sendHome)
	case input.NextMode:
		s.Adjust(func(n *show.Show) { n.UseMode(After(sim.Modes(), n.Flight.Mode)) })
		s.Confirm("Mode: %s", s.show.Flight.Mode)
	case input.GearDown:
		s.shift(-1)
	case input.GearUp:
		s.shift(1)
	case input.NextMount:
		s.Adjust(func(n *show.Show) { n.Camera.Mount = After(sim.Mounts(), n.Camera.Mount) })
		s.Confirm("Camera mount: %s", s.show.Camera.Mount)
	case input.ToggleLook:
		s.Adjust(func(n *show.Show) { n.Camera.Look = !n.Camera.Look })
		if s.show.Camera.Look {
			s.Confirm("Look-at: on")
		} else {
			s.Confirm("Look-at: off")
		}
	case input.SetLookAt:
		s.Adjust(func(n *show.Show) {
			n.Camera.Look = true
			n.Camera.LookAt = s.ahead()
		})
		s.Confirm("Looking at %s m", text.Triple(s.show.Camera.LookAt, 1))
	case input.StorePosition:
		s.storePosition()
	case input.PreviousPosition:
		s.Recall(max(s.position, 0) - 1)
	case input.NextPosition:
		s.Recall(s.position + 1)
	case input.Record:
		s.toggleRecording()
	case input.PlayPause:
		s.playPause()
	case input.TakeOver:
		s.takeOver()
	case input.DropWaypoint:
		s.dropWaypoint()
	case input.NextDrone:
		s.Select(s.selected + 1)
		s.Confirm("Flying %s", s.Drone().Name)
	case input.NextFormation:
		s.Adjust(func(n *show.Show) { n.Fleet.Formation = After(sim.Formations(), n.Fleet.Formation) })
		s.Confirm("Formation: %s", s.show.Fleet.Formation)
	default:
	}
}

// After returns the choice that follows one, and the first after the last.
func After[T comparable](choices []T, current T) T {
	return choices[(slices.Index(choices, current)+1)%len(choices)]
}

// Adjust is [Session.Edit] for a key or a button: its error becomes a notice.
func (s *Session) Adjust(edit func(*show.Show)) {
	if err := s.Edit(edit); err != nil {
		s.Warn("%v", err)
	}
}

func (s *Session) shift(by int) {
	gear, exact := slices.BinarySearch(Gears, s.show.Flight.Gear)
	if exact || by < 0 {
		gear += by
	}
	s.Adjust(func(n *show.Show) { n.Flight.Gear = Gears[min(max(gear, 0), len(Gears)-1)] })
	s.Confirm("Gear ×%s", setting.Format(s.show.Flight.Gear))
}

// ahead returns the point in the middle of the picture: on the floor, or a quarter of the stage away.
func (s *Session) ahead() geom.XYZ {
	camera, stage := s.Drone().Camera, s.Snapshot.Bounds
	along, distance := camera.Attitude.Apply(r3.Vec{X: 1}), geom.Length(geom.Flat(stage.Size()))/4
	if along.Z < 0 {
		if floor := (stage.Min.Z - camera.Position.Z) / along.Z; floor < 4*distance {
			distance = floor
		}
	}
	return geom.XYZOf(geom.Inside(geom.Along(camera.Position, along, distance), stage)).Round(3)
}

// here returns the present shot.
func (s *Session) here() show.Position {
	d := s.Drone()
	place := sim.Place{Position: geom.XYZOf(d.Position), Heading: geom.Degrees(d.Heading)}
	return show.Position{Place: place, FOV: s.show.Camera.FOV, Tilt: s.show.Camera.Tilt}
}

// Here returns the present shot, rounded as it should read in a file.
func (s *Session) Here() show.Position {
	p := s.here()
	p.Position, p.Heading = p.Position.Round(3), geom.Round(p.Heading, 2)
	return p
}

func (s *Session) storePosition() {
	p := s.Here()
	namesake := func(q show.Position) bool { return q.Name == p.Name }
	for number := 1; p.Name == "" || slices.ContainsFunc(s.show.Positions, namesake); number++ {
		p.Name = fmt.Sprint("Position ", number)
	}
	if err := s.Edit(func(n *show.Show) { n.Positions = append(n.Positions, p) }); err != nil {
		s.Warn("%v", err)
		return
	}
	s.position = len(s.show.Positions) - 1
	s.Confirm("Stored %s", p.Name)
}

// Recall glides to a stored position. The index wraps round at both ends.
func (s *Session) Recall(index int) {
	count := len(s.show.Positions)
	if count == 0 {
		s.Confirm("No position is stored yet")
		return
	}
	s.position = (index + count) % count
	to, seconds := s.show.Positions[s.position], 0.0
	s.steer(func(d *sim.Drone) { seconds = d.Glide(to.Place, s.show.Glide) })
	s.lens = lensMove{from: s.here(), to: to, seconds: seconds}
	s.Confirm("Gliding to %s in %.1f s", to.Name, seconds)
}

// lensMove takes zoom and tilt along with a glide. Its zero value is no move.
type lensMove struct {
	from, to         show.Position
	elapsed, seconds float64
}

func (s *Session) moveLens(c input.Command, seconds float64) {
	camera, limits, move := s.show.Camera, sim.SettingLimits(), &s.lens
	const settling = 0.2 // s at either end of a glide in which the snapshot may not show it
	takenOver := !s.Drone().Gliding && settling < move.elapsed && move.elapsed < move.seconds-settling
	switch {
	case c.Zoom != 0 || c.Tilt != 0 || takenOver:
		*move = lensMove{}
		camera.FOV = geom.Clamp(camera.FOV-c.Zoom*zoomSpeed*seconds, limits.FOV.Min, limits.FOV.Max)
		camera.Tilt = geom.Clamp(camera.Tilt+c.Tilt*tiltSpeed*seconds, limits.Tilt.Min, limits.Tilt.Max)
	case move.elapsed < move.seconds:
		move.elapsed += seconds
		left := 1 - geom.Smooth(move.elapsed/move.seconds)
		camera.FOV = geom.Lerp(move.to.FOV, move.from.FOV, left)
		camera.Tilt = geom.Lerp(move.to.Tilt, move.from.Tilt, left)
	default:
		return
	}
	s.Adjust(func(n *show.Show) { n.Camera = camera })
}
