package control

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// PID retunes one loop. On each axis the loop acts on P times its error, plus I times the error's integral, plus D
// times its rate. So P = 1 alone leaves the loop as it is.
type PID struct{ P, I, D r3.Vec }

// Gains retune the cascade while it pursues a goal. They must not change once a goal has them.
type Gains struct {
	Rate, Angle PID     // about the body's axes
	Velocity    PID     // forward, left and up
	Position    PID     // along the world's axes
	Observer    float64 // a factor on how fast a lasting vertical force is learned
}

// The most that an integral adds to an error, and that a retuned loop may ask for.
const (
	positionWindup = 2.0 // m
	velocityWindup = 5.0 // m/s², since the error has been through the loop's own gain
	spinWindup     = 2.0 // rad/s
	maxTunedSpin   = 100 // rad/s
)

// loopMemory is what a [PID] keeps of its error.
type loopMemory struct {
	integral r3.Vec // with its gain
	lagged   r3.Vec
	begun    bool
}

// shape returns the error that a retuned loop acts on.
func (m *loopMemory) shape(pid *PID, e r3.Vec, dt, windup float64) r3.Vec {
	const lag = 0.03 // s over which the rate is smoothed
	if !m.begun {
		m.lagged, m.begun = e, true
	}
	rate := r3.Scale(1/(lag+dt), r3.Sub(e, m.lagged))
	m.lagged = geom.Along(m.lagged, rate, dt)
	m.integral = geom.Limit(geom.Along(m.integral, times(pid.I, e), dt), windup)
	return r3.Add(r3.Add(times(pid.P, e), m.integral), times(pid.D, rate))
}

func times(a, b r3.Vec) r3.Vec { return r3.Vec{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

// retuned is some gains at work.
type retuned struct {
	*Gains
	dt                                 float64
	rate, angle, level, rise, position loopMemory
	facing                             geom.Rotation // the airframe's heading
	placing                            [2]bool       // the horizontal and the vertical position loop are at work
}

// retune observes as a goal's gains ask. They begin with no memory.
func (h *Hover) retune(s *Sense, gains *Gains) *retuned {
	c := &h.cascade
	if h.retuned == nil || h.retuned.Gains != gains || h.law != pursuing {
		h.retuned = &retuned{Gains: gains, dt: c.dt}
	}
	known := c.outside.Z
	c.observe(s)
	c.outside.Z = geom.Lerp(known, c.outside.Z, min(gains.Observer, 1/c.observing))
	h.retuned.facing = geom.FromEuler(0, 0, c.facing)
	return h.retuned
}

// way retunes the position loop, given the way to its goal and the velocity.
func (r *retuned) way(g *Goal, way, closing r3.Vec) (r3.Vec, r3.Vec) {
	if loops := [2]bool{g.Level == Position, g.Rise == Height}; loops != r.placing { // an idle loop must not pull
		r.position, r.placing = loopMemory{}, loops
	}
	return r.position.shape(&r.Position, way, r.dt, positionWindup), times(r.Position.P, closing)
}

// levelAccel retunes the horizontal velocity loop.
func (r *retuned) levelAccel(accel r3.Vec) r3.Vec {
	return geom.Flat(r.facing.Apply(r.level.shape(&r.Velocity, r.facing.Undo(accel), r.dt, velocityWindup)))
}

// riseAccel retunes the vertical velocity loop.
func (r *retuned) riseAccel(accel r3.Vec) r3.Vec {
	return r.rise.shape(&r.Velocity, accel, r.dt, velocityWindup)
}

// spin retunes the loops that a goal passes through on its way from the attitude to the torque.
func (r *retuned) spin(s *Sense, g *Goal, spin r3.Vec) r3.Vec {
	if g.Level != Rates {
		shaped := r.angle.shape(&r.Angle, spin, r.dt, spinWindup)
		if !g.Facing { // a rate of turn enters below the attitude loop
			shaped.Z = spin.Z
		}
		spin = geom.Limit(shaped, maxTunedSpin)
	}
	return geom.Limit(r3.Add(s.Spin, r.rate.shape(&r.Rate, r3.Sub(spin, s.Spin), r.dt, spinWindup)), maxTunedSpin)
}
