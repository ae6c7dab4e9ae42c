package apptest

import (
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim"
)

// Performers stands in for the trackers on a network, so that no session of a test listens there.
type Performers struct {
	Listening bool

	mu    sync.Mutex
	heard []dmx.HeardTracker
}

// Hear replaces the trackers. They are in the order of their numbers.
func (p *Performers) Hear(trackers ...dmx.HeardTracker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard = trackers
}

// Listen only notes that it was asked to.
func (p *Performers) Listen(dmx.TrackerInput, string) { p.Listening = true }

// Close undoes Listen.
func (p *Performers) Close() { p.Listening = false }

// Heard returns what [Performers.Hear] was given.
func (p *Performers) Heard(time.Time) ([]dmx.HeardTracker, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.heard, nil
}

// Locator gives a tracker's position with no delay.
func (p *Performers) Locator(id int) sim.Locator {
	return func(at time.Time) (r3.Vec, bool) {
		heard, _ := p.Heard(at)
		if i := slices.IndexFunc(heard, func(h dmx.HeardTracker) bool { return h.ID == id }); i >= 0 {
			return heard[i].Position.Vec(), true
		}
		return r3.Vec{}, false
	}
}

// Release forgets a tracker that is lost.
func (p *Performers) Release(id int, _ time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard = slices.DeleteFunc(slices.Clone(p.heard), func(h dmx.HeardTracker) bool { return h.ID == id && h.Lost })
}
