package sim

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const gustTime = 2.0 // s over which a gust comes and goes

// Wind is the motion of the air. A program can add any field to it: see [World.SetWindField].
type Wind struct {
	Steady geom.XYZ `toml:"steady" comment:"the air's velocity, m/s"`
	Gusts  float64  `toml:"gusts" comment:"standard deviation of the horizontal gusts, m/s"`
	Shear  float64  `toml:"shear" comment:"the steady wind grows with height over 10 m to this power; 0.14 suits open ground"`
}

func (w Wind) validate() error {
	return cmp.Or(
		limits.Wind.Check("steady", w.Steady[:]...),
		limits.Gusts.Check("gusts", w.Gusts),
		limits.Shear.Check("shear", w.Shear),
	)
}

// gusts is an Ornstein-Uhlenbeck process with unit variance horizontally, and half the spread upward.
type gusts struct {
	random *rand.Rand
	now    r3.Vec
	source *rand.PCG
	seed   int64
}

func newGusts(seed int64) gusts {
	source := rand.NewPCG(uint64(seed), 0)
	return gusts{random: rand.New(source), source: source, seed: seed}
}

// restart begins again in still air.
func (g *gusts) restart(seed int64) {
	g.source.Seed(uint64(seed), 0)
	g.seed = seed
	g.now = r3.Vec{}
}

// blow advances by one step and returns the air's velocity.
func (g *gusts) blow(w *Wind, dt float64) r3.Vec {
	if w.Gusts > 0 {
		kick := r3.Vec{X: g.random.NormFloat64(), Y: g.random.NormFloat64(), Z: g.random.NormFloat64() / 2}
		g.now = geom.Along(r3.Scale(1-dt/gustTime, g.now), kick, math.Sqrt(2*dt/gustTime))
	}
	return geom.Along(w.Steady.Vec(), g.now, w.Gusts)
}

// SetWindField adds a wind that depends on the time and the place, in m/s, or none for nil. Each drag body and
// lifting surface samples it where it is. It may be called from several goroutines at once, and must not wait.
func (w *World) SetWindField(field func(seconds float64, at r3.Vec) r3.Vec) {
	w.field, w.around.Field = field, nil
	if field != nil || w.settings.Wind.Shear != 0 {
		w.around.Field = w.localWind
	}
}

// SetForce pushes the centre of mass of every vehicle with a lasting force, in newtons in the world.
func (w *World) SetForce(force r3.Vec) {
	w.around.Force = nil
	if force != (r3.Vec{}) {
		w.around.Force = &force
	}
}

// localWind returns how the wind at a place differs from that everywhere.
func (w *World) localWind(at r3.Vec) (more r3.Vec) {
	const usualHeight = 10 // m
	if wind := &w.settings.Wind; wind.Shear != 0 {
		more = r3.Scale(math.Pow(max(0, at.Z-w.around.Floor)/usualHeight, wind.Shear)-1, wind.Steady.Vec())
	}
	if w.field != nil {
		const strongest = 1000 // m/s; clamping also takes out NaN
		v := w.field(w.Time(), at)
		more = r3.Add(more, r3.Vec{
			X: geom.Clamp(v.X, -strongest, strongest),
			Y: geom.Clamp(v.Y, -strongest, strongest),
			Z: geom.Clamp(v.Z, -strongest, strongest),
		})
	}
	return more
}
