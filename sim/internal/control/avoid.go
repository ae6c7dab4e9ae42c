package control

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// berth is the gap, in metres, at which assisted flight comes to rest before an obstacle.
const berth = 0.15

// Obstacle is the nearest point of something solid.
type Obstacle struct {
	Toward   r3.Vec  // unit vector
	Distance float64 // m from the hull
}

// gentle is a braking that works in any direction, upward too.
func (t *tuning) gentle(feel *gait) braking {
	return braking{min(0.5*accelFor(max(feel.Speed, 2), feel.gain), 0.6*t.hard.accel, 0.8*maxFall), 0.4 * feel.gain}
}

// Sight returns how far off an obstacle can matter at a velocity.
func (h *Hover) Sight(velocity r3.Vec, cfg *Config) float64 {
	c := &h.cascade
	b, speed := c.gentle(new(gait).set(c.tuning, cfg.Feel)), geom.Length(velocity)+1
	return berth + speed*(speed/(2*b.accel)+1/b.gain+c.tiltLag)
}

// avoid takes out of a wish what would run into the obstacles, and leaves what runs along them. Ahead is
// how far the lead state is past the true one.
func (h *Hover) avoid(w *wish, ahead, velocity r3.Vec, feel *gait) {
	b := h.cascade.gentle(feel)
	for pass := range 3 { // in a corner, clearing one can aim at another
		for _, o := range h.Obstacles {
			allowed, slope := b.speed(o.Distance - berth - r3.Dot(ahead, o.Toward))
			excess := r3.Dot(w.velocity, o.Toward) - max(allowed, -0.5)
			if closing := r3.Dot(velocity, o.Toward); pass == 0 && closing > 0.8*allowed && closing > 0 {
				w.accel = geom.Along(w.accel, o.Toward, min(0, -slope*closing-r3.Dot(w.accel, o.Toward)))
			}
			w.velocity = geom.Along(w.velocity, o.Toward, -max(0, excess))
		}
	}
}
