package sim

import (
	"cmp"
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/setting"
)

const (
	commandLife = stepRate / 2 // steps for which live sticks hold unless they are refreshed
	hardKnock   = 0.5          // m/s into a wall or the floor that counts as an impact
)

// Sticks is a pilot's command. Each deflection is in -1..1.
type Sticks struct {
	Yaw      float64 // positive turns right
	Throttle float64 // positive climbs; 0 hovers
	Roll     float64 // positive moves right
	Pitch    float64 // positive moves forward
}

// clamped is safe to fly, whatever a device reported: NaN becomes 0.
func (s Sticks) clamped() Sticks {
	return Sticks{geom.Clamp(s.Yaw, -1, 1), geom.Clamp(s.Throttle, -1, 1), geom.Clamp(s.Roll, -1, 1), geom.Clamp(s.Pitch, -1, 1)}
}

// Script gives the sticks at each time of a world, in seconds. It is asked once a step, and must
// not wait.
type Script interface {
	At(seconds float64) Sticks
}

// Drone is a vehicle and its camera in a world. Its methods take effect from the next step.
// In a formation, whatever flies one drone flies them all.
type Drone struct {
	world  *World
	index  int
	replay replay
	badge  Badge
	craft  *vehicle.Vehicle
	gimbal gimbal

	live     Sticks
	liveLeft int // steps until live expires; 0 when there is no live pilot
	script   Script
	flown    Sticks // in the last step
	direct   bool   // the rotor speeds were set by hand, and the controller is off
	jumps    int
	impact   Impact
}

// Steer gives the live sticks. Unless it is called again within half a second of simulated time,
// the drone hovers.
func (d *Drone) Steer(sticks Sticks) { d.live, d.liveLeft = sticks.clamped(), commandLife }

// Follow flies a script whenever the live sticks are centred. Nil ends it.
func (d *Drone) Follow(script Script) { d.script = script }

// Hover brakes to a hover, in any mode, and stays there until a stick moves.
func (d *Drone) Hover() {
	d.live, d.liveLeft = Sticks{}, 0
	if d.script == nil {
		d.craft.Controller.Park()
	}
}

// heading returns the direction that the sticks call forward.
func (d *Drone) heading() float64 {
	if d.replay.on {
		return d.replay.heading
	}
	return d.craft.Controller.Heading()
}

// steered returns the vehicle that answers this drone's sticks.
func (d *Drone) steered() *vehicle.Vehicle {
	if f := d.world.formation; f != nil {
		return f.guide
	}
	return d.craft
}

// Stop zeroes every velocity at once, levels the airframe and trims the motors to hover. The
// sticks are ignored until they have been centred. The camera eases to its new attitude.
func (d *Drone) Stop() {
	w, f := d.world, d.world.formation
	if f == nil {
		d.halt()
		return
	}
	for _, other := range w.drones {
		other.halt()
	}
	f.stand(f.guide.Position, f.guide.Controller.Heading())
	f.guide.Controller.Latch()
	f.hold(w)
	w.regroup = false
}

func (d *Drone) halt() {
	d.Release()
	heading, was := d.craft.Controller.Heading(), d.cameraAttitude()
	d.craft.Sense = control.Sense{State: body.State{Position: d.craft.Position, Attitude: geom.FromEuler(0, 0, heading)}}
	d.craft.Controller.Settle(heading)
	d.craft.Controller.Latch()
	d.direct = false
	d.gimbal.blendFrom(was, &d.craft.State, heading)
}

// Reset puts the drone at home, at rest.
func (d *Drone) Reset() {
	if f := d.world.formation; f != nil {
		f.reset(d.world)
	} else {
		d.place(d.Home().rest())
	}
	d.steered().Controller.Park()
}

// Home returns where the drone rests when it flies by itself.
func (d *Drone) Home() Place {
	return Place{geom.XYZOf(d.world.homes[d.index]), d.world.settings.Stage.HomePlace().Heading}
}

// Glide flies smoothly to rest at a place, or as near as the stage allows. It returns the time that
// this will take: seconds, or more if the drone cannot be that quick. Moving a stick anew ends it.
func (d *Drone) Glide(to Place, seconds float64) float64 {
	const longest = 3600 // s
	d.Release()
	d.direct = false
	target := geom.Inside(to.Position.Vec(), d.world.control.Bounds)
	if f := d.world.formation; f != nil { // its middle goes there
		target = geom.Inside(r3.Sub(target, extent(f.to).Center()), f.config.Bounds)
	}
	heading := geom.Radians(geom.Clamp(to.Heading, limits.Heading.Min, limits.Heading.Max))
	return d.steered().Controller.Glide(&d.steered().Sense, target, heading, geom.Clamp(seconds, 0, longest))
}

// SetMotion puts the airframe in a state, with its motors trimmed to hover. It returns a
// [setting.Error] for a state that is outside the stage or not sensible.
func (d *Drone) SetMotion(m Motion) error {
	velocity, spin := geom.XYZOf(m.Velocity), geom.XYZOf(m.Spin)
	m.Attitude = m.Attitude.Unit()
	err := cmp.Or(
		d.world.settings.Stage.CheckInside("position", geom.XYZOf(m.Position)),
		setting.Range{Min: -200, Max: 200, Unit: "m/s"}.Check("velocity", velocity[:]...),
		setting.Range{Min: -100, Max: 100, Unit: "rad/s"}.Check("spin", spin[:]...),
		setting.Range{Min: -2, Max: 2}.Check("attitude", m.Attitude.Real),
	)
	if err == nil {
		d.place(m)
		d.world.regroup = true
	}
	return err
}

// SetMotors switches the controller off and holds the rotors at speeds, in rad/s, until Stop, Reset,
// Glide or SetMotion.
func (d *Drone) SetMotors(speeds []float64) error {
	rotors := d.craft.Rotors
	if len(speeds) != len(rotors) {
		return setting.Errorf("motors", "this vehicle has %d rotors, and %d speeds were given", len(rotors), len(speeds))
	}
	for i, rotor := range rotors {
		if err := (setting.Range{Min: rotor.Min, Max: rotor.Max, Unit: "rad/s"}).Check("motors", speeds[i]); err != nil {
			return err
		}
	}
	for i, rotor := range rotors {
		rotor.Trim(speeds[i])
	}
	d.direct = true
	return nil
}

func (p Place) rest() Motion {
	return Motion{Position: p.Position.Vec(), Attitude: geom.FromEuler(0, 0, geom.Radians(p.Heading))}
}

func (d *Drone) place(m Motion) {
	heading := m.Attitude.Heading()
	d.craft.Sense = control.Sense{State: body.State(m)}
	d.craft.Controller.Settle(heading)
	d.gimbal = newGimbal(&d.world.settings, m.Position, heading)
	d.direct, d.replay = false, replay{}
	d.jumps++
}

// rebuild swaps the vehicle under a moving drone, or gives a new one its first, at home.
func (d *Drone) rebuild(v Vehicle) error {
	craft, err := v.describe().Build(stepTime)
	if err != nil {
		return fmt.Errorf("changing the vehicle: %w", err)
	}
	if d.craft == nil {
		d.craft = craft
		d.place(d.Home().rest())
		return nil
	}
	craft.State = d.craft.State
	craft.Controller.Settle(d.craft.Controller.Heading())
	d.craft, d.direct = craft, false
	return nil
}

// adapt follows a change of the world's settings.
func (d *Drone) adapt() {
	if aim := d.world.settings.aim(); aim != d.gimbal.aim {
		heading, was := d.heading(), d.cameraAttitude()
		d.gimbal.setAim(aim, d.craft.Position, heading)
		d.gimbal.blendFrom(was, &d.craft.State, heading)
	}
	if !d.replay.on && geom.Inside(d.craft.Position, d.world.bounds) != d.craft.Position {
		d.craft.Position = geom.Inside(d.craft.Position, d.world.control.Bounds)
		d.craft.Velocity = r3.Vec{}
		d.craft.Controller.Settle(d.craft.Controller.Heading())
		d.jumps++
	}
}

// step flies by the sticks or, in a formation, by the slot of its guide.
func (d *Drone) step(guide *control.Slot) {
	w, craft := d.world, d.craft
	switch {
	case d.replay.on:
		d.stepReplay()
		return
	case d.direct:
		craft.Controller.Track(&craft.Sense)
	case w.formation != nil:
		craft.Controller.Keep(&craft.Sense, w.formation.slot(d.index, *guide), &w.control.Bounds)
	default:
		craft.Controller.Update(&craft.Sense, control.Sticks(d.flown), &w.control)
	}
	craft.Step(w.wind)
	if speed := craft.Confine(w.bounds); speed > hardKnock {
		d.impact = Impact{Count: d.impact.Count + 1, Speed: speed}
	}
	d.gimbal.step(&craft.State, craft.Controller.Heading(), &w.settings.Camera, &w.feel)
}

// sticks returns the command for this step, and ages the live one.
func (d *Drone) sticks() Sticks {
	sticks := d.live
	if d.script != nil && sticks == (Sticks{}) {
		sticks = d.script.At(d.world.Time()).clamped()
	}
	if d.liveLeft == 1 {
		d.Hover()
		if d.script == nil {
			return Sticks{}
		}
	} else if d.liveLeft > 0 {
		d.liveLeft--
	}
	return sticks
}

func (d *Drone) cameraAttitude() geom.Rotation {
	return d.gimbal.attitude(&d.craft.State, d.heading())
}
