package sim

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const gustTime = 2.0 // s over which a gust comes and goes

// Wind is the motion of the air, the same everywhere.
type Wind struct {
	Steady geom.XYZ `toml:"steady" comment:"the air's velocity, m/s"`
	Gusts  float64  `toml:"gusts" comment:"standard deviation of the horizontal gusts, m/s"`
	Seed   int64    `toml:"seed" comment:"the same seed gives the same gusts"`
}

func (w Wind) validate() error {
	return cmp.Or(limits.Wind.Check("steady", w.Steady[:]...), limits.Gusts.Check("gusts", w.Gusts))
}

// gusts is an Ornstein-Uhlenbeck process with unit variance horizontally, and half the spread upward.
type gusts struct {
	random *rand.Rand
	now    r3.Vec
}

func newGusts(seed int64) gusts {
	return gusts{random: rand.New(rand.NewPCG(uint64(seed), 0))}
}

// blow advances by one step and returns the air's velocity.
func (g *gusts) blow(w *Wind) r3.Vec {
	if w.Gusts > 0 {
		kick := r3.Vec{X: g.random.NormFloat64(), Y: g.random.NormFloat64(), Z: g.random.NormFloat64() / 2}
		g.now = geom.Along(r3.Scale(1-stepTime/gustTime, g.now), kick, math.Sqrt(2*stepTime/gustTime))
	}
	return geom.Along(w.Steady.Vec(), g.now, w.Gusts)
}
