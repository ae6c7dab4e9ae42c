package sim

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/setting"
)

const (
	commandLife = 0.5 // s for which live sticks hold unless they are refreshed
	hardKnock   = 0.5 // m/s that make a new contact of one that goes on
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
	return Sticks{
		geom.Clamp(s.Yaw, -1, 1),
		geom.Clamp(s.Throttle, -1, 1),
		geom.Clamp(s.Roll, -1, 1),
		geom.Clamp(s.Pitch, -1, 1),
	}
}

// Script gives the sticks at each time of a world, in seconds. It is asked once a step, perhaps from several
// goroutines at once, and must not wait.
type Script interface {
	At(seconds float64) Sticks
}

// Drone is a vehicle and its camera in a world. Its methods take effect from the next step.
// In a formation, whatever flies one drone flies them all.
type Drone struct {
	everyStep

	badge  Badge
	jumps  int
	replay replay
	index  int
	given  order   // by the settings
	order  order   // that, or the last from SetMode
	fuel   float64 // as in the settings; -1 for the default
	room   float64 // m round roomAt that no body enters
	roomAt r3.Vec
	touch  touch
	lap    Lap
	below  []float64 // the memory of a task's, kept from one to the next
}

// everyStep is what each step of a drone uses. It lies together, so that a fleet wastes no cache.
type everyStep struct {
	world     *World
	craft     *vehicle.Vehicle
	replayed  bool // it is shown in given poses, and not flown
	ghost     bool // see [Member.FlyThrough]
	live      Sticks
	liveLeft  int // steps until live expires; 0 when there is no live pilot
	script    Script
	flown     Sticks // in the last step
	wasMoving r3.Vec // its velocity before the last step
	listedAt  r3.Vec // see [traffic]
	task      task
	gimbal    gimbal
}

// Name returns the name on its badge.
func (d *Drone) Name() string { return d.badge.Name }

// Hovers reports whether the vehicle can.
func (d *Drone) Hovers() bool { return d.craft.Hover != nil }

// OnFloor reports whether it is at rest there.
func (d *Drone) OnFloor() bool {
	return d.craft.Position.Z-d.world.around.Floor < d.craft.Design.Clearance+0.01 && geom.Length(d.craft.Velocity) < 0.1
}

// Steer gives the live sticks. Unless it is called again within half a second of simulated time,
// the drone hovers.
func (d *Drone) Steer(sticks Sticks) {
	d.live, d.liveLeft = sticks.clamped(), int(commandLife*float64(d.world.settings.Physics.Rate))
}

// Follow flies a script whenever the live sticks are centred. Nil ends it.
func (d *Drone) Follow(script Script) { d.script = script }

// Hover brakes to a hover, in any mode of the sticks, and stays there until a stick moves. A wing flies on,
// level and clear of the walls, and a car brakes.
func (d *Drone) Hover() {
	d.live, d.liveLeft = Sticks{}, 0
	if d.script == nil {
		d.craft.Pilot.Park()
	}
}

// heading returns the direction that the sticks call forward.
func (d *Drone) heading() float64 {
	if d.replayed {
		return d.replay.heading
	}
	return d.craft.Heading
}

// steered returns the vehicle that answers this drone's sticks.
func (d *Drone) steered() *vehicle.Vehicle {
	if f := d.world.formation; f != nil {
		return f.guide
	}
	return d.craft
}

// Stop zeroes every velocity at once, levels the airframe and trims the motors to hover. The sticks are
// ignored until they have been centred. The camera eases to its new attitude. A vehicle that cannot hover is
// held where it is, and a wing is launched again when a stick moves.
func (d *Drone) Stop() {
	w, f := d.world, d.world.formation
	if f == nil {
		d.halt()
		return
	}
	for _, other := range w.drones {
		other.halt()
	}
	f.stand(f.guide.Position, f.guide.Heading)
	f.guide.Pilot.Latch()
	f.hold(w)
	w.regroup = false
}

func (d *Drone) halt() {
	d.Release()
	heading, was := d.craft.Heading, d.cameraAttitude()
	d.settle(body.State{Position: d.aboveFloor(d.craft.Position), Attitude: geom.FromEuler(0, 0, heading)}, heading)
	d.craft.Pilot.Latch()
	d.gimbal.blendFrom(was, &d.craft.State, heading)
}

// aboveFloor returns a position at which the level vehicle is not in the floor.
func (d *Drone) aboveFloor(p r3.Vec) r3.Vec {
	p.Z = min(max(p.Z, d.world.bounds.Min.Z+d.craft.Design.Clearance), d.world.bounds.Max.Z)
	return p
}

// settle gives the drone to the sticks in a state, with its actuators trimmed.
func (d *Drone) settle(s body.State, heading float64) {
	d.endTask()
	d.wasMoving = s.Velocity
	d.world.traffic.stale.Store(true)
	d.craft.Settle(s, heading)
	d.craft.Trim()
}

// Reset puts the drone at home, as new. If the sticks fly it, it waits there at rest until one moves.
func (d *Drone) Reset() {
	if f := d.world.formation; f != nil {
		f.reset(d.world)
	} else if d.order.mode.Sticks() {
		d.place(d.Home().rest())
	} else {
		d.place(d.launch(d.Home()))
	}
	d.steered().Pilot.Park()
}

// Home returns where the drone rests when it flies by itself.
func (d *Drone) Home() Place {
	stage := d.world.settings.Stage
	if members := d.world.settings.Fleet.Drones; d.index < len(members) && members[d.index].Home != nil {
		stage.Home = members[d.index].Home
		return stage.homeFor(d.craft.Design)
	}
	home := stage.homeFor(d.craft.Design)
	home.Position[0] = d.world.homes[d.index].X
	home.Position[1] = d.world.homes[d.index].Y
	return home
}

// launch returns the state in which the vehicle starts at a place: at rest, or for a wing at its flying speed.
func (d *Drone) launch(p Place) Motion {
	m := p.rest()
	m.Velocity = m.Attitude.Apply(r3.Vec{X: d.craft.Design.LaunchSpeed})
	return m
}

// Glide flies smoothly to rest at a place, or as near as the stage allows. It returns the time that
// this will take: seconds, or more if the drone cannot be that quick. Moving a stick anew ends it.
func (d *Drone) Glide(to Place, seconds float64) float64 {
	const longest = 3600 // s
	d.Release()
	d.dismiss()
	d.Arm(true)
	target := d.aboveFloor(geom.Inside(to.Position.Vec(), d.world.control.Bounds))
	if f := d.world.formation; f != nil { // its middle goes there
		target = geom.Inside(r3.Sub(target, extent(f.to).Center()), f.config.Bounds)
	}
	heading := geom.Radians(geom.Clamp(to.Heading, limits.Heading.Min, limits.Heading.Max))
	return d.steered().Pilot.Glide(&d.steered().Sense, target, heading, geom.Clamp(seconds, 0, longest))
}

// SetMotion puts a new airframe in a state. Its motors are trimmed to hover, unless its mode has no feedback:
// then they start at 0. It returns a [setting.Error] for a state that is outside the stage or not sensible.
func (d *Drone) SetMotion(m Motion) error {
	velocity, spin := geom.XYZOf(m.Velocity), geom.XYZOf(m.Spin)
	m.Attitude = m.Attitude.Unit()
	err := cmp.Or(
		d.world.settings.Stage.checkInside(geom.XYZOf(m.Position)),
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

func (p Place) rest() Motion {
	return Motion{Position: p.Position.Vec(), Attitude: geom.FromEuler(0, 0, geom.Radians(p.Heading))}
}

// place makes the vehicle as new, so that nothing of the past is left.
func (d *Drone) place(m Motion) {
	d.craft = d.craft.Renew()
	d.start(m)
}

// start puts a new vehicle in a state, and begins its order.
func (d *Drone) start(m Motion) {
	heading := m.Attitude.Heading()
	d.endReplay()
	d.wasMoving = m.Velocity
	d.touch.forget()
	d.lap.Next = 0
	d.lap.Running = false
	d.world.traffic.stale.Store(true)
	d.refuel()
	d.craft.Settle(body.State(m), heading)
	d.begin()
	if !d.craft.OpenLoop() {
		d.craft.Trim()
	}
	d.gimbal = newGimbal(d.world, d.aim(), m.Position, heading)
	d.jumps++
}

func (d *Drone) refuel() {
	if d.fuel >= 0 {
		d.craft.Refuel(d.fuel)
	} else if d.order.mode.Sticks() {
		d.craft.Refuel(1)
	}
}

// configure follows a change of the world's settings. A vehicle is swapped for a like one in flight.
func (d *Drone) configure(badge Badge, build vehicle.Build, given order) {
	old, fuel, ordered := d.craft, -1.0, !given.equal(d.given)
	if f := d.world.settings.Vehicle.Fuel; f != nil {
		fuel = *f
	}
	refuel := fuel != d.fuel
	d.badge, d.fuel = badge, fuel
	if ordered || old == nil || old.Design != build.Design {
		d.given, d.order = given, given
	}
	switch {
	case old == nil || old.Design.Stage != build.Design.Stage || old.Design.LaunchSpeed != build.Design.LaunchSpeed:
		d.craft = build.New()
		d.start(d.launch(d.Home()))
	case old.Build != build:
		d.craft = build.New()
		d.refuel()
		d.settle(old.State, old.Heading)
		d.begin()
	case ordered:
		d.begin()
	}
	if refuel {
		d.refuel()
	}
	d.adapt()
}

// adapt fits the camera and the position to the world's settings.
func (d *Drone) adapt() {
	if aim := d.aim(); aim != d.gimbal.aim {
		heading, was := d.heading(), d.cameraAttitude()
		d.gimbal.setAim(aim, d.craft.Position, heading)
		d.gimbal.blendFrom(was, &d.craft.State, heading)
	}
	if s := d.craft.State; !d.replayed && geom.Inside(s.Position, d.world.bounds) != s.Position {
		s.Position, s.Velocity = geom.Inside(s.Position, d.world.control.Bounds), r3.Vec{}
		d.settle(s, d.craft.Heading)
		d.jumps++
	}
}

func (d *Drone) cameraAttitude() geom.Rotation {
	return d.gimbal.attitude(&d.craft.State, d.heading())
}
