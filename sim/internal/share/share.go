// Package share spreads independent pieces of work over the cores.
package share

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores returns how many goroutines can work at once.
func Cores() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls f for each index below count, on some workers, of which the caller is the first. They are numbered from 0.
func Each(count, workers int, f func(worker, index int)) {
	var next atomic.Int64
	var helpers sync.WaitGroup
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			f(worker, i)
		}
	}
	for worker := 1; worker < min(workers, count); worker++ {
		helpers.Go(func() { work(worker) })
	}
	work(0)
	helpers.Wait()
}
