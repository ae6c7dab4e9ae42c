package editor

import (
	"cmp"
	"errors"
	"slices"
	"sort"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/ruler"
)

var errNoRoom = errors.New("there is no room to paste here; turn Ripple on to make some")

// clip is keys that have been copied. It lasts from one sequence to another.
type clip struct {
	sequence.Sequence         // with only its shots
	asShots           bool    // it is pasted with its cuts, and not into the shot that is there
	length            float64 // s from its first key to the one that followed its last
}

// CanPaste reports whether keys have been copied.
func (e *Editor) CanPaste() bool { return len(e.copied.Shots) > 0 }

// Copy keeps the selected keys for [Editor.Paste].
func (e *Editor) Copy() error {
	q := e.Sequence()
	keys := e.Selection()
	if len(keys) == 0 {
		return errNoSelection
	}
	var c clip
	c.Shots = shotsWith(q, func(r Ref) bool { return r.among(keys) })
	wholeShot := len(keys) > 1 && slices.Equal(keys, KeysOf(q, keys[0].Shot))
	c.asShots = wholeShot || len(c.Shots) > 1
	next := c.End() + cmp.Or(ruler.Beats(q.Beat).Step, 1)
	for ref, key := range allKeys(q) {
		if ref.Compare(keys[len(keys)-1]) > 0 {
			next = key.Time
			break
		}
	}
	c.length = next - c.Shots[0].Start()
	e.copied = c
	e.Notices.Confirm("Copied. Keys: %d", countKeys(&c.Sequence))
	return nil
}

// CopyAndDelete is [Editor.Copy] and then [Editor.Delete].
func (e *Editor) CopyAndDelete() error {
	if err := e.Copy(); err != nil {
		return err
	}
	return e.Delete()
}

// Paste puts what was copied at the playhead, and selects it. A whole shot, or keys of several, come as shots. Other
// keys join the shot that is there, in place of its keys in that span. With ripple, what follows makes room instead.
func (e *Editor) Paste() error {
	if e.Sequence() == nil {
		return ErrNoSequence
	}
	if !e.CanPaste() {
		return errors.New("copy some keys first")
	}
	before := e.Sequence()
	at := e.here()
	c := e.copied.at(at)
	count := countKeys(e.Sequence()) + countKeys(&c.Sequence)
	var first Ref
	err := e.Change("Paste keys", func(q *sequence.Sequence) (err error) {
		if c.asShots || len(q.Shots) == 0 {
			first, err = e.pasteShots(q, c)
		} else {
			first, err = e.pasteKeys(q, c)
		}
		settle(q)
		return err
	})
	if err != nil {
		return err
	}
	var pasted []Ref
	for ref := range allKeys(&c.Sequence) {
		pasted = append(pasted, Ref{first.Shot + ref.Shot, first.Key + ref.Key})
	}
	e.Select(pasted...)
	e.tellOfMovingTargets(before)
	if replaced := count - countKeys(e.Sequence()); replaced > 0 {
		e.Notices.Confirm("Pasted. Keys replaced: %d", replaced)
	}
	return nil
}

// at returns a copy that starts at a time.
func (c clip) at(seconds float64) clip {
	c.Sequence = c.Clone()
	delay(&c.Sequence, Ref{}, seconds-c.Shots[0].Start())
	c.Shots[0].Keys[0].Time = seconds
	return c
}

// pasteShots returns the first key that it adds.
func (e *Editor) pasteShots(q *sequence.Sequence, c clip) (Ref, error) {
	at := c.Shots[0].Start()
	next := sort.Search(len(q.Shots), func(i int) bool { return q.Shots[i].Start() >= at })
	withinShot := next > 0 && at < q.Shots[next-1].End()
	overlapsNext := next < len(q.Shots) && q.Shots[next].Start() < c.End()-sequence.LeastGap/2
	hidden := next < len(q.Shots) && q.Shots[next].Start() < c.Shots[len(c.Shots)-1].Start()+sequence.LeastGap
	if !e.Ripple && (withinShot || overlapsNext || hidden) {
		return Ref{}, errNoRoom
	}
	if withinShot {
		split(q, at, e.Transport.Setting())
	}
	if e.Ripple {
		makeRoom(q, Ref{Shot: next}, at, c.length)
	} else if next < len(q.Shots) {
		c.endBy(q.Shots[next].Start())
	}
	q.Shots = slices.Insert(q.Shots, next, c.Shots...)
	return Ref{Shot: next}, nil
}

// endBy takes back what rounding has carried the last key past a cut.
func (c clip) endBy(cut float64) {
	keys := c.Shots[len(c.Shots)-1].Keys
	keys[len(keys)-1].Time = min(c.End(), cut)
}

// pasteKeys returns the first key that it adds.
func (e *Editor) pasteKeys(q *sequence.Sequence, c clip) (Ref, error) {
	const leastSpan = 0.1 // s before a key that makes room
	keys := c.Shots[0].Keys
	at := keys[0].Time
	index := q.ShotAt(at)
	shot := &q.Shots[index]
	from := sort.Search(len(shot.Keys), func(i int) bool { return shot.Keys[i].Time >= at })
	until := sort.Search(len(shot.Keys), func(i int) bool { return shot.Keys[i].Time > c.End()+nearest })
	switch last := index == len(q.Shots)-1; {
	case e.Ripple:
		makeRoom(q, Ref{index, from}, at, max(c.length, c.End()-at+leastSpan))
		until = from
	case last:
	case c.End() > q.Shots[index+1].Start()+sequence.LeastGap/2:
		return Ref{}, errNoRoom
	default:
		c.endBy(q.Shots[index+1].Start())
	}
	turnNear(keys, shot.Keys[max(0, from-1)])
	shot.Keys = slices.Replace(shot.Keys, from, until, keys...)
	return Ref{index, from}, nil
}

// turnNear adds the same whole turns to some keys, so that the first takes the short way from another.
func turnNear(keys []sequence.Key, to sequence.Key) {
	heading := geom.WholeTurns(keys[0].Heading, to.Heading)
	roll := geom.WholeTurns(keys[0].Roll, to.Roll)
	for i := range keys {
		keys[i].Heading = shifted(keys[i].Heading, heading)
		keys[i].Roll = shifted(keys[i].Roll, roll)
	}
}
