package camera

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
)

const (
	sampleTime = 1.0 / 240 // s between two poses at most, as in a recording
	stillTime  = 5         // s that a file lasts if its cameras have no time of their own
)

// flights returns one for each camera, with those that move first. They are worked out as they are read.
func (r *reader) flights(rigs []*rig) ([]take.Flight, error) {
	stands := func(c *rig) bool { return !c.moves() }
	moving := slices.DeleteFunc(slices.Clone(rigs), stands)
	standing := slices.DeleteFunc(slices.Clone(rigs), (*rig).moves)
	start, end := r.span()
	var flights []take.Flight
	var names []string
	for _, c := range slices.Concat(moving, standing) {
		poses, err := r.posesOf(c, start, end)
		if err != nil {
			return nil, err
		}
		flights = append(flights, take.Flight{Name: c.name, Poses: poses})
		names = append(names, fmt.Sprintf("%.63q", c.name))
	}
	if len(rigs) > 1 {
		r.note("Its %d cameras are the drones, in this order: %s.", len(rigs), firstFew(names))
	}
	if len(moving) == 0 {
		r.note("No camera moves. If one should, export it with Animation ticked.")
	}
	return flights, nil
}

func firstFew(items []string) string {
	const most = 8
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// span returns the times of the first and the last key of any camera.
func (r *reader) span() (start, end float64) {
	start = math.Inf(1)
	for _, c := range r.channels {
		start = min(start, c.times[0])
		end = max(end, c.times[len(c.times)-1])
	}
	if start < 0 {
		r.note("The %.3g s before time 0 are left out.", -start)
		start = 0
	}
	if start >= end {
		return 0, stillTime
	}
	return start, end
}

// posesOf returns those of a camera: at each of its keys, and closely between them.
func (r *reader) posesOf(c *rig, start, end float64) (iter.Seq2[float64, sim.Pose], error) {
	if !c.moves() {
		return func(yield func(float64, sim.Pose) bool) { _ = yield(start, c.at(start)) && yield(end, c.at(end)) }, nil
	}
	times := []float64{start, end}
	for _, keys := range c.channels {
		if err := r.spend(len(keys.times)); err != nil {
			return nil, err
		}
		times = append(times, keys.times...)
	}
	times = slices.DeleteFunc(times, func(seconds float64) bool { return seconds < start || seconds > end })
	slices.Sort(times)
	times = slices.Compact(times)
	if err := r.spend((2*len(times) + int((end-start)/sampleTime)) * len(c.links)); err != nil {
		return nil, err
	}
	var spans []span
	if r.Asset.Generator == generator {
		spans = ownSpans(times)
	} else {
		spans = r.foreignSpans(c, times)
	}
	return c.poses(spans, end), nil
}

// span is the time from one key to the next, in seconds.
type span struct {
	from, to float64
	cut      bool // a new shot begins at its end
	coasts   bool // the old shot goes on until then, where the file flies to the new one
}

// ownSpans finds the cuts of a file of ours by their two close keys. Each goes back to the first frame of its shot.
func ownSpans(times []float64) (spans []span) {
	gap := func(i int) float64 { return times[i+1] - times[i] }
	for i := 0; i+1 < len(times); i++ {
		isPair := i > 0 && i+2 < len(times) && 2*gap(i) < min(gap(i-1), gap(i+1))
		if isPair {
			spans = append(spans, span{from: times[i], to: times[i+2], cut: true, coasts: true})
			i++
		} else {
			spans = append(spans, span{from: times[i], to: times[i+1]})
		}
	}
	return spans
}

// foreignSpans finds the cuts of any file: its steps, and the leaps that are left of them when every frame is a key.
func (r *reader) foreignSpans(c *rig, times []float64) []span {
	steps := map[float64]bool{}
	for _, keys := range c.channels {
		for _, seconds := range keys.steps() {
			steps[seconds] = true
		}
	}
	spans := make([]span, len(times)-1)
	changes := make([]change, len(spans))
	last := c.at(times[0])
	for i := range spans {
		spans[i] = span{from: times[i], to: times[i+1], cut: steps[times[i+1]]}
		next := c.at(times[i+1])
		changes[i] = changeBetween(last, next, times[i+1]-times[i])
		last = next
	}
	var leaps []string
	for i := range spans {
		if isLeap(changes, i) {
			if !spans[i].cut {
				leaps = append(leaps, fmt.Sprintf("%.2f s", spans[i].to))
			}
			spans[i].cut = true
			spans[i].coasts = true
		}
	}
	if len(leaps) > 0 {
		r.note("The camera %.63q leaps within a frame, which is read as a cut, at %s.", c.name, firstFew(leaps))
	}
	return spans
}

// change is how much a camera travels, turns and zooms in some seconds.
type change struct {
	seconds float64
	amounts [3]float64 // m, degrees and degrees
}

// leastLeap is the smallest of each amount that can be a cut.
var leastLeap = [3]float64{0.2, 3, 2}

func changeBetween(a, b sim.Pose, seconds float64) change {
	travel := geom.Length(r3.Sub(b.Position, a.Position))
	turn := geom.Degrees(a.Camera.AngleTo(b.Camera))
	zoom := geom.Degrees(math.Abs(b.FOV - a.FOV))
	return change{seconds, [3]float64{travel, turn, zoom}}
}

// isLeap reports whether the change with an index is brief and large, and far quicker than those on both sides of it.
func isLeap(changes []change, index int) bool {
	const (
		longestFrame = 0.09 // s, which allows 12 frames a second
		suddenness   = 4
	)
	own := changes[index]
	if own.seconds > longestFrame {
		return false
	}
	for part, amount := range own.amounts {
		around := 0.0 // in a second
		for _, i := range []int{index - 1, index + 1} {
			if 0 <= i && i < len(changes) {
				around = max(around, changes[i].amounts[part]/changes[i].seconds)
			}
		}
		if amount > leastLeap[part] && amount/own.seconds > suddenness*around {
			return true
		}
	}
	return false
}

// poses samples some spans, which follow each other up to an end.
func (c *rig) poses(spans []span, end float64) iter.Seq2[float64, sim.Pose] {
	return func(yield func(float64, sim.Pose) bool) {
		const countOfJumps = 1000 // only a change in it matters, and a take's numbers have a limit
		jumps := 0
		emit := func(seconds float64, pose sim.Pose) bool {
			pose.Jumps = jumps % countOfJumps
			return yield(seconds, pose) && c.fault == nil
		}
		runUp := 0.0 // s of the span before, if that is in the same shot
		for _, s := range spans {
			for seconds := range s.times() {
				pose := c.at(seconds)
				if s.coasts {
					pose = c.beyond(s.from, min(seconds-s.from, runUp))
				}
				if !emit(seconds, pose) {
					return
				}
			}
			runUp = s.to - s.from
			if s.cut {
				jumps++
				runUp = 0
			}
		}
		emit(end, c.at(end))
	}
}

// beyond returns the pose some seconds after a time, of a camera that goes on as it did for as long before it.
func (c *rig) beyond(last, seconds float64) sim.Pose {
	earlier := c.at(last - seconds)
	pose := c.at(last)
	pose.Position = geom.Between(earlier.Position, pose.Position, 2)
	pose.Attitude = pose.Attitude.Mul(earlier.Attitude.Inverse()).Mul(pose.Attitude)
	pose.Camera = pose.Camera.Mul(earlier.Camera.Inverse()).Mul(pose.Camera)
	pose.FOV = geom.Lerp(earlier.FOV, pose.FOV, 2)
	return pose
}

// times returns those of the span's poses, which leave its end to the next. A take shows a new shot as soon as the
// old one's last pose is past, so that pose comes one sample before a cut, as in a recording.
func (s span) times() iter.Seq[float64] {
	const rounding = 0.01 // samples
	last := s.to
	if s.cut {
		last = max(s.from, s.to-sampleTime)
	}
	parts := cmp.Or(math.Ceil((last-s.from)/sampleTime-rounding), 1)
	return func(yield func(float64) bool) {
		for part := 0.0; part < parts; part++ {
			if !yield(geom.Lerp(s.from, last, part/parts)) {
				return
			}
		}
		if s.cut && last > s.from {
			yield(last)
		}
	}
}
