package sim

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	dronesPerCore = 500 // fewer are stepped sooner than another core wakes
	batchSize     = 50
)

// crew steps the drones of a world, on as many cores as pay. No drone's step reads another drone.
type crew struct {
	drones  []*Drone
	next    atomic.Int64
	helpers sync.WaitGroup
	help    func() // made once, since a new closure would allocate
}

func (c *crew) step(drones []*Drone) {
	if len(drones) < 2*dronesPerCore {
		for _, d := range drones {
			d.step()
		}
		return
	}
	if c.drones = drones; c.help == nil {
		c.help = func() {
			defer c.helpers.Done()
			c.work()
		}
	}
	c.next.Store(0)
	for range min(len(drones)/dronesPerCore, runtime.GOMAXPROCS(0), runtime.NumCPU()) - 1 {
		c.helpers.Add(1)
		go c.help()
	}
	c.work()
	c.helpers.Wait()
}

func (c *crew) work() {
	for {
		end := int(c.next.Add(batchSize))
		if end-batchSize >= len(c.drones) {
			return
		}
		for _, d := range c.drones[end-batchSize : min(end, len(c.drones))] {
			d.step()
		}
	}
}
