package fit

import (
	"fmt"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/sequence"
)

// stretch is flight with no jump in it, and the shot that it is to be part of.
type stretch struct {
	samples []sample
	shot    sequence.Shot // without its keys
	// The keys that stay. The last of those before is at the first sample, and the first of those after at the last.
	before, after []sequence.Key
	old           sequence.Shot // that those are from
}

// fitter makes the keys of one stretch. Keys and spans are known by their index in the shot.
type fitter struct {
	stretch
	allowed Deviation
	setting sequence.Setting
	room    int // for keys
	report  func(share float64) error

	shot     *sequence.Shot // the only one of the sequence
	sequence sequence.Sequence
	camera   sequence.Camera
	at       []int // for each key its sample, unless it lies outside the stretch
	probed   int   // samples so far, which is the measure of work
}

func newFitter(s stretch, allowed Deviation, in sequence.Setting) *fitter {
	f := &fitter{stretch: s, allowed: allowed, setting: in}
	f.sequence.Shots = []sequence.Shot{s.shot}
	f.shot = &f.sequence.Shots[0]
	if s.shot.Mount == sim.MountBanked {
		unbank(s.samples, in)
	}
	markHolds(s.samples, allowed)
	markLooks(s.samples, in.Tracks, allowed)
	f.begin()
	return f
}

// begin sets the keys that must be there: at the ends, and at those of each hold.
func (f *fitter) begin() {
	end := len(f.samples) - 1
	f.samples[0].pinned = true
	f.samples[end].pinned = true
	var keys []sequence.Key
	for i := range f.samples {
		if s := &f.samples[i]; s.pinned {
			keys = append(keys, s.key(s.value))
			f.at = append(f.at, i)
		}
	}
	if end > 0 {
		keys[0].Moving = !f.samples[0].held && moves(&f.samples[0], &f.samples[1])
		keys[len(keys)-1].Moving = !f.samples[end].held && moves(&f.samples[end-1], &f.samples[end])
	}
	if len(f.before) > 0 {
		keys = slices.Concat(f.before, keys[1:])
		f.at = slices.Concat(make([]int, len(f.before)-1), f.at)
	}
	if len(f.after) > 0 {
		keys = slices.Concat(keys[:len(keys)-1], f.after)
		f.at = slices.Concat(f.at, make([]int, len(f.after)-1))
	}
	f.shot.Keys = keys
}

// first and last return the keys at the ends of the stretch.
func (f *fitter) first() int { return max(0, len(f.before)-1) }
func (f *fitter) last() int  { return len(f.at) - max(1, len(f.after)) }

// movable reports whether a key may be changed or taken out.
func (f *fitter) movable(key int) bool {
	return f.first() < key && key < f.last() && !f.samples[f.at[key]].pinned
}

func (f *fitter) fit() error {
	// A wild flight has many keys, and gets fewer rounds, so that the work grows only with its length.
	const rounds, probesPerSample = 6, 16
	if err := f.refine(sparse); err != nil {
		return err
	}
	budget := probesPerSample * max(len(f.samples), 20*rate)
	for round := 0; round < rounds && f.probed < budget; round++ {
		for key := f.first(); key < f.last() && f.probed < budget; key++ {
			f.relax(key, strides[round%len(strides)], sparse)
		}
		for key := f.first(); key < f.last() && f.probed < budget; key++ {
			f.spare(key)
			if err := f.report(float64(f.probed) / float64(budget)); err != nil {
				return err
			}
		}
	}
	f.mend()
	return f.settle()
}

// settle adds keys inside the stretch and outside it by turns, since those next to an end shape the other side too.
func (f *fitter) settle() error {
	const turns = 8
	for range turns {
		if err := f.refine(dense); err != nil || !f.keepOutside() {
			return err
		}
	}
	return nil
}

// refine adds keys until no span is too far off.
func (f *fitter) refine(d density) error {
	for added := true; added; {
		added = false
		for span := f.first(); span < f.last(); span++ {
			if worst := f.judge(span, span, d); worst.miss > 1 && f.split(span, worst.sample) {
				added = true
				span++
			}
			if f.last()-f.first() >= f.room {
				return fmt.Errorf("the flight needs more than %d keys; allow it to be further off, or trim it",
					sequence.MaxKeys)
			}
		}
		if err := f.report(0); err != nil {
			return err
		}
	}
	return nil
}

// split adds a key to a span, near a sample. If the span has no room, its own keys go back onto the flight.
// It reports whether anything has changed.
func (f *fitter) split(span, near int) bool {
	from, to := f.at[span], f.at[span+1]
	if to-from < 2 {
		restored := f.restore(span)
		return f.restore(span+1) || restored
	}
	margin := max(1, (to-from)/4) // spans of very different lengths make a poor curve
	at := min(max(near, from+margin), to-margin)
	f.insert(span+1, at, f.samples[at].key(f.samples[at].value))
	return true
}

// restore puts a key back onto the flight, and reports whether it had left it.
func (f *fitter) restore(key int) bool {
	if !f.movable(key) {
		return false
	}
	was := f.shot.Keys[key]
	f.set(key, f.at[key], f.samples[f.at[key]].value)
	return f.shot.Keys[key] != was
}

func (f *fitter) insert(key, at int, k sequence.Key) {
	f.shot.Keys = slices.Insert(f.shot.Keys, key, k)
	f.at = slices.Insert(f.at, key, at)
}

// set gives a key a sample and a value.
func (f *fitter) set(key, at int, v value) {
	s := &f.samples[at]
	if s.held {
		v.position = s.value.position
	}
	f.at[key] = at
	f.shot.Keys[key] = s.key(v)
}

// spare takes a key out, if its neighbours can be moved to do without it.
func (f *fitter) spare(key int) {
	const enough = 1.05 // of the squared tolerance; what is left over is mended at the end
	hopeless := 12.0    // likewise: no moving mends a span that is so far off
	if !f.movable(key) {
		return
	}
	keys := [3]sequence.Key(f.shot.Keys[key-1:])
	at := [3]int(f.at[key-1:])
	f.shot.Keys = slices.Delete(f.shot.Keys, key, key+1)
	f.at = slices.Delete(f.at, key, key+1)
	for try := 0; ; try++ {
		miss := f.judge(key-3, key+1, sparse).miss
		if miss < enough {
			return
		}
		if miss > hopeless || try == len(strides) {
			break
		}
		hopeless /= 2
		f.relax(key-1, strides[try], sparse)
		f.relax(key, strides[try], sparse)
	}
	f.shot.Keys = slices.Replace(f.shot.Keys, key-1, key+1, keys[:]...)
	f.at = slices.Replace(f.at, key-1, key+1, at[:]...)
}

// mend moves the keys of each span that is too far off between its probes, which often saves adding one.
func (f *fitter) mend() {
	const fine = 0.03 // of a span
	for span := f.first(); span < f.last(); span++ {
		if f.judge(span, span, dense).miss > 1 {
			f.relax(span, fine, medium)
			f.relax(span+1, fine, medium)
		}
	}
}
