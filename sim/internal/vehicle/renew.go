package vehicle

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/hardware"
	"drone-sim/sim/part"
)

// Variation is how a vehicle differs from its design, in factors. The autopilot is not told of it.
type Variation struct {
	Mass, Inertia float64
	Thrust        []float64 // of each motor and booster, in the order of the parts
}

// variation is a [Variation] in force.
type variation struct {
	Variation
	mass body.Mass // the true one
}

// Reseed starts the noise again from a seed, now and at each [Vehicle.Renew].
func (v *Vehicle) Reseed(seed [2]uint64) {
	v.seed = seed
	if v.noise != nil {
		v.noise.Seed(seed[0], seed[1])
	}
}

// Thrusters returns the number of motors and boosters.
func (d *Design) Thrusters() int { return len(d.thrusters) }

// Vary makes the vehicle differ from its design, until it is called again. It allocates only the first time.
func (v *Vehicle) Vary(by Variation) {
	if v.varied == nil {
		v.varied = &variation{}
	}
	v.varied.Mass = by.Mass
	v.varied.Inertia = by.Inertia
	v.varied.Thrust = append(v.varied.Thrust[:0], by.Thrust...)
	v.mass = &v.varied.mass
	v.weigh()
	factors := by.Thrust
	for _, p := range v.parts {
		if t, ok := p.(hardware.Thruster); ok {
			t.Scale(factors[0])
			factors = factors[1:]
		}
	}
}

// Renew returns the vehicle as [Build.New] made it, but with its present seed and variation. It must then be settled.
// Where every part allows it, that is the same vehicle and nothing is allocated.
func (v *Vehicle) Renew() *Vehicle {
	if slices.ContainsFunc(v.parts, cannotRenew) {
		return v.rebuilt()
	}
	for _, p := range v.parts {
		p.(hardware.Renewer).Renew()
	}
	v.Reseed(v.seed)
	v.twist = r3.Vec{}
	v.goal = control.Goal{}
	v.weigh()
	if v.Hover != nil {
		v.Hover.Forget()
	}
	return v
}

func cannotRenew(p part.Part) bool {
	_, can := p.(hardware.Renewer)
	return !can
}

func (v *Vehicle) rebuilt() *Vehicle {
	fresh := v.New()
	fresh.Reseed(v.seed)
	if v.varied != nil {
		fresh.Vary(v.varied.Variation)
	}
	return fresh
}

// newNoise returns the random numbers of the parts.
func (v *Vehicle) newNoise() *rand.Rand {
	v.noise = rand.NewPCG(v.seed[0], v.seed[1])
	return rand.New(v.noise)
}
