package task

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const pad = 1 // its index in a contact

func landingTask() Task {
	t := Task{
		ID: "Rocket-Landing-v4", Vehicle: "rocket", Start: geom.XYZ{0, 0, 450}, Defaults: DefaultOptions(),
		Keys:     []string{"sparse_reward", "ceiling", "max_displacement", "randomize_drop", "accelerate_drop"},
		Infos:    []Info{outOfBounds, fatalCollision, complete},
		Observed: func(Options) []Part { return []Part{{Name: "pad_contact", Shape: []int{1}, High: 1}} },
		New:      newLanding,
	}
	t.Defaults.MaxDurationSeconds = 30
	t.Defaults.Ceiling = 500
	t.Defaults.MaxDisplacement = 200
	t.Defaults.RandomizeDrop = true
	t.Defaults.AccelerateDrop = true
	return t
}

// landing rewards bringing a falling rocket to rest on a pad.
type landing struct {
	*Env
	onPad bool
	shown bool // as in PyFlyt, an observation tells of the tick before the last
}

func newLanding(e *Env) Rules {
	e.World.SetScene(scene.New([]scene.Body{{
		Name:   "landing pad",
		Mesh:   scene.Cylinder(),
		Place:  scene.Placing(r3.Vec{Z: 0.1}, geom.Identity(), r3.Vec{X: 4, Y: 4, Z: 0.1}),
		Colour: scene.Colour{230, 200, 60},
	}}))
	return &landing{Env: e}
}

func (l *landing) Begin() error {
	o := l.Options
	l.onPad = false
	l.shown = false
	start := sim.Motion{Position: r3.Vec{Z: 0.9 * o.Ceiling}, Attitude: geom.Identity()}
	if o.RandomizeDrop {
		const lean = 0.3 // rad
		aside := 0.1 * o.MaxDisplacement
		start.Position = r3.Vec{X: l.Uniform(-aside, aside), Y: l.Uniform(-aside, aside), Z: o.Ceiling * l.Uniform(0.8, 0.9)}
		start.Attitude = geom.FromEuler(l.Uniform(-lean, lean), l.Uniform(-lean, lean), l.Uniform(-lean, lean))
	}
	if o.AccelerateDrop {
		start.Velocity.Z = -100
	}
	return l.Drone.SetMotion(start)
}

func (l *landing) Judge(o *Outcome) {
	position := l.Now.Position
	o.Collision = l.Touches(floor) || position.Z < 0
	o.OutOfBounds = offPad(&l.Now) > l.Options.MaxDisplacement || position.Z > l.Options.Ceiling
	if !l.Options.SparseReward {
		o.Reward += l.approach()
	}
	l.shown = l.onPad
	l.onPad = l.Touches(pad)
	if l.onPad {
		l.touchDown(o)
	}
	o.Terminated = o.Collision || o.OutOfBounds
}

// offPad returns the metres from the line above the pad's middle.
func offPad(m *sim.Motion) float64 { return geom.Length(geom.Flat(m.Position)) }

// approach returns the dense reward of a tick.
func (l *landing) approach() float64 {
	now, before := &l.Now, &l.Before
	centred := 0.3 / (offPad(now) + 0.1)
	inward := offPad(before) - offPad(now)
	descent := before.Position.Z - now.Position.Z
	braking := (now.Velocity.Z - before.Velocity.Z + 1) * math.Exp(-now.Position.Z)
	if now.Velocity.Z >= 0 {
		braking = -braking
	}
	return -0.3 + centred + 10*inward + 0.2*descent + 4*braking - math.Abs(now.Spin.Z) - tilt(now.Attitude)
}

// touchDown judges a tick on the pad by the speeds before it, which the pad has not yet stopped.
func (l *landing) touchDown(o *Outcome) {
	const (
		fatalSpin  = 0.35 // rad/s
		fatalSpeed = 1.0  // m/s
		still      = 0.02 // rad/s and m/s
		upright    = 0.1  // rad
	)
	o.Reward += 5 - 0.3*math.Abs(l.Now.Velocity.Z)
	spin := geom.Length(l.Before.Spin)
	speed := geom.Length(l.Before.Velocity)
	switch {
	case spin > fatalSpin || speed > fatalSpeed:
		o.Collision = true
	case spin < still && speed < still && tilt(l.Now.Attitude) < upright:
		o.Reward += 3
		o.Complete = true
		o.Truncated = true
	}
}

func (l *landing) Observe(into []float64) {
	into[0] = 0
	if l.shown {
		into[0] = 1
	}
}
