// Package hardware holds the built-in kinds of part.
package hardware

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/part"
	"drone-sim/sim/setting"
)

// Kinds returns a way to make the default spec of each kind, by its name in a file.
func Kinds() map[string]func() part.Spec {
	up, ahead := geom.XYZ{0, 0, 1}, geom.XYZ{1, 0, 0}
	return map[string]func() part.Spec{
		"motor":   func() part.Spec { return &MotorSpec{Jet: Jet{Axis: up, Lag: 0.02}, TopSpeed: 1000, Idle: 0.05} },
		"booster": func() part.Spec { return &BoosterSpec{Jet: Jet{Axis: up, Lag: 0.01}, Start: 1} },
		"surface": func() part.Spec {
			return &SurfaceSpec{
				Lift: up, Forward: ahead, Slope: 6.283, Stall: [2]float64{-9, 9}, Flap: 0.3, FlapGain: 0.65, Friction: 0.01, Lag: 0.05,
			}
		},
		"drag":  func() part.Spec { return &DragSpec{} },
		"wheel": func() part.Spec { return &WheelSpec{Grip: 1, TopSpeed: 40} },
	}
}

// Preparer is a valid spec that works out once what all its parts share.
type Preparer interface{ Prepare() }

// Trimmer is a part whose actuators can be put at their commands at once.
type Trimmer interface{ Trim(commands []float64) }

// The accepted ranges that several kinds share.
var (
	Places  = setting.Range{Min: -100, Max: 100, Unit: "m"}
	Lengths = setting.Range{Min: 0.001, Max: 100, Unit: "m"}
	forces  = setting.Range{Max: 1e7, Unit: "N"}
	lags    = setting.Range{Max: 5, Unit: "s"}
	shares  = setting.Range{Max: 1}
)

func checkDirection(key string, v geom.XYZ) error {
	if length := geom.Length(v.Vec()); !(1e-6 < length && length < 1e6) {
		return setting.Errorf(key, "must be a direction, such as [0, 0, 1]")
	}
	return nil
}

func unit(v geom.XYZ) r3.Vec { return r3.Unit(v.Vec()) }

// actuator follows its command with a first-order lag, exactly.
type actuator struct {
	now      float64 // at the end of the last step
	halfStep float64 // share of an error that survives half a step
}

func newActuator(lag float64, s part.Setup) actuator {
	return actuator{halfStep: math.Exp(-s.Step / 2 / lag)}
}

// follow advances by one step, and returns the value in its middle.
func (a *actuator) follow(command float64) float64 {
	behind := (a.now - command) * a.halfStep
	if behind*behind < 1e-60 { // or it would decay into subnormal numbers, which are very slow
		behind = 0
	}
	a.now = command + behind*a.halfStep
	return command + behind
}
