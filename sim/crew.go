package sim

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	dronesPerCore = 1000 // fewer are stepped sooner than another core wakes
	batchSize     = 16   // drones that fit in the nearest cache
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
		for start := 0; start < len(drones); start += batchSize {
			stepAll(drones[start:min(start+batchSize, len(drones))])
		}
		return
	}
	c.drones = drones
	if c.help == nil {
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
		stepAll(c.drones[end-batchSize : min(end, len(c.drones))])
	}
}
