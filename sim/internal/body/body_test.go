package body_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
)

type constant struct{ Force, Torque r3.Vec }

func (c constant) Load(*body.State) (force, torque r3.Vec) { return c.Force, c.Torque }

func TestATumblingBodyKeepsItsEnergyAndAngularMomentum(t *testing.T) {
	for _, inertia := range []r3.Vec{{X: 2.5e-3, Y: 2.1e-3, Z: 4.3e-3}, {X: 4.856e-3, Y: 4.856e-3, Z: 8.801e-3}} {
		m := body.MassOf(body.Lump{Kg: 1, Inertia: geom.XYZOf(inertia)})
		var a body.Acceleration
		s := body.State{Attitude: geom.Identity(), Spin: r3.Vec{X: 3, Y: 2, Z: 1}}
		energy, momentum := r3.Dot(s.Spin, m.Momentum(s.Spin)), m.Momentum(s.Spin)
		var energyDrift, momentumDrift float64
		for range 240 * 60 {
			m.Step(&s, &a, constant{}, 1.0/240)
			energyDrift = max(energyDrift, math.Abs(r3.Dot(s.Spin, m.Momentum(s.Spin))/energy-1))
			momentumDrift = max(momentumDrift, geom.Length(r3.Sub(s.Attitude.Apply(m.Momentum(s.Spin)), momentum))/geom.Length(momentum))
		}
		t.Logf("energy drifts by %.1e, the momentum vector by %.1e", energyDrift, momentumDrift)
		if !(energyDrift < 1e-3 && momentumDrift < 1e-3) {
			t.Error("over 0.1%")
		}
	}
}

func TestHalvingTheStepQuartersTheError(t *testing.T) {
	end := func(steps int) r3.Vec {
		m := body.MassOf(body.Lump{Kg: 1, Inertia: geom.XYZ{1, 2, 2.5}}, body.Lump{Kg: 0.2, Position: geom.XYZ{1, 0.5, -1}})
		var a body.Acceleration
		s := body.State{Attitude: geom.Identity(), Spin: r3.Vec{X: 3, Y: 2, Z: 1}}
		for range steps {
			m.Step(&s, &a, constant{Force: r3.Vec{Z: 10}, Torque: r3.Vec{Y: 1}}, 1/float64(steps))
		}
		return s.Position
	}
	exact := end(20000)
	if ratio := geom.Length(r3.Sub(end(120), exact)) / geom.Length(r3.Sub(end(240), exact)); ratio < 3.8 {
		t.Errorf("the error fell by %.2f", ratio)
	}
}
