package hardware

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// WheelSpec describes a sprung wheel. Its forces are those at the ground.
type WheelSpec struct {
	Position  geom.XYZ `toml:"position"` // of the hub, with the spring slack
	Radius    float64  `toml:"radius"`
	Spring    float64  `toml:"spring"` // N/m
	Damper    float64  `toml:"damper"` // N per m/s
	Grip      float64  `toml:"grip"`
	Steer     float64  `toml:"steer"` // degrees at full lock
	Drive     float64  `toml:"drive"` // N from rest; it fades to nothing at the top speed
	TopSpeed  float64  `toml:"top_speed"`
	Brake     float64  `toml:"brake"`
	Handbrake float64  `toml:"handbrake"`
}

// The inputs that every wheel shares.
const (
	Steering = iota // positive turns right
	Throttle        // negative reverses
	Brake
	Handbrake
)

// Validate implements [part.Spec].
func (s *WheelSpec) Validate() error {
	return cmp.Or(
		Places.Check("position", s.Position[:]...), Lengths.Check("radius", s.Radius),
		setting.Range{Min: 0.1, Max: 1e8, Unit: "N/m"}.Check("spring", s.Spring),
		setting.Range{Max: 1e7, Unit: "N·s/m"}.Check("damper", s.Damper),
		setting.Range{Max: 3}.Check("grip", s.Grip), setting.Range{Min: -80, Max: 80, Unit: "°"}.Check("steer", s.Steer),
		forces.Check("drive", s.Drive), setting.Range{Min: 0.1, Max: 200, Unit: "m/s"}.Check("top_speed", s.TopSpeed),
		forces.Check("brake", s.Brake), forces.Check("handbrake", s.Handbrake),
	)
}

// Inputs implements [part.Spec].
func (*WheelSpec) Inputs() []part.Input {
	return []part.Input{
		{Name: "steering", Min: -1, Max: 1, Shared: true}, {Name: "throttle", Min: -1, Max: 1, Shared: true},
		{Name: "brake", Max: 1, Shared: true}, {Name: "handbrake", Max: 1, Shared: true},
	}
}

// New implements [part.Spec].
func (s *WheelSpec) New(setup part.Setup) part.Part {
	const steeringLag = 0.1 // s
	return &wheel{WheelSpec: s, steering: newActuator(steeringLag, setup), creep: 6 * s.Grip * geom.Gravity * setup.Step}
}

type wheel struct {
	*WheelSpec
	creep float64 // m/s below which friction fades out, since a step cannot resolve its reversal

	steering     actuator
	ahead        r3.Vec  // the way that it rolls
	drive, brake float64 // N
}

func (w *wheel) Advance(commands []float64) (force, torque r3.Vec) {
	w.ahead.Y, w.ahead.X = math.Sincos(-w.steering.follow(commands[Steering]) * geom.Radians(w.Steer))
	w.drive = commands[Throttle] * w.Drive
	w.brake = commands[Brake]*w.Brake + commands[Handbrake]*w.Handbrake
	return force, torque
}

// Report appends the steering's share of its lock.
func (w *wheel) Report(state []float64) []float64 { return append(state, w.steering.now) }

func (w *wheel) React(f part.Flow) (force, torque r3.Vec) {
	const (
		rolling  = 0.015 // resistance, as a share of the load
		fullSlip = 0.1   // tangent of the slip angle at which the tyre gives all its grip
		reverse  = 0.25  // share of the top speed
	)
	hub, ground := r3.Add(f.Position, f.Attitude.Apply(w.Position.Vec())), f.Floor
	if f.Ground != nil {
		ground = f.Ground(hub)
	}
	squeeze := min(w.Radius, ground+w.Radius-hub.Z)
	if squeeze <= 0 || f.Attitude.Up().Z < 0.3 {
		return force, torque
	}
	patch := r3.Add(w.Position.Vec(), f.Attitude.Undo(r3.Vec{Z: squeeze - w.Radius}))
	velocity := r3.Add(f.Velocity, f.Attitude.Apply(r3.Cross(f.Spin, patch)))
	weight := max(0, w.Spring*squeeze-w.Damper*velocity.Z)
	ahead := r3.Unit(geom.Flat(f.Attitude.Apply(w.ahead)))
	left, grip := r3.Vec{X: -ahead.Y, Y: ahead.X}, w.Grip*weight
	speed, slip := r3.Dot(velocity, ahead), r3.Dot(velocity, left)

	force = geom.Limit(r3.Scale(-1/w.creep, geom.Flat(velocity)), 1) // a locked wheel just slides
	force = r3.Scale(grip, force)
	if w.brake < grip {
		top := w.TopSpeed
		if w.drive < 0 {
			top *= -reverse
		}
		along := w.drive*geom.Clamp(1-speed/top, 0, 1) - (w.brake+rolling*weight)*geom.Clamp(speed/w.creep, -1, 1)
		across := -grip * geom.Clamp(slip/max(w.creep, fullSlip*math.Abs(speed)), -1, 1)
		force = geom.Limit(geom.Along(r3.Scale(along, ahead), left, across), grip)
	}
	force.Z = weight
	force = f.Attitude.Undo(force)
	return force, r3.Cross(patch, force)
}
