package control

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/hardware"
)

func plusFrame() (rotors []Thruster) {
	for i, at := range []geom.XYZ{{0.2, 0, 0}, {0, -0.2, 0}, {-0.2, 0, 0}, {0, 0.2, 0}} {
		rotors = append(rotors, Thruster{
			Jet: &hardware.Jet{Position: at, Axis: geom.XYZ{0, 0, 1}, Thrust: 3, Twist: 0.04 * float64(1-i%2*2)},
		})
		rotors[i].Prepare()
	}
	return rotors
}

func TestTheMixerOfAPlusFrameHasTheTextbookSigns(t *testing.T) {
	m, err := newMixer(plusFrame(), r3.Vec{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []r3.Vec{{Y: -2.5, Z: 6.25}, {X: -2.5, Z: -6.25}, {Y: 2.5, Z: 6.25}, {X: 2.5, Z: -6.25}} {
		if r3.Norm(r3.Sub(m.shares[i].torque, want)) > 1e-9 || math.Abs(m.shares[i].collective-0.25) > 1e-9 {
			t.Errorf("rotor %d has %+v, want torque %v", i+1, m.shares[i], want)
		}
	}
}

func TestSaturationGivesUpYawBeforeRollAndPitch(t *testing.T) {
	rotors := plusFrame()
	m, _ := newMixer(rotors, r3.Vec{})
	rapid.Check(t, func(t *rapid.T) {
		torque := rapid.Float64Range(-1.5, 1.5)
		want := r3.Vec{X: torque.Draw(t, "roll"), Y: torque.Draw(t, "pitch"), Z: torque.Draw(t, "yaw")}
		thrusts := make([]float64, 4)
		m.mix(rapid.Float64Range(0, 20).Draw(t, "thrust"), want, thrusts)
		var got struct{ Torque r3.Vec }
		for i, thrust := range thrusts {
			if !(thrust > -1e-9 && thrust < 3+1e-9) {
				t.Fatalf("rotor %d is asked for %v N", i+1, thrust)
			}
			got.Torque = r3.Add(got.Torque, rotors[i].TorqueAlong(r3.Vec{Z: thrust}))
		}
		const mostTorque = 0.6 // N·m: one rotor at 3 N and the opposite one stopped
		fits := min(1, mostTorque/max(math.Abs(want.X), math.Abs(want.Y)))
		if math.Hypot(got.Torque.X-fits*want.X, got.Torque.Y-fits*want.Y) > 1e-9 {
			t.Fatalf("got %v for %v", got.Torque, want)
		}
		if got.Torque.Z*want.Z < -1e-12 || math.Abs(got.Torque.Z) > math.Abs(want.Z)+1e-9 {
			t.Fatalf("got yaw %v for %v", got.Torque.Z, want.Z)
		}
	})
}

func TestRotorsThatCannotSteerAreRefused(t *testing.T) {
	rotors := plusFrame()
	for _, rotor := range rotors {
		rotor.Twist = 0.04
	}
	if _, err := newMixer(rotors, r3.Vec{}); err == nil {
		t.Error("four propellers that turn the same way were accepted")
	}
}
