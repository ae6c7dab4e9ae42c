package fit

import (
	"math"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// Kept is how far an edit may move the parts of a shot that are to stay.
var Kept = Deviation{Metres: 0.01, Degrees: 0.5}

const (
	closest   = 0.025 // s from another key at which one may be added
	mostMends = 100   // for one edit, so that no curve takes long
	mostMiss  = 0.9   // of what is allowed, since a peak may lie between two probes
)

// Split cuts a shot in two at a time between its first key and its last. Both parts have a key there, at which the
// camera is still moving. That reshapes their curves, which [Keep] mends.
func Split(shot sequence.Shot, seconds float64, in sequence.Setting) (early, later sequence.Shot) {
	e := edgeWithin(shot, seconds, sequence.LeastGap/2, in)
	e.key.Moving = true
	early = sequence.Shot{Name: shot.Name, Mount: shot.Mount, Keys: e.upTo()}
	later = sequence.Shot{Mount: shot.Mount, Keys: e.onward()}
	return early, later
}

// Keep adds keys to a part of a shot that was split at a time, until it is within [Kept] of the old shot. It may also
// take the ease from a key, which the keys beside it then give. It returns how far off the part still is.
func Keep(part *sequence.Shot, old sequence.Shot, cut float64, in sequence.Setting) Deviation {
	k := newKeeper(part, old, in, part.Start(), part.End())
	k.keep(cut)
	return k.deviation()
}

// keeper brings a shot back onto an old one between two of its keys.
type keeper struct {
	shot     *sequence.Shot
	old      sequence.Shot
	camera   *sequence.Camera // of the old shot
	setting  sequence.Setting
	from, to float64 // s

	changedFrom, changedTo float64 // s outside which the curve is as it was
}

func newKeeper(shot *sequence.Shot, old sequence.Shot, in sequence.Setting, from, to float64) *keeper {
	return &keeper{
		shot: shot, old: old, camera: cameraOf(old, in), setting: in, from: from, to: to,
		changedFrom: math.Inf(1), changedTo: math.Inf(-1),
	}
}

func cameraOf(shot sequence.Shot, in sequence.Setting) *sequence.Camera {
	return sequence.NewCamera(&sequence.Sequence{Shots: []sequence.Shot{shot}}, in)
}

// keep mends the spans about an edit at a time, the worst first. It reports whether anything has changed.
func (k *keeper) keep(edited float64) (changed bool) {
	k.touch(edited)
	for range mostMends {
		span, found := k.worstSpan()
		if !found {
			break
		}
		m := k.bestMend(span)
		m.apply(k.shot)
		k.touch(m.key.Time)
		changed = true
	}
	if changed {
		k.spare()
	}
	return changed
}

// spare takes out the added keys that later ones have made needless.
func (k *keeper) spare() {
	first, last := k.spans(k.changedFrom, k.changedTo)
	for i := last - 1; i > first; i-- {
		key := k.shot.Keys[i]
		if slices.ContainsFunc(k.old.Keys, func(old sequence.Key) bool { return old.Time == key.Time }) {
			continue
		}
		probes := k.probes(k.around(i-3, i+3))
		k.shot.Keys = slices.Delete(k.shot.Keys, i, i+1)
		if miss, _ := k.judge(probes); miss > mostMiss {
			k.shot.Keys = slices.Insert(k.shot.Keys, i, key)
		}
	}
}

// touch notes an edit of the key at a time, which reshapes two spans on either side.
func (k *keeper) touch(seconds float64) {
	keys := k.shot.Keys
	i := firstFrom(keys, seconds-sequence.LeastGap/2)
	k.changedFrom = min(k.changedFrom, keys[max(i-2, 0)].Time)
	k.changedTo = max(k.changedTo, keys[min(i+2, len(keys)-1)].Time)
}

// spans returns the first key and the last of the part that is to be kept, as far as it lies between two times.
func (k *keeper) spans(from, to float64) (first, last int) {
	return firstFrom(k.shot.Keys, max(from, k.from)), firstFrom(k.shot.Keys, min(to, k.to))
}

// around is [keeper.spans] between two keys, whose indexes may lie beyond the shot's.
func (k *keeper) around(from, to int) (first, last int) {
	keys := k.shot.Keys
	return k.spans(keys[max(from, 0)].Time, keys[min(to, len(keys)-1)].Time)
}

// worstSpan returns the span that is furthest off, if one that has room for a key is too far off.
func (k *keeper) worstSpan() (worst int, found bool) {
	most := mostMiss
	first, last := k.spans(k.changedFrom, k.changedTo)
	for span := first; span < last; span++ {
		if k.shot.Keys[span+1].Time-k.shot.Keys[span].Time < 2*closest {
			continue
		}
		if miss, _ := k.judge(k.probes(span, span+1)); miss > most {
			most = miss
			worst = span
			found = true
		}
	}
	return worst, found
}

// mend is a key to add, or to put in place of another.
type mend struct {
	index    int
	key      sequence.Key
	replaces bool
}

// apply makes the mend, and returns a function that takes it back.
func (m mend) apply(shot *sequence.Shot) (undo func()) {
	if m.replaces {
		was := shot.Keys[m.index]
		shot.Keys[m.index] = m.key
		return func() { shot.Keys[m.index] = was }
	}
	shot.Keys = slices.Insert(shot.Keys, m.index, m.key)
	return func() { shot.Keys = slices.Delete(shot.Keys, m.index, m.index+1) }
}

// bestMend returns what helps most about a span. If nothing helps much it halves the span, which does in the end.
func (k *keeper) bestMend(span int) mend {
	const enough = 0.7 // of the cost
	probes := k.probes(k.around(span-3, span+4))
	_, least := k.judge(probes)
	least *= enough
	best := k.addition(span, 0.5)
	for _, m := range k.mends(span) {
		undo := m.apply(k.shot)
		if _, cost := k.judge(probes); cost < least {
			least = cost
			best = m
		}
		undo()
	}
	return best
}

// mends returns those that may help a span. The keys beside it shape it too.
func (k *keeper) mends(span int) (mends []mend) {
	keys := k.shot.Keys
	first, last := k.around(span-1, span+2)
	for i := first; i < last; i++ {
		for _, share := range [...]float64{0.1, 0.25, 0.5, 0.75, 0.9} {
			if min(share, 1-share)*(keys[i+1].Time-keys[i].Time) >= closest {
				mends = append(mends, k.addition(i, share))
			}
		}
	}
	for i := first; i <= last; i++ {
		if key := keys[i]; key.Ease != 0 { // which would ease again what the added keys have eased
			key.Ease = 0
			mends = append(mends, mend{index: i, key: key, replaces: true})
		}
	}
	return mends
}

// addition returns a key on the old curve, at a share of a span.
func (k *keeper) addition(span int, share float64) mend {
	seconds := geom.Round(geom.Lerp(k.shot.Keys[span].Time, k.shot.Keys[span+1].Time, share), 3)
	return mend{index: span + 1, key: keyOn(k.old, seconds, k.setting)}
}

// probe is the old shot at one time.
type probe struct {
	time    float64 // s
	pose    sim.Pose
	degrees float64 // that are allowed
}

// probes returns those from one key to another.
func (k *keeper) probes(first, last int) (probes []probe) {
	const perSpan = 24
	for span := first; span < last; span++ {
		from, to := k.shot.Keys[span], k.shot.Keys[span+1]
		for step := 0.0; step <= perSpan; step++ {
			seconds := geom.Lerp(from.Time, to.Time, step/perSpan)
			p := probe{time: seconds, pose: k.camera.At(seconds), degrees: Kept.Degrees}
			if (from.LookAt == "") != (to.LookAt == "") {
				p.degrees += k.fadingLean(p.pose)
			}
			probes = append(probes, p)
		}
	}
	return probes
}

// fadingLean returns the degrees of tilt that no key can mend next to one with a target. A banked camera dips its nose
// only where its aim is free, and that fades in over one span, however short it is.
func (k *keeper) fadingLean(p sim.Pose) float64 {
	feel := k.setting.Feel
	if k.shot.Mount != sim.MountBanked || feel.Speed == 0 {
		return 0
	}
	return feel.Lean * min(1, geom.Length(p.Velocity)/feel.Speed) / 4
}

// judge returns the largest miss at some probes, where 1 is as much as is allowed, and a cost that any miss adds to.
func (k *keeper) judge(probes []probe) (worst, cost float64) {
	camera := cameraOf(*k.shot, k.setting)
	for _, p := range probes {
		off := between(p.pose, camera.At(p.time))
		miss := max(off.Metres/Kept.Metres, off.Degrees/p.degrees)
		worst = max(worst, miss)
		cost += miss * miss
	}
	return worst, cost
}

// deviation returns that of the worst probes.
func (k *keeper) deviation() (d Deviation) {
	camera := cameraOf(*k.shot, k.setting)
	for _, p := range k.probes(k.spans(k.changedFrom, k.changedTo)) {
		d = d.Or(between(p.pose, camera.At(p.time)))
	}
	return d
}

// keepOutside mends the old shot's curve before the stretch and after it, and reports whether anything has changed.
func (f *fitter) keepOutside() (changed bool) {
	start := f.shot.Keys[f.first()].Time
	end := f.shot.Keys[f.last()].Time
	inside := f.at[f.first() : f.last()+1]
	if len(f.before) > 0 && newKeeper(f.shot, f.old, f.setting, f.shot.Start(), start).keep(start) {
		f.before = slices.Clone(f.shot.Keys[:firstFrom(f.shot.Keys, start)+1])
		changed = true
	}
	if len(f.after) > 0 && newKeeper(f.shot, f.old, f.setting, end, f.shot.End()).keep(end) {
		f.after = slices.Clone(f.shot.Keys[firstFrom(f.shot.Keys, end):])
		changed = true
	}
	f.at = make([]int, len(f.shot.Keys))
	copy(f.at[f.first():], inside)
	return changed
}
