// Package pace calls a function at a steady rate, more precisely than a ticker does.
package pace

import (
	"runtime"
	"time"
)

// Run calls tick, with the instant at which each call was due, until it returns 0. Any other result
// is the interval to the next call. Run takes over its goroutine's thread, which ends with it.
func Run(tick func(due time.Time) time.Duration) {
	runtime.LockOSThread()
	favourThread()
	for due := time.Now(); ; {
		interval := tick(due)
		if interval == 0 {
			return
		}
		due = due.Add(interval)
		sleepUntil(due)
		due = catchUp(due, time.Now(), interval)
	}
}

// catchUp gives up a beat that is long past, since keeping it would make a burst of the next.
func catchUp(due, now time.Time, interval time.Duration) time.Time {
	if now.Sub(due) > interval/2 {
		return now
	}
	return due
}
