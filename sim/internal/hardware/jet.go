package hardware

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// Jet is what motors and boosters share: a thrust along an axis, which a gimbal may turn.
type Jet struct {
	Position geom.XYZ `toml:"position"`
	Axis     geom.XYZ `toml:"axis"`
	Thrust   float64  `toml:"thrust"` // N at most
	Twist    float64  `toml:"twist"`  // m: torque about the axis for each newton; positive for a clockwise propeller
	Lag      float64  `toml:"lag"`    // s
	Noise    float64  `toml:"noise"`
	Gimbal   *Gimbal  `toml:"gimbal"`

	direction, torque r3.Vec // of one newton
}

// Gimbal turns a thrust about its second axis, and then about its first.
type Gimbal struct {
	Axes  [2]geom.XYZ `toml:"axes"`
	Range [2]float64  `toml:"range"` // degrees each way
	Lag   float64     `toml:"lag"`
}

// SetDefaults gives the values of the keys that a file leaves out.
func (g *Gimbal) SetDefaults() {
	g.Axes = [2]geom.XYZ{{1, 0, 0}, {0, 1, 0}}
	g.Lag = 0.01
}

func (j *Jet) validate() error {
	err := cmp.Or(
		Places.Check("position", j.Position[:]...),
		checkDirection("axis", j.Axis),
		setting.Range{Min: 1e-4, Max: forces.Max, Unit: "N"}.Check("thrust", j.Thrust),
		setting.Range{Min: -1e4, Max: 1e4, Unit: "m"}.Check("twist", j.Twist),
		lags.Check("lag", j.Lag),
		setting.Range{Max: 0.2}.Check("noise", j.Noise),
	)
	if g := j.Gimbal; err == nil && g != nil {
		return setting.In("gimbal", checkDirection("axes", g.Axes[0]), checkDirection("axes", g.Axes[1]),
			setting.Range{Max: 80, Unit: "°"}.Check("range", g.Range[:]...), lags.Check("lag", g.Lag))
	}
	return err
}

// inputs adds the gimbal's to a part's own.
func (j *Jet) inputs(own ...part.Input) []part.Input {
	if j.Gimbal != nil {
		own = append(own, part.Input{Name: "gimbal 1", Min: -1, Max: 1}, part.Input{Name: "gimbal 2", Min: -1, Max: 1})
	}
	return own
}

// Direction returns the unit vector of the thrust when the gimbal is centred.
func (j *Jet) Direction() r3.Vec { return j.direction }

// TorqueAlong returns the torque of one newton in a direction.
func (j *Jet) TorqueAlong(direction r3.Vec) r3.Vec {
	return geom.Along(r3.Cross(j.Position.Vec(), direction), direction, j.Twist)
}

// Prepare implements [Preparer].
func (j *Jet) Prepare() {
	j.direction = unit(j.Axis)
	j.torque = j.TorqueAlong(j.direction)
}

// nozzle is a running [Jet]. A plain one is small, since a fleet has thousands.
type nozzle struct {
	jet    *Jet
	Thrust float64 // N in the middle of the last step
	level  actuator
	extras *extras // nil with no noise and no gimbal
}

type extras struct {
	random    *rand.Rand // nil for no noise
	spread    float64    // as a share of the level
	direction r3.Vec
	angles    [2]actuator // -1..1
}

func (j *Jet) newNozzle(s part.Setup) nozzle {
	n := nozzle{jet: j, level: newActuator(j.Lag, s)}
	if s.Noise != nil || j.Gimbal != nil {
		spread := j.Noise * math.Sqrt(240*s.Step) // Noise is that of a step at 240 Hz
		n.extras = &extras{random: s.Noise, spread: spread, direction: j.direction}
	}
	if j.Gimbal != nil {
		n.extras.angles = [2]actuator{newActuator(j.Gimbal.Lag, s), newActuator(j.Gimbal.Lag, s)}
	}
	return n
}

// Direction returns the unit vector of the thrust during the last step.
func (n *nozzle) Direction() r3.Vec {
	if n.extras != nil {
		return n.extras.direction
	}
	return n.jet.direction
}

// push returns the load of the present thrust. It also moves the gimbal through the step, and adds noise for the next.
func (n *nozzle) push(gimbal []float64) (force, torque r3.Vec) {
	n.addNoise()
	n.aim(gimbal)
	force = r3.Scale(n.Thrust, n.Direction())
	return force, n.jet.TorqueAlong(force)
}

func (n *nozzle) addNoise() {
	if e := n.extras; e != nil && e.random != nil {
		n.level.now = geom.Clamp(n.level.now*(1+e.spread*e.random.NormFloat64()), -2, 2)
	}
}

func (n *nozzle) aim(commands []float64) {
	if g, e := n.jet.Gimbal, n.extras; g != nil {
		e.direction = n.jet.direction
		for i := 1; i >= 0; i-- {
			angle := e.angles[i].follow(commands[i]) * geom.Radians(g.Range[i])
			e.direction = geom.FromVector(r3.Scale(angle, unit(g.Axes[i]))).Apply(e.direction)
		}
	}
}

func (n *nozzle) trim(commands []float64) {
	if n.jet.Gimbal != nil {
		n.extras.angles[0].now, n.extras.angles[1].now = commands[0], commands[1]
		n.aim(commands)
	}
}

func (n *nozzle) report(state []float64) []float64 {
	if n.jet.Gimbal != nil {
		state = append(state, n.extras.angles[0].now, n.extras.angles[1].now)
	}
	return state
}
