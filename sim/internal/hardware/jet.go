package hardware

import (
	"cmp"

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
}

// Gimbal turns a thrust about its second axis, and then about its first.
type Gimbal struct {
	Axes  [2]geom.XYZ `toml:"axes"`
	Range [2]float64  `toml:"range"` // degrees each way
	Lag   float64     `toml:"lag"`
}

// SetDefaults gives the values of the keys that a file leaves out.
func (g *Gimbal) SetDefaults() { g.Axes, g.Lag = [2]geom.XYZ{{1, 0, 0}, {0, 1, 0}}, 0.01 }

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
		return setting.In("gimbal", checkDirection("axes", g.Axes[0]), checkDirection("axes", g.Axes[1]), setting.Range{Max: 80, Unit: "°"}.Check("range", g.Range[:]...), lags.Check("lag", g.Lag))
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
func (j *Jet) Direction() r3.Vec { return unit(j.Axis) }

// LoadAlong returns the load of one newton in a direction.
func (j *Jet) LoadAlong(direction r3.Vec) part.Load {
	return part.At(j.Position.Vec(), direction).Add(part.Load{Torque: r3.Scale(j.Twist, direction)})
}

// Nozzle is a running [Jet].
type Nozzle struct {
	Unit   part.Load // of one newton during the last step
	Thrust float64   // N in the middle of the last step
	gimbal *swivel   // nil for none
}

type swivel struct {
	*Jet
	axes      [2]r3.Vec // as long as their range in radians
	direction r3.Vec
	angles    [2]actuator // -1..1
}

func (j *Jet) newNozzle(s part.Setup) Nozzle {
	n := Nozzle{Unit: j.LoadAlong(j.Direction())}
	if g := j.Gimbal; g != nil {
		n.gimbal = &swivel{Jet: j, direction: j.Direction()}
		for i := range g.Axes {
			n.gimbal.axes[i], n.gimbal.angles[i] = r3.Scale(geom.Radians(g.Range[i]), unit(g.Axes[i])), newActuator(g.Lag, s)
		}
	}
	return n
}

// aim moves the gimbal through one step.
func (n *Nozzle) aim(commands []float64) {
	g, direction := n.gimbal, n.gimbal.direction
	for i := 1; i >= 0; i-- {
		direction = geom.FromVector(r3.Scale(g.angles[i].follow(commands[i]), g.axes[i])).Apply(direction)
	}
	n.Unit = g.LoadAlong(direction)
}

func (n *Nozzle) load() part.Load {
	return part.Load{Force: r3.Scale(n.Thrust, n.Unit.Force), Torque: r3.Scale(n.Thrust, n.Unit.Torque)}
}

func (n *Nozzle) trim(commands []float64) {
	if g := n.gimbal; g != nil {
		g.angles[0].now, g.angles[1].now = commands[0], commands[1]
		n.aim(commands)
	}
}

func (n *Nozzle) report(state []float64) []float64 {
	if g := n.gimbal; g != nil {
		state = append(state, g.angles[0].now, g.angles[1].now)
	}
	return state
}
