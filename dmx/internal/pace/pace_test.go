package pace

import (
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

var (
	start  = time.Unix(100, 0)
	timing = Timing{Interval: 21 * ms, Lead: 3 * ms}
)

// rehearsal plays both threads on a clock of its own: one is inside a sample while the other goes on.
type rehearsal struct {
	*pacer
	now     time.Time
	costs   map[int]time.Duration // of the samples, by their number from 0
	samples []int                 // instants, in ms
	sends   []int                 // times, in ms
}

func rehearse(costs map[int]time.Duration) *rehearsal {
	r := &rehearsal{now: start, costs: costs}
	r.pacer = newPacer(r, timing, start)
	return r
}

func (r *rehearsal) Sample(instant time.Time) {
	cost := r.costs[len(r.samples)]
	r.samples = append(r.samples, int(instant.Sub(start)/ms))
	r.run(cost)
}

func (r *rehearsal) Send(time.Time) Timing {
	r.sends = append(r.sends, int(r.now.Sub(start)/ms))
	return timing
}

func (r *rehearsal) run(length time.Duration) {
	for end := r.now.Add(length); r.now.Before(end); {
		next, _ := r.take(r.now)
		if next.After(end) {
			next = end
		}
		if next.After(r.now) {
			r.now = next
		}
	}
}

func (r *rehearsal) check(t *testing.T, samples, sends []int) {
	t.Helper()
	if !slices.Equal(r.samples, samples) || !slices.Equal(r.sends, sends) {
		t.Errorf("sampled at %v and sent at %v, want %v and %v", r.samples, r.sends, samples, sends)
	}
}

func TestASampleThatNeverEndsLeavesTheBeatAsItIs(t *testing.T) {
	r := rehearse(map[int]time.Duration{1: 80 * ms})
	r.run(110 * ms)
	r.check(t, []int{3, 24, 108}, []int{3, 31, 45, 66, 87, 108})
}

func TestASampleThatIsLateForOnceIsWaitedFor(t *testing.T) {
	r := rehearse(map[int]time.Duration{1: 5 * ms})
	r.run(50 * ms)
	r.check(t, []int{3, 24, 45}, []int{3, 26, 45})
}

func TestALateThreadKeepsTheBeatAndALongStallDoesNotBurst(t *testing.T) {
	r := rehearse(nil)
	r.run(10 * ms)
	r.now = start.Add(26 * ms)
	r.run(24 * ms)
	r.now = start.Add(time.Second)
	r.run(30 * ms)
	r.check(t, []int{3, 24, 45, 1003, 1024}, []int{3, 26, 45, 1003, 1024})
}

func TestAStallBetweenASampleAndItsSendDoesNotBurst(t *testing.T) {
	r := rehearse(nil)
	r.run(22 * ms)
	r.now = start.Add(time.Second)
	r.run(30 * ms)
	r.check(t, []int{3, 24, 1021}, []int{3, 1000, 1021})
}
