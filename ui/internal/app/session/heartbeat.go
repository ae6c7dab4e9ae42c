package session

import (
	"context"
	"time"

	"drone-sim/sim"
)

const (
	heartbeat    = 25 * time.Millisecond
	saveInterval = 500 * time.Millisecond
	durableEvery = 10 // flushes of a recording; waiting for the disk each time could delay the next
)

// Run keeps the session going until it is closed, whether or not a window ticks it. At each heartbeat it calls
// beat, with the lock held.
func (s *Session) Run(beat func()) {
	flushes := 0
	s.every(heartbeat, s.keepClock)
	s.every(heartbeat, func() { s.beat(beat) })
	s.every(saveInterval, func() { s.Store.Flush() })
	s.every(saveInterval, func() {
		flushes++
		s.Transport.Flush(flushes%durableEvery == 0)
	})
}

// keepClock asks for the world's time, which a slow stream and a busy window may not do often enough.
func (s *Session) keepClock() { s.world.Now(time.Now(), func(*sim.World) {}) }

func (s *Session) beat(beat func()) {
	s.Lock()
	defer s.Unlock()
	if now := time.Now(); now.Sub(s.Now) > heartbeat/2 { // unless the window has just done so
		s.Tick(now)
	}
	beat()
}

// every calls work at an interval on a goroutine of its own.
func (s *Session) every(interval time.Duration, work func()) {
	s.workers.Go(func() { repeat(s.ctx, interval, work) })
}

func repeat(ctx context.Context, interval time.Duration, work func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			work()
		}
	}
}
