package sim

import (
	"math"
	"unsafe"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/cache"
	"drone-sim/sim/internal/control"
)

// Pose is what a recording holds of one drone at one instant.
type Pose struct {
	Position, Velocity r3.Vec
	Attitude           geom.Rotation // of the airframe
	Camera             geom.Rotation
	FOV, Focus         float64 // as in a [Shot]
	Colour             Colour
	Jumps              int // differs between two poses if the drone did not fly from one to the other
}

// Toward returns the pose a fraction t of the way to another, turning the short way. Across a jump it is the other.
func (p Pose) Toward(q Pose, t float64) Pose {
	if t <= 0 {
		return p
	}
	if t >= 1 || p.Jumps != q.Jumps {
		return q
	}
	p.Position = geom.Between(p.Position, q.Position, t)
	p.Velocity = geom.Between(p.Velocity, q.Velocity, t)
	p.Attitude, p.Camera = p.Attitude.Toward(q.Attitude, t), p.Camera.Toward(q.Camera, t)
	p.FOV, p.Focus = geom.Lerp(p.FOV, q.FOV, t), geom.Lerp(p.Focus, q.Focus, t)
	for i := range p.Colour {
		p.Colour[i] = uint8(geom.Lerp(float64(p.Colour[i]), float64(q.Colour[i]), t) + 0.5)
	}
	return p
}

// replay is the state of a drone that is shown in given poses instead of being flown.
type replay struct {
	carried bool // its camera is live
	name    string
	pose    Pose
	heading float64      // rad
	turn    control.Ease // rad/s, of a carried camera
}

// Pose returns the drone's present pose.
func (d *Drone) Pose() Pose {
	var p Pose
	if d.replayed && !d.replay.carried {
		p = d.replay.pose
	} else {
		p.Camera = d.cameraAttitude()
		p.FOV = d.gimbal.fov.Value
		p.Focus = d.gimbal.focus(d.craft.Position)
		p.Colour = d.badge.Colour
	}
	p.Position = d.craft.Position
	p.Velocity = d.craft.Velocity
	p.Attitude = d.craft.Attitude
	p.Jumps = d.jumps
	return p
}

// Poses returns the present pose of each drone, in the memory of into. For a large fleet it is quicker than asking each.
func (w *World) Poses(into []Pose) []Pose {
	w.posing = posing{w.drones, resized(into, len(w.drones))}
	w.crew.share(&w.posing, len(w.drones))
	return w.posing.into
}

// posing is the job of finding the pose of each drone.
type posing struct {
	drones []*Drone
	into   []Pose
}

func (job *posing) do(first, end int) {
	for i := first; i < end; i++ {
		fetchForPose(job.drones[i:end])
		job.into[i] = job.drones[i].Pose()
	}
}

// fetchForPose asks for the memory that the poses of the coming drones will need. Where a vehicle lies is known only
// once its drone has arrived.
func fetchForPose(coming []*Drone) {
	if len(coming) > fetchAhead {
		cache.FetchPart(coming[fetchAhead], 0, unsafe.Offsetof(Drone{}.replay))
		coming[fetchAhead/2].craft.FetchForPose()
	}
}

// Replayed reports whether the drone is shown in given poses.
func (d *Drone) Replayed() bool { return d.replayed }

// Replay shows the drone in a pose, under a name, and switches its physics off until [Drone.Release],
// Stop, Reset, Glide or SetMotion. The pose may be outside the stage.
func (d *Drone) Replay(name string, p Pose) {
	d.moveTo(p)
	d.replayed = true
	d.replay = replay{name: name, pose: p, heading: d.headingBehind(p.Camera)}
}

// headingBehind returns the heading at which the live camera would point where another does. The roll of a tilted
// camera changes its own heading, though not where it points.
func (d *Drone) headingBehind(camera geom.Rotation) float64 {
	const vertical = 1e-7
	ahead := geom.Flat(camera.Apply(r3.Vec{X: 1}))
	if d.aim().mount == MountRigid || geom.Length(ahead) < vertical {
		return camera.Heading()
	}
	return math.Atan2(ahead.Y, ahead.X)
}

// Carry is [Drone.Replay] for the airframe alone. The camera is live, and the yaw stick turns it.
func (d *Drone) Carry(p Pose) {
	if d.replayed && !d.replay.carried {
		d.wakeCamera()
	}
	d.moveTo(p)
	d.replay.heading = d.heading()
	d.replayed = true
	d.replay.carried = true
	d.replay.pose = p
}

func (d *Drone) moveTo(p Pose) {
	d.endTask()
	if !d.replayed || p.Jumps != d.replay.pose.Jumps {
		d.jumps++
	}
	d.wasMoving, d.craft.Sense = d.craft.Velocity, control.Sense{}
	d.craft.Position = p.Position
	d.craft.Velocity = p.Velocity
	d.craft.Attitude = p.Attitude
}

// Release lets a replayed drone fly on from where it is, at the speed that it has.
func (d *Drone) Release() {
	if !d.replayed {
		return
	}
	if !d.replay.carried {
		d.wakeCamera()
	}
	const fastest = 50 // m/s; a file may hold anything
	d.craft.Velocity = geom.Limit(d.craft.Velocity, fastest)
	d.settle(d.craft.State, d.replay.heading)
	d.craft.Pilot.Park()
	d.endReplay()
	d.adapt()
	d.world.regroup = true
}

func (d *Drone) endReplay() {
	d.replayed = false
	d.replay = replay{}
}

// wakeCamera makes the live camera start from the replayed one.
func (d *Drone) wakeCamera() {
	d.gimbal = newGimbal(d.world, d.aim(), d.craft.Position, d.replay.heading)
	d.gimbal.fov = control.EaseAt(d.replay.pose.FOV)
	d.gimbal.blendFrom(d.replay.pose.Camera, &d.craft.State, d.replay.heading)
}

func (d *Drone) stepReplay() {
	if r, w := &d.replay, d.world; r.carried {
		r.turn.Follow(-d.flown.Yaw*geom.Radians(w.optics.feel.Turn), 12/w.optics.feel.Response, w.dt)
		r.heading = geom.WrapAngle(r.heading + r.turn.Value*w.dt)
		d.gimbal.sense(d.craft.Velocity, r.heading, &w.optics)
		d.gimbal.step(&d.craft.State, &w.optics)
	}
}
