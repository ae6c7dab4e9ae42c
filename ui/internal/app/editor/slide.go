package editor

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/ruler"
)

// nearest is the seconds from a neighbour at which a sliding key stops.
const nearest = 0.01

// Slide is a gesture that moves keys or a marker in time. It always works from the sequence as it was at its start.
type Slide struct {
	From float64 // s: where what is held was at the start

	editor      *Editor
	step        string
	least, most float64            // s that it may move
	latest      *sequence.Sequence // as the gesture left it
	apply       func(q *sequence.Sequence, seconds float64)
	still       []sequence.Marker // those that ripple does not carry
	told        bool              // of the targets that the keys leave behind
}

// To moves what is held to a time, or as near as its neighbours allow. Once something else has changed the
// sequence, such as an undo, it does nothing.
func (s *Slide) To(seconds float64) error {
	if s.editor.Sequence() != s.latest {
		return nil
	}
	err := s.editor.Drag(s.step, s.by(geom.Clamp(seconds-s.From, s.least, s.most)))
	s.changed()
	return err
}

// changed takes note of the sequence after an edit.
func (s *Slide) changed() {
	before := s.latest
	s.latest = s.editor.Sequence()
	if before != s.latest && !s.told {
		s.told = true
		s.editor.tellOfMovingTargets(before)
	}
}

// At returns where what is held would be after [Slide.To].
func (s *Slide) At(seconds float64) float64 {
	return s.From + geom.Clamp(seconds-s.From, s.least, s.most)
}

func (s *Slide) by(seconds float64) func(*sequence.Sequence) error {
	return func(q *sequence.Sequence) error {
		s.apply(q, seconds)
		return nil
	}
}

// nudge moves by a beat, or by 0.1 s without a tempo, as a step of its own. A part of that would leave the beat.
func (s *Slide) nudge(direction float64) error {
	seconds := direction * cmp.Or(ruler.Beats(s.latest.Beat).Step, 0.1)
	allowed := geom.Clamp(seconds, s.least, s.most)
	if math.Abs(allowed-seconds) > sequence.LeastGap {
		return errors.New("there is no room for that")
	}
	err := s.editor.Change(s.step, s.by(allowed))
	s.changed()
	return err
}

// Move begins to move the selection, which is held at the time of one of its keys.
func (e *Editor) Move(held float64) *Slide { return e.move("Move keys", e.Selection(), held) }

// MoveCut begins to move the start of a shot. The shot is squeezed or stretched to end where it did, and so is the
// one before if that moves up to the cut. With ripple, only the keys at the cut move, and all that follows.
func (e *Editor) MoveCut(shot int) *Slide {
	if e.Ripple {
		return e.moveKeysAtCut(shot)
	}
	q := e.Sequence()
	cut := q.Shots[shot].Start()
	start, end := cut, q.Shots[shot].End()
	keys := KeysOf(q, shot)
	if shot > 0 && q.Shots[shot-1].End() == cut {
		start = q.Shots[shot-1].Start()
		keys = append(KeysOf(q, shot-1), keys...)
	}
	return e.slide("Move a cut", keys, cut, func(t float64) float64 {
		switch {
		case t < cut:
			return (t - start) / (cut - start)
		case t > cut:
			return (end - t) / (end - cut)
		}
		return 1
	})
}

func (e *Editor) moveKeysAtCut(shot int) *Slide {
	q := e.Sequence()
	keys := []Ref{{Shot: shot}}
	if shot > 0 && q.Shots[shot-1].End() == q.Shots[shot].Start() {
		keys = []Ref{{shot - 1, len(q.Shots[shot-1].Keys) - 1}, keys[0]}
	}
	return e.move("Move a cut", keys, q.Shots[shot].Start())
}

func (e *Editor) move(step string, keys []Ref, held float64) *Slide {
	return e.slide(step, keys, held, func(float64) float64 { return 1 })
}

// CanStretch reports whether the selection lasts some time.
func (e *Editor) CanStretch() bool {
	if len(e.Selection()) == 0 {
		return false
	}
	from, to := e.SelectedSpan()
	return from < to
}

// StretchEnd begins to stretch the selection by its last key, while its first stays. See [Editor.CanStretch].
func (e *Editor) StretchEnd() *Slide {
	from, to := e.SelectedSpan()
	return e.slide("Stretch keys", e.Selection(), to, func(t float64) float64 { return min(1, (t-from)/(to-from)) })
}

// StretchStart is [Editor.StretchEnd] by the first key.
func (e *Editor) StretchStart() *Slide {
	from, to := e.SelectedSpan()
	return e.slide("Stretch keys", e.Selection(), from, func(t float64) float64 { return max(0, (to-t)/(to-from)) })
}

// Nudge moves the selected keys or marker a beat later, or for -1 earlier.
func (e *Editor) Nudge(direction float64) error {
	switch {
	case e.Marker() >= 0:
		return e.MoveMarker().nudge(direction)
	case len(e.Selection()) == 0:
		return errNoSelection
	}
	return e.Move(0).nudge(direction)
}

// Lengthen makes the selection a beat longer, or for -1 shorter.
func (e *Editor) Lengthen(direction float64) error {
	if !e.CanStretch() {
		return errors.New("select two keys or more first")
	}
	return e.StretchEnd().nudge(direction)
}

// slider is a key in a slide.
type slider struct {
	Ref
	time  float64 // s, at the start
	share float64 // of the slide that it moves
	gap   float64 // s that must stay between the key before and this one
}

// slide begins to move some keys, and with ripple all from the first of them on, each by a share that its time gives.
func (e *Editor) slide(step string, keys []Ref, held float64, share func(seconds float64) float64) *Slide {
	q := e.Sequence()
	sliders := make([]slider, 0, countKeys(q))
	for ref, key := range allKeys(q) {
		s := slider{Ref: ref, time: key.Time, gap: leastGap(q, ref)}
		if ref.among(keys) || e.Ripple && ref.Compare(keys[0]) > 0 {
			s.share = share(key.Time)
		}
		sliders = append(sliders, s)
	}
	least, most := room(sliders)
	apply := func(q *sequence.Sequence, seconds float64) { slideKeys(q, sliders, seconds) }
	s := &Slide{From: held, editor: e, step: step, least: least, most: most, latest: q, apply: apply}
	e.rippling = nil
	if e.Ripple && len(keys) > 0 {
		s.carryMarkers(keys[0].In(q).Time, share)
		e.rippling = s
	}
	return s
}

// carryMarkers has a slide also move the markers from a time on, as it would keys at their times.
func (s *Slide) carryMarkers(from float64, share func(seconds float64) float64) {
	markers := s.latest.Markers
	shareAt := func(seconds float64) float64 {
		if seconds < from {
			return 0
		}
		return share(seconds)
	}
	s.still = slices.DeleteFunc(slices.Clone(markers), func(m sequence.Marker) bool { return shareAt(m.Time) != 0 })
	moveKeys := s.apply
	s.apply = func(q *sequence.Sequence, by float64) {
		moveKeys(q, by)
		copy(q.Markers, markers)
		carryMarkers(q, func(seconds float64) float64 { return by * shareAt(seconds) })
	}
}

// leastGap returns the seconds that a valid sequence has before a key. A shot may move right up to a cut.
func leastGap(q *sequence.Sequence, r Ref) float64 {
	if r.Key == 0 && (r.Shot == 0 || len(q.Shots[r.Shot-1].Keys) > 1) {
		return 0
	}
	return sequence.LeastGap
}

// room returns how far a slide may go each way before two keys meet, or one leaves the clock.
func room(sliders []slider) (least, most float64) {
	least = math.Inf(-1)
	most = math.Inf(1)
	var before slider // at time 0
	limit := func(s slider) {
		free := s.time - before.time
		if s.gap > 0 {
			free = max(0, free-nearest)
		}
		if opening := s.share - before.share; opening > 0 {
			least = max(least, -free/opening)
		} else if opening < 0 {
			most = min(most, -free/opening)
		}
		before = s
	}
	for _, s := range sliders {
		limit(s)
	}
	limit(slider{time: lastTime})
	return least, most
}

var lastTime = sequence.SettingLimits().Time.Max

// slideKeys sets the times of the keys that move. Where rounding would bring two too near, the one that moves yields.
func slideKeys(q *sequence.Sequence, sliders []slider, seconds float64) {
	before := 0.0
	for _, s := range sliders {
		key := s.In(q)
		key.Time = s.time
		if s.share*seconds != 0 {
			key.Time = notBefore(shifted(s.time, s.share*seconds), before, s.gap)
		}
		before = key.Time
	}
	after := slider{time: lastTime}
	for i := len(sliders) - 1; i >= 0; i-- {
		s := sliders[i]
		key := s.In(q)
		if s.share*seconds != 0 {
			key.Time = 0 - notBefore(-key.Time, -after.time, after.gap)
		}
		after = slider{time: key.Time, gap: s.gap}
	}
}

// shifted adds to a value, without the noise of arithmetic that a file would show.
func shifted(value, by float64) float64 {
	if by == 0 {
		return value
	}
	return geom.Round(value+by, 6)
}

// notBefore returns a time, or if that is less than a gap after another, the first that is not.
func notBefore(seconds, other, gap float64) float64 {
	const enough = 0.99999 // of a gap, which arithmetic may miss by a hair
	if seconds-other >= gap*enough {
		return seconds
	}
	return other + gap
}
