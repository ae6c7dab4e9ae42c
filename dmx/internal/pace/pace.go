// Package pace sends frames at a steady rate, more precisely than a ticker does, however long they take to make.
package pace

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// retry is how soon a thread looks again when the other is in its way.
const retry = time.Millisecond

// Work is what is paced. Calls of one method never overlap, but a Sample may overlap any number of Sends.
type Work interface {
	// Sample makes the frame of the instant at which it is due, a lead before that. It may take long.
	Sample(due time.Time)
	// Send sends the latest frame that was made. It must not wait.
	Send(due time.Time) Timing
}

// Timing is when the next frame is due. Its zero value ends the work.
type Timing struct {
	Interval time.Duration
	Lead     time.Duration // by which it is sampled before it is sent, so that slow sampling never shows on the wire
}

// Run paces some work until it ends. The first frame is sampled at once.
//
// Two threads, on different cores where the system allows, wait for each beat, and the first to wake takes it. So
// a core that is busy, or that a virtual machine has lost for a moment, delays nothing. And while one thread is held
// up in a sample, the other keeps the beat with the last frame.
func Run(work Work, first Timing) {
	p := newPacer(work, first, time.Now())
	go p.keep(1)
	p.keep(0)
}

type pacer struct {
	work     Work
	sampling atomic.Bool

	mu      sync.Mutex
	timing  Timing
	due     time.Time // of the next send
	sampled bool      // its sample has been begun, or given up
	late    bool      // the last send had to do without its sample
}

func newPacer(work Work, first Timing, now time.Time) *pacer {
	return &pacer{work: work, timing: first, due: now.Add(first.Lead)}
}

// keep takes over its goroutine's thread, which ends with it.
func (p *pacer) keep(thread int) {
	runtime.LockOSThread()
	favourThread(thread)
	for next, ended := p.take(time.Now()); !ended; next, ended = p.take(time.Now()) {
		sleepUntil(next)
	}
}

// take does what is due, and returns when to call again. It does not wait for the other thread,
// since a thread that has waited for a lock is woken by way of a third, of ordinary priority.
func (p *pacer) take(now time.Time) (next time.Time, ended bool) {
	if !p.mu.TryLock() {
		return now.Add(retry), false
	}
	if p.timing.Interval == 0 {
		p.mu.Unlock()
		return now, true
	}
	if p.sampled {
		defer p.mu.Unlock()
		return p.send(now), false
	}
	instant := p.due.Add(-p.timing.Lead)
	if now.Before(instant) {
		p.mu.Unlock()
		return instant, false
	}
	instant = p.catchUp(instant, now)
	p.due = instant.Add(p.timing.Lead)
	p.sampled = true
	next = p.due
	free := p.sampling.CompareAndSwap(false, true)
	p.mu.Unlock()
	if free {
		p.work.Sample(next)
		p.sampling.Store(false)
	}
	return next, false
}

// send waits a little for a sample that is late for once, since a repeated frame shows more than a late one.
func (p *pacer) send(now time.Time) (next time.Time) {
	if now.Before(p.due) {
		return p.due
	}
	unfinished := p.sampling.Load()
	if unfinished && !p.late && now.Sub(p.due) < p.timing.Interval/3 {
		return now.Add(retry)
	}
	p.due = p.catchUp(p.due, now)
	p.timing = p.work.Send(p.due)
	p.due = p.due.Add(p.timing.Interval)
	p.sampled = false
	p.late = unfinished
	return p.due.Add(-p.timing.Lead)
}

// catchUp gives up a beat that is long past, since keeping it would make a burst of the next.
func (p *pacer) catchUp(due, now time.Time) time.Time {
	if now.Sub(due) > p.timing.Interval/2 {
		return now
	}
	return due
}
