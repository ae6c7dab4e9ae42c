package sim

import (
	"sync/atomic"
	"time"

	"drone-sim/sim/internal/share"
)

const (
	dronesPerCore = 250 // fewer are stepped sooner than another core takes them up
	portion       = 64  // drones that a core takes at a time
	// linger is how long a helper stays awake for the next job. Waking a core can take longer than its share of a step.
	linger = 100 * time.Microsecond
)

// job is work on each drone of a world. The work on one drone reads no other, so the result is the same on any
// number of cores.
type job interface {
	// do works on the drones from one index up to another.
	do(first, end int)
}

// crew does jobs on as many cores as pay. Unlike [share.Each] it does not allocate.
type crew struct {
	job     job
	drones  int
	untaken atomic.Uint64 // the first portion that nobody has taken, and above it the end of those
	undone  atomic.Int64  // portions
	awake   atomic.Int64  // helpers
	help    func()        // made once, since a new closure would allocate
}

// share returns when a job has been done for a number of drones.
func (c *crew) share(j job, drones int) {
	if drones < 2*dronesPerCore { // before the cores are counted, which takes a lock of the runtime
		j.do(0, drones)
		return
	}
	helpers := int64(min(drones/dronesPerCore, share.Cores()) - 1)
	if c.help == nil {
		c.help = c.helpOut
	}
	c.job = j
	c.drones = drones
	portions := (drones + portion - 1) / portion
	c.undone.Store(int64(portions))
	c.untaken.Store(uint64(portions) << 32)
	for c.awake.Load() < helpers {
		c.awake.Add(1)
		go c.help()
	}
	for c.doPortion(false) {
	}
	c.await()
}

// await returns when the helpers have finished their last portions. It sleeps if one of them has lost its core.
func (c *crew) await() {
	for began := time.Now(); c.undone.Load() > 0; {
		if time.Since(began) > linger {
			time.Sleep(linger)
		}
	}
}

func (c *crew) helpOut() {
	defer c.awake.Add(-1)
	for worked := time.Now(); time.Since(worked) < linger; {
		for c.doPortion(true) {
			worked = time.Now()
		}
	}
}

// doPortion reports whether one was left. Helpers take theirs from the far end, so that a drone stays in one
// core's cache from step to step.
func (c *crew) doPortion(farEnd bool) bool {
	for {
		untaken := c.untaken.Load()
		first, end := uint32(untaken), uint32(untaken>>32)
		if first == end {
			return false
		}
		taken, rest := first, untaken+1
		if farEnd {
			taken, rest = end-1, untaken-1<<32
		}
		if c.untaken.CompareAndSwap(untaken, rest) {
			c.job.do(int(taken)*portion, min(int(taken+1)*portion, c.drones))
			c.undone.Add(-1)
			return true
		}
	}
}
