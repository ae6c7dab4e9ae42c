package sim

import (
	"sync"
	"sync/atomic"

	"drone-sim/sim/internal/share"
)

const (
	dronesPerCore = 500 // fewer are stepped sooner than another core wakes
	portion       = 250 // drones that a core takes at a time
)

// job is work on each drone of a world. The work on one drone reads no other, so the result is the same on any
// number of cores.
type job interface {
	// do works on the drones from one index up to another.
	do(first, end int)
}

// crew does jobs on as many cores as pay. Unlike [share.Each] it does not allocate.
type crew struct {
	job      job
	drones   int
	backward bool // every other job starts at the far end, where the last one left drones in the cache
	next     atomic.Int64
	helpers  sync.WaitGroup
	help     func() // made once, since a new closure would allocate
}

// share returns when a job has been done for a number of drones.
func (c *crew) share(j job, drones int) {
	if drones < 2*dronesPerCore {
		j.do(0, drones)
		return
	}
	c.job = j
	c.drones = drones
	c.backward = !c.backward
	if c.help == nil {
		c.help = func() {
			defer c.helpers.Done()
			c.work()
		}
	}
	c.next.Store(0)
	for range min(drones/dronesPerCore, share.Cores()) - 1 {
		c.helpers.Add(1)
		go c.help()
	}
	c.work()
	c.helpers.Wait()
}

func (c *crew) work() {
	for {
		first := int(c.next.Add(portion)) - portion
		if first >= c.drones {
			return
		}
		end := min(first+portion, c.drones)
		if c.backward {
			first, end = c.drones-end, c.drones-first
		}
		c.job.do(first, end)
	}
}
