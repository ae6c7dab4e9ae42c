package session

import (
	"time"

	"drone-sim/sim"
)

// worldBudget is how long anyone spends on catching the world up, before the others get their turn at it.
const worldBudget = 10 * time.Millisecond

// Pace is how well the world keeps up with the wall clock.
type Pace struct {
	Share float64 // of real time at which it ran in the last second
	Slow  bool    // it has fallen behind for more than a moment

	since  time.Time
	lost   float64 // s that the world had dropped by then
	behind int     // seconds in a row in which it fell behind
}

// measure takes the seconds that the world has dropped so far, of a clock that runs at some times the wall's.
func (p *Pace) measure(now time.Time, lost, speed float64) {
	const keepingUp = 0.97
	elapsed := now.Sub(p.since).Seconds()
	if p.since.IsZero() {
		p.since = now
	}
	if elapsed < 1 || p.since.Equal(now) {
		return
	}
	p.Share = max(0, 1-(lost-p.lost)/speed/elapsed)
	p.since = now
	p.lost = lost
	p.behind++
	if p.Share >= keepingUp {
		p.behind = 0
	}
	p.Slow = p.behind > 1 // one stall is no news
}

func (s *Session) watchPace() {
	var lost float64
	s.world.Do(func(w *sim.World) { lost = w.Lost() })
	wasSlow := s.Pace.Slow
	s.Pace.measure(s.Now, lost, s.world.Speed())
	if s.Pace.Slow && !wasSlow {
		s.Notices.Warn("The world cannot keep up, and runs slow, at %.0f%% of real time. The packets keep their beat, "+
			"and a take keeps its time. Fly fewer drones, or lower the physics rate.", 100*s.Pace.Share)
	} else if wasSlow && !s.Pace.Slow {
		s.Notices.Notify("The world runs in real time again.")
	}
}
