package hardware

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// MotorSpec describes a motor and its propeller, whose thrust and torque grow with the square of its speed.
type MotorSpec struct {
	Jet
	TopSpeed   float64 `toml:"top_speed"` // rad/s
	Idle       float64 `toml:"idle"`      // the least share of it that an autopilot asks for
	Reversible bool    `toml:"reversible"`
}

// Validate implements [part.Spec].
func (s *MotorSpec) Validate() error {
	return cmp.Or(
		s.validate(),
		setting.Range{Min: 1, Max: 1e5, Unit: "rad/s"}.Check("top_speed", s.TopSpeed),
		setting.Range{Max: 0.5}.Check("idle", s.Idle),
	)
}

// Inputs are the duty, which is a share of the top speed, and those of any gimbal.
func (s *MotorSpec) Inputs() []part.Input {
	duty := part.Input{Name: "duty", Max: 1}
	if s.Reversible {
		duty.Min = -1
	}
	return s.inputs(duty)
}

// New implements [part.Spec].
func (s *MotorSpec) New(setup part.Setup) part.Part { return &Motor{s.newNozzle(setup), s} }

// Motor is a running motor.
type Motor struct {
	nozzle
	Spec *MotorSpec
}

// Duty returns its speed as a share of the top speed.
func (m *Motor) Duty() float64 { return m.level.now }

// Advance implements [part.Part].
func (m *Motor) Advance(commands []float64) (force, torque r3.Vec) {
	duty, jet := m.level.follow(commands[0]), m.jet
	thrust := jet.Thrust * duty * math.Abs(duty)
	m.Thrust = thrust
	if m.extras != nil {
		return m.push(commands[1:])
	}
	return r3.Scale(thrust, jet.direction), r3.Scale(thrust, jet.torque)
}

// AdvanceFixed is [Motor.Advance] for motors with no gimbal, which have one command each. It returns the sum of their loads.
func AdvanceFixed(motors []Motor, commands []float64) (force, torque r3.Vec) {
	for i := range motors {
		m := &motors[i]
		duty := m.level.follow(commands[i])
		m.Thrust = m.jet.Thrust * duty * math.Abs(duty)
		force = geom.Along(force, m.jet.direction, m.Thrust)
		torque = geom.Along(torque, m.jet.torque, m.Thrust)
	}
	for i := range motors {
		if m := &motors[i]; m.extras != nil {
			m.addNoise()
		}
	}
	return force, torque
}

// Trim implements [Trimmer].
func (m *Motor) Trim(commands []float64) {
	m.level.now, m.Thrust = commands[0], m.jet.Thrust*commands[0]*math.Abs(commands[0])
	m.trim(commands[1:])
}

// Report appends the duty, and the angles of any gimbal as shares of their range.
func (m *Motor) Report(state []float64) []float64 { return m.report(append(state, m.level.now)) }
