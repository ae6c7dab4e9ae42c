// Package flight is what the pilot does that is no part of the show: the drone in hand, the sticks, the zoom
// and the gear.
package flight

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
)

// Gears are the speed multipliers that the gear buttons step through.
var Gears = []float64{0.25, 0.5, 1, 2, 4}

// Host is what a flight works with.
type Host struct {
	World      *sim.Runner
	Snapshot   *sim.Snapshot // which its owner keeps up to date
	Notices    *notice.Board
	Show       func() *show.Show
	Framing    func() bool // a sequence stands still, so the pilot may be about to reframe it
	Reflying   func() bool // the sticks turn a camera that a take carries
	TakingOver func()      // is called before the pilot takes the drone in hand from what plays it
}

// Flight is the pilot's side of a running show. It is not safe for concurrent use.
type Flight struct {
	Pilot input.Pilot

	host     Host
	selected int
	centred  bool // the sticks have been, since the drone was last flown
	gear     float64
	lens     Lens
	move     lensMove
	position int // the stored one that was last recalled; -1 for none

	remote     remoteSticks
	piloted    bool    // the pilot's own sticks were off centre at the last call of Fly
	unattended float64 // s since then

	contacts int  // of the drone in hand, at the last tick
	dry      bool // its tank was empty then
}

// New returns a flight that starts from the world's zoom and gear.
func New(host Host) *Flight {
	f := &Flight{host: host, unattended: stall}
	host.World.Do(func(w *sim.World) { f.Begin(w.Settings()) })
	return f
}

// Begin starts from the zoom and the gear of some settings.
func (f *Flight) Begin(s *sim.Settings) {
	f.gear = s.Flight.Gear
	f.lens = Lens{FOV: s.Camera.FOV, Tilt: s.Camera.Tilt}
	f.move = lensMove{}
	f.position = -1
}

// Stamp writes the zoom and the gear into some settings.
func (f *Flight) Stamp(s *sim.Settings) {
	s.Flight.Gear = f.gear
	s.Camera.FOV = f.lens.FOV
	s.Camera.Tilt = f.lens.Tilt
}

// Selected returns the index of the drone in hand.
func (f *Flight) Selected() int { return min(f.selected, len(f.host.Snapshot.Drones)-1) }

// Drone returns the drone in hand, as of the last tick.
func (f *Flight) Drone() *sim.DroneState { return &f.host.Snapshot.Drones[f.Selected()] }

// DroneAt returns the drone with an index, or the last if there are fewer.
func (f *Flight) DroneAt(index int) *sim.DroneState {
	return &f.host.Snapshot.Drones[min(index, len(f.host.Snapshot.Drones)-1)]
}

// LookedAt returns the name of the target that the live camera is on, or nothing.
func (f *Flight) LookedAt() string {
	if camera := f.host.Show().Camera; camera.Look {
		return camera.Target
	}
	return ""
}

// SceneTime returns the seconds at which the scene's movers and the targets stand, as of the last tick.
func (f *Flight) SceneTime() float64 { return f.host.Snapshot.SceneTime() }

// Select chooses the drone to fly, and leaves the last one hovering. The index wraps round.
func (f *Flight) Select(index int) {
	f.steer((*sim.Drone).Hover)
	f.selected = index % len(f.host.Snapshot.Drones)
}

// steer calls do with the drone in hand.
func (f *Flight) steer(do func(*sim.Drone)) {
	f.host.World.Do(func(w *sim.World) { do(w.Drone(min(f.selected, w.Count()-1))) })
}

// steerAll calls do with every drone, or with the first of a formation, which takes the others along.
func (f *Flight) steerAll(do func(*sim.Drone)) {
	f.host.World.Do(func(w *sim.World) {
		count := w.Count()
		if w.Settings().Fleet.Formation != sim.FormationNone {
			count = 1
		}
		for i := range count {
			do(w.Drone(i))
		}
	})
}

// Setpoint returns the values that fly the drone in hand, if any do.
func (f *Flight) Setpoint() (values []float64) {
	f.steer(func(d *sim.Drone) { values = d.Setpoint() })
	return values
}

// Fly carries out the sticks and the lens controls of a command that covers some seconds.
func (f *Flight) Fly(c input.Command, seconds float64) {
	f.unattended = 0
	f.piloted = c.Sticks != (sim.Sticks{})
	if !f.piloted {
		c.Sticks = f.remote.sticks()
	}
	f.fly(c, seconds)
}

func (f *Flight) fly(c input.Command, seconds float64) {
	f.announce(c)
	f.takeOverBy(c)
	f.steer(func(d *sim.Drone) {
		if c.Lost {
			d.Hover()
		}
		d.Steer(c.Sticks)
	})
	f.flySeats(c.Crew)
	f.moveLens(c, seconds)
}

// announce passes on what the pilot has to say of the pads.
func (f *Flight) announce(c input.Command) {
	for _, text := range c.Notices {
		if c.Lost {
			f.host.Notices.Warn("%s", text)
		} else {
			f.host.Notices.Notify("%s", text)
		}
	}
}

// takeOverBy takes the drone from what plays it if a command moves the sticks or reframes, unless the show is locked.
func (f *Flight) takeOverBy(c input.Command) {
	reframing := (c.Zoom != 0 || c.Tilt != 0) && f.host.Framing() && f.Drone().Replayed
	grabbed := f.grabbed(c.Sticks) || reframing
	if grabbed && f.host.Show().Lock {
		f.host.Notices.Confirm("The show is locked: press %s to take over", f.controlsOf(input.TakeOver))
	} else if grabbed {
		f.TakeOver()
	}
}

// controlsOf names the key and the button of an action.
func (f *Flight) controlsOf(action input.Action) string {
	var names []string
	for _, b := range f.Pilot.Bindings {
		if b.Action == action {
			names = append(names, b.KeyLabel(), b.PadLabel())
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	return cmp.Or(strings.Join(names, " or "), "Stop")
}

// grabbed reports whether moving the sticks takes the drone from a take.
func (f *Flight) grabbed(sticks sim.Sticks) bool {
	switch {
	case sticks == (sim.Sticks{}):
		f.centred = true
		return false
	case !f.Drone().Replayed:
		f.centred = false // sticks that are still held when a take begins do not count
		return false
	}
	return f.centred && !f.host.Reflying()
}

// flySeats gives each further pad the drone that many places after the one in hand.
func (f *Flight) flySeats(seats []input.Seat) {
	for _, seat := range seats {
		f.host.World.Do(func(w *sim.World) {
			d := w.Drone((f.selected + seat.Number) % w.Count())
			d.Steer(seat.Sticks)
			if seat.Sticks != (sim.Sticks{}) && !f.host.Show().Lock {
				d.Release()
			}
			if seat.Stop {
				d.Stop()
			} else if seat.Home {
				f.sendHome(d)
			}
		})
	}
}

// Stop halts the drone in hand.
func (f *Flight) Stop() {
	f.host.TakingOver()
	f.steer((*sim.Drone).Stop)
	f.remote.interrupt()
	f.move = lensMove{}
}

// TakeOver lets the pilot fly on from where a take has the drone.
func (f *Flight) TakeOver() {
	if f.Drone().Replayed {
		f.host.TakingOver()
		f.steer((*sim.Drone).Release)
		f.host.Notices.Confirm("You have %s", f.Drone().Name)
	}
}

// Home sends the drone in hand home.
func (f *Flight) Home() {
	f.steer(f.sendHome)
	f.remote.interrupt()
}

// AllHome sends every drone home.
func (f *Flight) AllHome() { f.steerAll(f.sendHome) }

// sendHome jumps, or under the show lock glides.
func (f *Flight) sendHome(d *sim.Drone) {
	s := f.host.Show()
	switch {
	case !s.Lock:
		d.Reset()
	case s.Fleet.Formation == sim.FormationNone:
		d.Glide(d.Home(), s.Glide)
	default:
		d.Glide(s.HomePlace(), s.Glide)
	}
}

// ClearStage puts the drones that no take flies at home, since a new scene may stand where they are.
func (f *Flight) ClearStage() {
	f.steerAll(func(d *sim.Drone) {
		if !d.Replayed() {
			d.Reset()
		}
	})
}

// Gear returns what multiplies speed and climb.
func (f *Flight) Gear() float64 { return f.gear }

// SetGear changes it.
func (f *Flight) SetGear(gear float64) (err error) {
	f.host.World.Do(func(w *sim.World) {
		settings := *w.Settings()
		settings.Flight.Gear = gear
		err = w.Configure(settings)
	})
	if err == nil {
		f.gear = gear
	}
	return err
}

// Shift goes to the next of the [Gears], upward for 1 and downward for -1.
func (f *Flight) Shift(by int) error {
	index, exact := slices.BinarySearch(Gears, f.gear)
	if exact || by < 0 {
		index += by
	}
	return f.SetGear(Gears[min(max(index, 0), len(Gears)-1)])
}

// Ahead returns the point in the middle of the picture: on the floor, or a quarter of the stage away.
func (f *Flight) Ahead() geom.XYZ {
	camera := f.Drone().Camera
	stage := f.host.Snapshot.Bounds
	along := camera.Attitude.Apply(r3.Vec{X: 1})
	distance := geom.Length(geom.Flat(stage.Size())) / 4
	if along.Z < 0 {
		if toFloor := (stage.Min.Z - camera.Position.Z) / along.Z; toFloor < 4*distance {
			distance = toFloor
		}
	}
	point := geom.Inside(geom.Along(camera.Position, along, distance), stage)
	return geom.XYZOf(point).Round(3)
}

// Sighted returns the point of the scenery in the middle of the picture, or else [Flight.Ahead].
func (f *Flight) Sighted() geom.XYZ {
	now := f.host.Snapshot
	camera := f.Drone().Camera
	along := camera.Attitude.Apply(r3.Vec{X: 1})
	scenery := now.Scene.At(now.SceneTime(), now.Bounds.Min.Z, nil)
	surface, distance := scenery.Cast(camera.Position, along, geom.Length(now.Bounds.Size()))
	if surface.Body == nil {
		return f.Ahead()
	}
	return geom.XYZOf(geom.Along(camera.Position, along, distance)).Round(3)
}

// Tick tells of an empty tank and of a hard knock, and keeps a seat for each further pad.
func (f *Flight) Tick() {
	const hardKnock = 1 // m/s
	f.selected = f.Selected()
	f.Pilot.Seats = 0
	if f.host.Show().Fleet.Formation == sim.FormationNone {
		f.Pilot.Seats = len(f.host.Snapshot.Drones) - 1
	}
	d := f.Drone()
	dry := d.Fuel == 0 && !d.Replayed
	if dry && !f.dry {
		f.host.Notices.Warn("The tank is empty. Going home fills it.")
	}
	f.dry = dry
	hitObject := d.Contact.Count != f.contacts && d.Contact.Index > 0
	if hitObject && d.Contact.Speed > hardKnock {
		f.host.Notices.Confirm("Hit %s at %.1f m/s", d.Contact.Object, d.Contact.Speed)
	}
	f.contacts = d.Contact.Count
}
