package editor

import (
	"errors"
	"iter"
	"slices"

	"drone-sim/sim/sequence"
)

var (
	errNoKeys      = errors.New("the sequence has no keys; press N to set one")
	errNoSelection = errors.New("select some keys first")
)

// allKeys returns the keys of a sequence in order of time.
func allKeys(q *sequence.Sequence) iter.Seq2[Ref, *sequence.Key] {
	return func(yield func(Ref, *sequence.Key) bool) {
		for shot := range q.Shots {
			keys := q.Shots[shot].Keys
			for i := range keys {
				if !yield(Ref{shot, i}, &keys[i]) {
					return
				}
			}
		}
	}
}

// KeysBetween returns the keys from one time to another, both included.
func KeysBetween(q *sequence.Sequence, from, to float64) (keys []Ref) {
	for ref, key := range allKeys(q) {
		if from <= key.Time && key.Time <= to {
			keys = append(keys, ref)
		}
	}
	return keys
}

// KeysOf returns the keys of a shot.
func KeysOf(q *sequence.Sequence, shot int) []Ref {
	keys := make([]Ref, len(q.Shots[shot].Keys))
	for i := range keys {
		keys[i] = Ref{shot, i}
	}
	return keys
}

// keyed returns the loaded sequence if it has a key.
func (e *Editor) keyed() (*sequence.Sequence, error) {
	switch q := e.Sequence(); {
	case q == nil:
		return nil, ErrNoSequence
	case len(q.Shots) == 0:
		return nil, errNoKeys
	default:
		return q, nil
	}
}

// SelectAll selects every key.
func (e *Editor) SelectAll() error {
	q, err := e.keyed()
	if err == nil {
		e.Select(KeysBetween(q, 0, q.End())...)
	}
	return err
}

// SelectShot selects the keys of the shot that shows at the playhead.
func (e *Editor) SelectShot() error {
	q, err := e.keyed()
	if err == nil {
		e.Select(KeysOf(q, q.ShotAt(e.Transport.Time))...)
	}
	return err
}

// SelectToPlayhead extends the selection up to the playhead.
func (e *Editor) SelectToPlayhead() error {
	if len(e.Selection()) == 0 {
		return errNoSelection
	}
	from, to := e.SelectedSpan()
	playhead := e.Transport.Time
	between := KeysBetween(e.Sequence(), min(from, playhead-atKey), max(to, playhead+atKey))
	e.Extend(between...)
	return nil
}

// SelectedSpan returns the times of the first and the last selected key. There must be one.
func (e *Editor) SelectedSpan() (from, to float64) {
	keys := e.Selection()
	return keys[0].In(e.Sequence()).Time, keys[len(keys)-1].In(e.Sequence()).Time
}

// Extend selects some keys, those that are selected, and all between them.
func (e *Editor) Extend(keys ...Ref) {
	ends := slices.Concat(keys, e.Selection())
	if len(ends) == 0 {
		return
	}
	first := slices.MinFunc(ends, Ref.Compare)
	last := slices.MaxFunc(ends, Ref.Compare)
	var between []Ref
	for ref := range allKeys(e.Sequence()) {
		if ref.within(first, last) {
			between = append(between, ref)
		}
	}
	e.Select(between...)
}

func (r Ref) within(first, last Ref) bool { return r.Compare(first) >= 0 && r.Compare(last) <= 0 }

func (r Ref) among(sorted []Ref) bool {
	_, found := slices.BinarySearchFunc(sorted, r, Ref.Compare)
	return found
}

// AreSelected reports whether all of some keys are.
func (e *Editor) AreSelected(keys ...Ref) bool {
	selection := e.Selection()
	return !slices.ContainsFunc(keys, func(r Ref) bool { return !r.among(selection) })
}

// Toggle adds some keys, in order of time, to the selection. If it has them all, it takes them out.
func (e *Editor) Toggle(keys ...Ref) {
	if !e.AreSelected(keys...) {
		e.Select(slices.Concat(keys, e.Selection())...)
		return
	}
	e.Select(slices.DeleteFunc(slices.Clone(e.Selection()), func(r Ref) bool { return r.among(keys) })...)
}
