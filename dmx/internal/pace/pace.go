// Package pace calls a function at a steady rate, more precisely than a ticker does.
package pace

import (
	"runtime"
	"sync"
	"time"
)

// Run calls tick, with the instant at which each call was due, until it returns 0. Any other result
// is the interval to the next call. The calls never overlap.
//
// Two threads, on different cores where the system allows, wait for each beat, and the first to wake
// takes it. So a core that is busy, or that a virtual machine has lost for a moment, delays nothing.
func Run(tick func(due time.Time) time.Duration) {
	b := &beat{tick: tick, due: time.Now()}
	go b.keep(1)
	b.keep(0)
}

type beat struct {
	mu        sync.Mutex
	tick      func(time.Time) time.Duration
	due       time.Time
	intervals [2]time.Duration // the last two, since a short one may alternate with a long one
	ended     bool
}

// keep takes over its goroutine's thread, which ends with it.
func (b *beat) keep(thread int) {
	runtime.LockOSThread()
	favourThread(thread)
	for due, ended := b.take(time.Now()); !ended; due, ended = b.take(time.Now()) {
		sleepUntil(due)
	}
}

// take ticks if a beat is due, and returns when to call again. It does not wait for the other thread,
// since a thread that has waited for a lock is woken by way of a third, of ordinary priority.
func (b *beat) take(now time.Time) (next time.Time, ended bool) {
	if !b.mu.TryLock() {
		return now.Add(time.Millisecond), false
	}
	defer b.mu.Unlock()
	if !b.ended && !now.Before(b.due) {
		b.due = catchUp(b.due, now, max(b.intervals[0], b.intervals[1]))
		interval := b.tick(b.due)
		b.due = b.due.Add(interval)
		b.intervals = [2]time.Duration{interval, b.intervals[0]}
		b.ended = interval == 0
	}
	return b.due, b.ended
}

// catchUp gives up a beat that is long past, since keeping it would make a burst of the next.
func catchUp(due, now time.Time, interval time.Duration) time.Time {
	if now.Sub(due) > interval/2 {
		return now
	}
	return due
}
