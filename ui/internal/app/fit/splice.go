package fit

import (
	"errors"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
)

// near is the seconds within which a key or a cut counts as being at an end of a span.
const near = 0.02

// Pass is a flight over a span of a sequence, on the sequence's clock.
type Pass struct {
	Motion  take.Motion
	In, Out float64 // s
}

// Splice returns the shots of a sequence with keys of a pass in place of those in its span. The curve outside stays,
// as after [Keep]. The pass is bent, within its span, to leave the old curve and to come back to it smoothly.
// Each shot keeps its name, its mount and its start, so the camera flies on through a cut in the span.
func Splice(q *sequence.Sequence, in sequence.Setting, p Pass, progress take.Progress) (Result, error) {
	const shortest = 0.2 // s
	if p.Out-p.In < shortest {
		return Result{}, errors.New("the pass is too short to make keys of")
	}
	w, err := newWork(p.In, p.Out, Usual, progress)
	if err != nil {
		return Result{}, err
	}
	w.setting = in
	first := q.ShotAt(p.In + near)
	last := q.ShotAt(p.Out - near)
	start := edgeWithin(q.Shots[first], p.In, near, in)
	end := edgeWithin(q.Shots[last], p.Out, near, in)
	cutsAway := last+1 < len(q.Shots) && q.Shots[last+1].Start() < p.Out+near
	goesOn := p.Out < q.End()-near && !cutsAway
	if cutsAway {
		end.key.Time = q.Shots[last+1].Start()
	}
	flight := newJoin(p.Motion, start, end, goesOn, q.Pace)

	w.Shots = slices.Clone(q.Shots[:first])
	for i := first; i <= last; i++ {
		part := piece{shot: q.Shots[i], from: q.Shots[i].Start(), to: end.key.Time}
		if i == first {
			part.from = start.key.Time
			part.before = start.upTo()
		}
		if i < last {
			part.to = q.Shots[i+1].Start()
		} else if goesOn {
			part.after = end.onward()
		}
		if err := w.addPiece(flight, part); err != nil {
			return Result{}, err
		}
	}
	w.Shots = append(w.Shots, q.Shots[last+1:]...)
	return w.Result, nil
}

// piece is the part of a span in which one shot shows.
type piece struct {
	shot          sequence.Shot
	from, to      float64        // s
	before, after []sequence.Key // as in a [stretch]
}

// addPiece fits one shot anew between two times. A jump in the flight cuts it in two.
func (w *work) addPiece(flight take.Motion, p piece) error {
	runs, err := sampleRuns(flight, p.from, p.to)
	if err != nil {
		return err
	}
	if last := len(runs) - 1; last > 0 && len(runs[last]) == 1 && len(p.after) == 0 {
		runs = runs[:last] // a jump at the very cut to the next shot, which would hide it
	}
	if len(p.before) > 0 {
		wind(runs[0], turnsBetween(&runs[0][0], p.before[len(p.before)-1]))
	}
	if len(p.after) > 0 {
		runs = windToEnd(runs, p)
	}
	for i, samples := range runs {
		s := stretch{samples: samples, shot: sequence.Shot{Mount: p.shot.Mount}, old: p.shot}
		if i == 0 {
			s.shot.Name = p.shot.Name
			s.before = p.before
		}
		if i == len(runs)-1 {
			s.after = p.after
		}
		if err := w.add(s); err != nil {
			return err
		}
	}
	return nil
}

// windToEnd gives the last run the whole turns of the keys after it. A pilot who has flown a turn more than the keys
// did would have it unwound there, so such a run is cut in two, with no jump between the halves.
func windToEnd(runs [][]sample, p piece) [][]sample {
	last := runs[len(runs)-1]
	turns := turnsBetween(&last[len(last)-1], p.after[0])
	if p.after[0].LookAt != "" { // which is turned to the short way
		turns.heading = 0
	}
	if len(runs) == 1 && len(p.before) > 0 && turns != (value{}) {
		middle := len(last) / 2
		runs = [][]sample{last[:middle+1], slices.Clone(last[middle:])}
	}
	wind(runs[len(runs)-1], turns)
	return runs
}

// turnsBetween returns the whole turns of heading and roll that a key has more than a sample.
func turnsBetween(s *sample, k sequence.Key) value {
	return value{heading: geom.WholeTurns(s.value.heading, k.Heading), roll: geom.WholeTurns(s.value.roll, k.Roll)}
}

func wind(samples []sample, turns value) {
	for i := range samples {
		samples[i].value = samples[i].value.plus(turns, 1)
	}
}
