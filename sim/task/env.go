package task

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const (
	tickRate      = 120 // Hz of the flight controller, and of the rewards
	stepsInTick   = 2   // of the physics
	settlingTicks = 10  // before an episode's first observation
	floor         = 0   // its index in a contact
)

// Env is one environment of a batch. Its fields are for [Rules] to read. It must not be used during a step or a reset of
// its batch, except by its own rules.
type Env struct {
	World   *sim.World
	Drone   *sim.Drone
	Options *Options
	Random  *rand.Rand // of this episode
	// Now is the vehicle's state after the last tick, and Before its state a tick earlier.
	Now, Before sim.Motion

	kind     *kind
	rules    Rules
	outcome  Outcome
	steps    int   // in this episode
	struck   []int // the indices of what it began to touch in the last tick
	action   []float64
	setpoint []float64
	begun    bool // it has been reset

	source   rand.PCG
	seed     uint64 // of this episode
	nextSeed uint64
	thrust   []float64 // the factor of each thruster
	view     *scene.Instant
	viewed   *scene.Scene // of which that is a view
}

// kind is what the environments of a batch share.
type kind struct {
	Task
	options  Options
	spaces   Spaces
	mode     sim.SetpointMode
	ticks    int // in a step
	maxSteps int
}

func newKind(t Task, o Options) (*kind, error) {
	spaces, err := t.Spaces(o)
	if err != nil {
		return nil, err
	}
	mode, err := t.mode(&o)
	return &kind{
		Task: t, options: o, spaces: spaces, mode: mode,
		ticks: tickRate / o.AgentHz, maxSteps: int(float64(o.AgentHz) * o.MaxDurationSeconds),
	}, err
}

func newEnv(k *kind, seed uint64) (*Env, error) {
	world, err := sim.NewWorld(k.settings(&k.options))
	if err != nil {
		return nil, err
	}
	e := &Env{World: world, Drone: world.Drone(0), Options: &k.options, kind: k, nextSeed: seed}
	e.Random = rand.New(&e.source)
	e.action = make([]float64, k.spaces.ActionSize())
	e.setpoint = make([]float64, k.spaces.ActionSize())
	e.thrust = make([]float64, e.Drone.Thrusters())
	e.struck = make([]int, 0, stepsInTick)
	world.OnContact(func(_ int, c sim.Contact) { e.struck = append(e.struck, c.Index) })
	e.rules = k.New(e)
	return e, nil
}

// Seed sets the seed of the next episode. Each later one follows from the one before it.
func (e *Env) Seed(seed uint64) { e.nextSeed = seed }

// EpisodeSeed returns the seed of the present episode. [Env.Seed] with it and a reset give that episode again.
func (e *Env) EpisodeSeed() uint64 { return e.seed }

// Uniform draws a number from a range.
func (e *Env) Uniform(low, high float64) float64 { return low + (high-low)*e.Random.Float64() }

// Touches reports whether the vehicle touched something in the last tick: the floor for 0, or else the body of the
// scene with that number, counted from 1.
func (e *Env) Touches(index int) bool {
	return slices.Contains(e.struck, index) || e.Drone.Touches(index)
}

// Snapshot is that of the world, with the task's targets in the scene. Unlike the world's own, it stays as it is when
// the task moves its gates. It allocates.
func (e *Env) Snapshot(into *sim.Snapshot) {
	e.World.Snapshot(into)
	bodies := slices.Concat(into.Scene.Bodies, into.Scene.Scenery)
	if rules, ok := e.rules.(marked); ok && e.begun {
		bodies = append(bodies, rules.markers()...)
	}
	into.Scene = scene.New(bodies).In(into.Scene.Surroundings())
}

// reset begins the next episode.
func (e *Env) reset() error {
	e.begun = false
	e.seed = e.nextSeed
	e.source.Seed(scrambled(e.seed), e.seed)
	e.nextSeed = e.Random.Uint64()
	e.World.Reseed(e.Random.Int64())
	if err := e.vary(); err != nil {
		return err
	}
	e.World.Restart()
	if err := e.rules.Begin(); err != nil {
		return err
	}
	if err := e.rest(); err != nil {
		return err
	}
	for range settlingTicks {
		e.tick()
	}
	e.outcome = Outcome{}
	e.steps = 0
	e.begun = true
	return nil
}

// scrambled is the last stage of SplitMix64. It makes seeds that are neighbours unrelated.
func scrambled(seed uint64) uint64 {
	seed = (seed ^ seed>>30) * 0xBF58476D1CE4E5B9
	seed = (seed ^ seed>>27) * 0x94D049BB133111EB
	return seed ^ seed>>31
}

// vary draws the vehicle and the wind. It always draws as many numbers, so that these options change no target.
func (e *Env) vary() error {
	o := e.Options
	mass := e.Uniform(1-o.VaryMass, 1+o.VaryMass)
	inertia := e.Uniform(1-o.VaryInertia, 1+o.VaryInertia)
	for i := range e.thrust {
		e.thrust[i] = e.Uniform(1-o.VaryMotors, 1+o.VaryMotors)
	}
	speed := e.Uniform(0, o.VaryWind)
	bearing := e.Uniform(0, 2*math.Pi)
	gusts := e.Uniform(0, o.VaryGusts)

	if o.VaryMass > 0 || o.VaryInertia > 0 || o.VaryMotors > 0 {
		if err := e.Drone.Vary(mass, inertia, e.thrust); err != nil {
			return err
		}
	}
	if o.VaryWind == 0 && o.VaryGusts == 0 {
		return nil
	}
	sin, cos := math.Sincos(bearing)
	return e.World.SetWind(sim.Wind{Steady: geom.XYZ{speed * cos, speed * sin, 0}, Gusts: gusts})
}

// rest begins the flight mode. It holds what the mode can hold, and gives no thrust where the action sets that.
func (e *Env) rest() error {
	clear(e.action)
	if err := e.Drone.SetMode(e.kind.mode.Name); err != nil {
		return err
	}
	if e.Options.FlightMode > 0 {
		return nil
	}
	return e.Drone.SetSetpoint(e.action...)
}

// act clips an action, and holds it until the next.
func (e *Env) act(action []float64) error {
	k := e.kind
	for i, value := range action {
		e.action[i] = geom.Clamp(value, k.spaces.ActionLow[i], k.spaces.ActionHigh[i])
	}
	copy(e.setpoint, e.action)
	if k.Setpoint != nil {
		k.Setpoint(e.setpoint)
	}
	return e.Drone.SetSetpoint(e.setpoint...)
}

// step flies an action, until the step or the episode ends.
func (e *Env) step(action []float64) error {
	if err := e.act(action); err != nil {
		return err
	}
	e.outcome.Reward = e.kind.StepReward
	for tick := 0; tick < e.kind.ticks && !e.outcome.ended(); tick++ {
		e.tick()
		e.outcome.Truncated = e.steps > e.kind.maxSteps
		e.rules.Judge(&e.outcome)
	}
	e.steps++
	return nil
}

func (e *Env) tick() {
	e.struck = e.struck[:0]
	for range stepsInTick {
		e.World.Step()
	}
	e.Before = e.Now
	e.Now = e.Drone.Motion()
}

// observe fills one observation.
func (e *Env) observe(into []float64) {
	m := &e.Now
	values := appendVec(into[:0], m.Spin)
	if e.Options.AngleRepresentation == Euler {
		roll, pitch, yaw := m.Attitude.Euler()
		values = append(values, roll, pitch, yaw)
	} else {
		q := withEulerSign(m.Attitude)
		values = append(values, q.Imag, q.Jmag, q.Kmag, q.Real)
	}
	values = appendVec(values, m.Attitude.Undo(m.Velocity))
	values = appendVec(values, m.Position)
	values = e.Drone.Auxiliary(append(values, e.action...))
	e.rules.Observe(into[len(values):])
}

func appendVec(values []float64, v r3.Vec) []float64 { return append(values, v.X, v.Y, v.Z) }

// withEulerSign chooses between the two quaternions of an attitude as PyFlyt does: it is the one that its Euler angles
// give. The real part of that is never below -√½.
func withEulerSign(q geom.Rotation) geom.Rotation {
	if q.Real > math.Sqrt2/2 {
		return q
	}
	return geom.FromEuler(q.Euler())
}

// tilt returns the length of the vector of roll and pitch, in radians.
func tilt(q geom.Rotation) float64 {
	w, x, y, z := q.Real, q.Imag, q.Jmag, q.Kmag
	roll := math.Atan2(2*(w*x+y*z), 1-2*(x*x+y*y))
	pitch := math.Asin(geom.Clamp(2*(w*y-z*x), -1, 1))
	return math.Sqrt(roll*roll + pitch*pitch)
}
