package sim

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/setting"
)

const (
	leanGain     = 14.0        // 1/s
	lensGain     = 10.0        // 1/s, for zoom and tilt
	freeFocus    = 5.0         // m ahead that a camera looks when it has no look-at point
	blendTime    = 0.8         // s from one way of aiming to the next
	maxTrackRate = 2 * math.Pi // rad/s of pan while passing over the look-at point
)

// Mount is how the camera hangs on the airframe.
type Mount string

// The mounts.
const (
	MountAuto   Mount = "auto"   // as the vehicle's description says; for a quad, banked where the sticks set speeds and else rigid
	MountBanked Mount = "banked" // leans with speed along and across its heading
	MountLevel  Mount = "level"  // keeps the horizon
	MountRigid  Mount = "rigid"  // is bolted to the frame
)

// Mounts returns every mount.
func Mounts() []Mount { return []Mount{MountAuto, MountBanked, MountLevel, MountRigid} }

// in returns the mount that m means in a mode, which is never MountAuto.
func (m Mount) in(mode Mode) Mount {
	switch {
	case m != MountAuto:
		return m
	case mode.Manual():
		return MountRigid
	}
	return MountBanked
}

// Camera is the camera that a drone carries. The real one eases toward these values.
type Camera struct {
	Mount  Mount    `toml:"mount" comment:"auto, banked, level or rigid"`
	FOV    float64  `toml:"fov" comment:"horizontal field of view, degrees"`
	Tilt   float64  `toml:"tilt" comment:"degrees, up is positive"`
	Look   bool     `toml:"look" comment:"keep look_at in the middle of the frame"`
	LookAt geom.XYZ `toml:"look_at" comment:"m"`
	Target string   `toml:"target,omitempty"` // the name of one to look at in place of LookAt: see [World.SetTargets]
}

func (c Camera) validate() error {
	return cmp.Or(
		setting.OneOf("mount", c.Mount, Mounts()),
		limits.FOV.Check("fov", c.FOV),
		limits.Tilt.Check("tilt", c.Tilt),
		limits.Place.Check("look_at", c.LookAt[:]...),
	)
}

// aim is the part of the settings whose change would make the picture jump.
type aim struct {
	look   bool
	mount  Mount
	target r3.Vec
}

func (d *Drone) aim() aim {
	s := &d.world.settings
	if s.Camera.Look {
		return aim{look: true, target: d.world.control.Centre}
	}
	if s.Camera.Mount == MountAuto {
		return aim{mount: Mount(d.craft.Design.Mount).in(s.Flight.Mode)}
	}
	return aim{mount: s.Camera.Mount}
}

// optics is the settings that every camera's step needs.
type optics struct {
	dt, fov, tilt, lean  float64 // s and rad
	perSpeed             float64 // the reciprocal of full speed
	lensShare, leanShare float64
	feel                 Feel
}

func newOptics(s *Settings) optics {
	dt, feel := 1/float64(s.Physics.Rate), s.Flight.feel()
	return optics{
		dt, geom.Radians(s.Camera.FOV), geom.Radians(s.Camera.Tilt), geom.Radians(feel.Lean), 1 / feel.Speed,
		control.EaseShare(lensGain, dt), control.EaseShare(leanGain, dt), feel,
	}
}

// gimbal is the moving state of one camera.
type gimbal struct {
	fov, tilt              control.Ease // rad
	nose, bank             control.Ease // rad of lean
	wantedNose, wantedBank float64
	compass                control.Compass
	blendRemain            float64 // s until the offset is gone
	aim                    aim
	bearing                float64 // rad, to the look-at point
	offset                 r3.Vec  // rotation vector, world frame: how far off the camera was when its aim changed
}

func newGimbal(w *World, a aim, position r3.Vec, heading float64) gimbal {
	g := gimbal{fov: control.EaseAt(w.optics.fov), tilt: control.EaseAt(w.optics.tilt)}
	g.setAim(a, position, heading)
	return g
}

func (g *gimbal) setAim(a aim, position r3.Vec, heading float64) {
	g.aim, g.bearing = a, heading
	g.track(position, math.Pi)
}

// track turns the bearing toward the look-at point by at most limit radians.
func (g *gimbal) track(position r3.Vec, limit float64) {
	if to := geom.Flat(r3.Sub(g.aim.target, position)); g.aim.look && geom.Length(to) > 0.01 {
		g.bearing += geom.Clamp(geom.WrapAngle(math.Atan2(to.Y, to.X)-g.bearing), -limit, limit)
	}
}

// sense finds how far a banked camera should lean. It need not run at every step, since the camera eases there.
func (g *gimbal) sense(velocity r3.Vec, heading float64, o *optics) {
	share := geom.Limit(r3.Scale(o.perSpeed, g.compass.Turn(velocity, -heading)), 1)
	g.wantedNose, g.wantedBank = o.lean*share.X, -o.lean*share.Y
}

func (g *gimbal) step(s *body.State, o *optics) {
	if g.fov.Value != o.fov || g.tilt.Value != o.tilt {
		g.fov.FollowBy(o.fov, o.lensShare)
		g.tilt.FollowBy(o.tilt, o.lensShare)
	}
	g.nose.FollowBy(g.wantedNose, o.leanShare)
	g.bank.FollowBy(g.wantedBank, o.leanShare)

	g.blendRemain = geom.AtLeast(g.blendRemain-o.dt, 0)
	if g.aim.look {
		g.track(s.Position, maxTrackRate*o.dt)
	}
}

// attitude returns where the camera points.
func (g *gimbal) attitude(s *body.State, heading float64) geom.Rotation {
	aimed := g.aimed(s, heading)
	if g.blendRemain == 0 {
		return aimed
	}
	return geom.FromVector(r3.Scale(geom.Smooth(g.blendRemain/blendTime), g.offset)).Mul(aimed)
}

func (g *gimbal) aimed(s *body.State, heading float64) geom.Rotation {
	down := -g.tilt.Value
	switch {
	case g.aim.look:
		to := r3.Sub(g.aim.target, s.Position)
		return geom.FromEuler(0, math.Atan2(-to.Z, geom.Length(geom.Flat(to))), g.bearing)
	case g.aim.mount == MountRigid:
		return s.Attitude.Mul(geom.FromEuler(0, down, 0))
	case g.aim.mount == MountLevel:
		return geom.FromEuler(0, down, heading)
	}
	// Toward the vertical a bank would only turn the picture, and going past it would flip the pan.
	down = geom.Clamp(down+g.nose.Value, -math.Pi/2, math.Pi/2)
	fade := geom.Smooth((math.Pi/2 - math.Abs(down)) / (math.Pi / 6))
	return geom.FromEuler(g.bank.Value*fade, down, heading)
}

// focus returns the distance to the point that the camera looks at.
func (g *gimbal) focus(position r3.Vec) float64 {
	if g.aim.look {
		return geom.Length(r3.Sub(g.aim.target, position))
	}
	return freeFocus
}

// blendFrom makes the camera start at an attitude and ease to where it should point.
func (g *gimbal) blendFrom(was geom.Rotation, s *body.State, heading float64) {
	g.offset, g.blendRemain = was.Mul(g.aimed(s, heading).Inverse()).Vector(), blendTime
}
