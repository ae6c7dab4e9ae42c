package sim

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/cache"
	"drone-sim/sim/part"
	"drone-sim/sim/scene"
)

// Snapshot is the world at one instant. It shares nothing that changes with the world, so its owner may keep
// it and read it on any goroutine.
type Snapshot struct {
	Time   float64 // s
	Bounds r3.Box  // of the stage
	Open   bool    // drones may leave it
	Wind   r3.Vec  // m/s
	Scene  *scene.Scene
	Drones []DroneState
	Plots  Plots

	Playhead Playhead // that belongs to these poses

	clock   sceneInstant
	targets map[string]Track
	beacons []namedBeacon
}

// Motion is the state of an airframe.
type Motion part.Motion

// Aspect is the width of the streamed camera's picture over its height.
const Aspect = 16.0 / 9

// Shot is the pose and zoom of a camera, which looks along its X axis with its Z axis up.
type Shot struct {
	Position r3.Vec
	Attitude geom.Rotation
	FOV      float64 // rad, horizontal
	Focus    float64 // m along its axis to the point that it looks at
}

// Target returns the point that the camera looks at.
func (s Shot) Target() r3.Vec { return geom.Along(s.Position, s.Attitude.Apply(r3.Vec{X: 1}), s.Focus) }

// Shape is the look of a vehicle, in metres in its body frame. It never changes.
type Shape struct {
	Wires  [][2]r3.Vec // besides its rotors
	Disc   float64     // the radius at which a propeller is drawn
	Places []r3.Vec    // of its parts
	Bounds r3.Box      // round all that touches
	Size   float64     // from the origin to the furthest rotor or wire
}

// Rotor is one motor or booster of a drone.
type Rotor struct {
	Position r3.Vec  // m, body frame
	Axis     r3.Vec  // of its thrust, body frame
	Speed    float64 // rad/s; for a booster, the share of its full thrust
	MaxSpeed float64 // rad/s; 1 for a booster
	Booster  bool
	Thrust   float64 // N
	Torque   float64 // N·m of yaw on the body; positive for a clockwise propeller
}

// DroneState is one drone in a snapshot.
type DroneState struct {
	Badge
	Motion                // the airframe
	Accel, SpinUp r3.Vec  // during the last step: m/s² in the world, contacts included, and rad/s² in the body frame
	Heading       float64 // rad: the direction that the sticks call forward
	Camera        Shot
	Shape         *Shape
	Rotors        []Rotor
	Fuel          float64 // the share that is left in its first tank; -1 with none
	Armed         bool
	Sticks        Sticks // the command that was flown, live or scripted
	Latched       bool   // the sticks are ignored until they have been centred
	Gliding       bool
	Replayed      bool    // it is shown in given poses, and not flown
	Jumps         int     // rises whenever the drone is put somewhere instead of flying there
	Contact       Contact // the latest
	Touching      bool    // that goes on
	Lap           Lap
}

// interpolate sets s to a fraction t of the way from a to b. Whatever does not move continuously is as in b. It only
// makes room for the drones, which an [interpolation] fills in.
func (s *Snapshot) interpolate(a, b *Snapshot, t float64) {
	s.Time = geom.Lerp(a.Time, b.Time, t)
	s.Bounds = b.Bounds
	s.Wind = b.Wind
	s.Scene = b.Scene
	s.Plots = b.Plots
	s.clock = a.clock.toward(b.clock, t)
	s.targets = b.targets
	s.interpolateBeacons(a, b, t)
	s.Playhead = playheadBetween(a, b, t)
	s.Open, s.Drones = b.Open, resized(s.Drones, len(b.Drones))
}

// interpolation is the job of finding drones a fraction of the way between two states. One that jumped is as in the later.
type interpolation struct {
	into, from, to []DroneState
	fraction       float64
}

func (job *interpolation) do(first, end int) {
	for i := first; i < end; i++ {
		d, to := &job.into[i], &job.to[i]
		rotors := append(d.Rotors[:0], to.Rotors...)
		*d = *to
		d.Rotors = rotors
		if i < len(job.from) && job.from[i].Jumps == to.Jumps && job.fraction < 1 {
			d.moveBetween(&job.from[i], to, job.fraction)
		}
	}
}

// moveBetween sets whatever moves continuously.
func (d *DroneState) moveBetween(from, to *DroneState, t float64) {
	d.Position = geom.Between(from.Position, to.Position, t)
	d.Velocity = geom.Between(from.Velocity, to.Velocity, t)
	d.Attitude = from.Attitude.Toward(to.Attitude, t)
	d.Spin = geom.Between(from.Spin, to.Spin, t)
	d.Heading = geom.WrapAngle(from.Heading + t*geom.WrapAngle(to.Heading-from.Heading))
	d.Camera.Position = geom.Between(from.Camera.Position, to.Camera.Position, t)
	d.Camera.Attitude = from.Camera.Attitude.Toward(to.Camera.Attitude, t)
	d.Camera.FOV = geom.Lerp(from.Camera.FOV, to.Camera.FOV, t)
	d.Camera.Focus = geom.Lerp(from.Camera.Focus, to.Camera.Focus, t)
}

// fetchAhead is how many drones before its turn the memory of one is asked for.
const fetchAhead = 8

// copying is the job of taking a snapshot of each drone.
type copying struct {
	drones []*Drone
	into   []DroneState
}

func (job *copying) do(first, end int) {
	for i := first; i < end; i++ {
		if i+fetchAhead < end {
			cache.Fetch(job.drones[i+fetchAhead])
			cache.Fetch(&job.into[i+fetchAhead])
			job.drones[i+fetchAhead/2].craft.FetchForStep()
		}
		job.drones[i].Snapshot(&job.into[i])
	}
}

// Snapshot writes the drone's present state to into, reusing its memory.
func (d *Drone) Snapshot(into *DroneState) {
	craft, pilot := d.craft, d.steered().Pilot
	into.Fuel = -1
	into.Rotors = resized(into.Rotors, len(craft.Motors))
	for i := range craft.Motors {
		m, r := &craft.Motors[i], &into.Rotors[i]
		r.Position = m.Spec.Position.Vec()
		r.Axis = m.Direction()
		r.Speed = m.Duty() * m.Spec.TopSpeed
		r.MaxSpeed = m.Spec.TopSpeed
		r.Booster = false
		r.Thrust = m.Thrust
		r.Torque = m.Spec.Twist * m.Thrust
	}
	for _, b := range craft.Boosters {
		into.Rotors = append(into.Rotors, Rotor{
			Position: b.Spec.Position.Vec(), Axis: b.Direction(), Thrust: b.Thrust, Torque: b.Spec.Twist * b.Thrust,
			Speed: b.Thrust / b.Spec.Thrust, MaxSpeed: 1, Booster: true,
		})
		into.Fuel = craft.Boosters[0].Fuel
	}
	pose, shape := d.Pose(), &craft.Design.Look
	into.Badge = Badge{cmp.Or(d.replay.name, d.badge.Name), pose.Colour}
	into.Motion = Motion(craft.State)
	into.Heading = d.heading()
	into.Camera = Shot{pose.Position, pose.Camera, pose.FOV, pose.Focus}
	into.Shape = (*Shape)(shape)
	into.Armed = craft.Armed
	into.Sticks = d.flown
	into.Jumps = d.jumps
	into.Lap = d.lap
	into.Contact, into.Touching = d.touch.last, d.touch.until > d.world.Time()
	into.Accel = r3.Scale(1/d.world.dt, r3.Sub(craft.Velocity, d.wasMoving))
	into.SpinUp = craft.Accel.Angular
	into.Latched, into.Gliding = pilot.Latched() && !d.replayed, pilot.Gliding() && !d.replayed
	into.Replayed = d.replayed
}
