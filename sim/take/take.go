// Package take records flights, plays them back, edits them, and exchanges them with other programs.
//
// A [Take] never changes, so any goroutine may read it. Each edit returns a new one.
package take

import (
	"iter"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
)

const (
	ticksPerSecond = 240000 // a step and a millisecond are both a whole number of ticks
	stepTime       = 1.0 / 240
	// Longest is the latest time, in seconds, that a take can hold.
	Longest = 48 * 3600
)

// Take is the motion of one or more drones.
type Take struct {
	Timecode float64 // s after midnight at its time 0
	tracks   []track // never empty
}

// track is one drone's samples, packed as they are in a file.
type track struct {
	name   string
	blocks []block // never empty, in order of time
}

// sample is a pose at a time, in seconds.
type sample struct {
	Time float64
	sim.Pose
}

func ticks(seconds float64) int64 { return int64(math.Round(seconds * ticksPerSecond)) }

// Drones returns how many drones the take has.
func (t *Take) Drones() int { return len(t.tracks) }

// Name returns the name of the drone with an index.
func (t *Take) Name(drone int) string { return t.tracks[drone].name }

// Span returns the times of the first and the last sample.
func (t *Take) Span() (start, end float64) {
	first, last := int64(math.MaxInt64), int64(0)
	for _, track := range t.tracks {
		first = min(first, track.blocks[0].first)
		last = max(last, track.blocks[len(track.blocks)-1].last)
	}
	return float64(first) / ticksPerSecond, float64(last) / ticksPerSecond
}

// samples returns the samples of one drone in order.
func (t *Take) samples(drone int) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		var u unpacker
		for _, b := range t.tracks[drone].blocks {
			for u.open(b); u.left > 0; {
				if !yield(u.next()) {
					return
				}
			}
		}
	}
}

// Cursor reads one drone's poses. It is quickest when time runs forward, and never allocates.
type Cursor struct {
	blocks   []block
	index    int // of the block being unpacked; -1 before the first
	unpacker unpacker
	from, to sample
}

// Cursors returns a new cursor for each drone.
func (t *Take) Cursors() []Cursor {
	cursors := make([]Cursor, len(t.tracks))
	for i, track := range t.tracks {
		cursors[i] = Cursor{blocks: track.blocks, index: -1}
	}
	return cursors
}

// At returns the pose at a time. Before the first sample and after the last, the drone stands still there.
func (c *Cursor) At(seconds float64) sim.Pose {
	now := ticks(seconds)
	seconds = float64(now) / ticksPerSecond // so that rounding error never picks the wrong side of a jump
	if c.index < 0 || seconds < c.from.Time && ticks(c.from.Time) > c.blocks[0].first ||
		c.index+2 < len(c.blocks) && now >= c.blocks[c.index+2].first {
		c.index = max(0, sort.Search(len(c.blocks), func(i int) bool { return c.blocks[i].first > now })-1)
		c.unpacker.open(c.blocks[c.index])
		c.to = c.unpacker.next()
		c.from = c.to
	}
	for more := true; more && c.to.Time <= seconds; {
		more = c.advance()
	}
	return between(c.from, c.to, seconds)
}

func (c *Cursor) advance() bool {
	if c.unpacker.left == 0 {
		if c.index+1 == len(c.blocks) {
			return false
		}
		c.index++
		c.unpacker.open(c.blocks[c.index])
	}
	c.from, c.to = c.to, c.unpacker.next()
	return true
}

func between(from, to sample, seconds float64) sim.Pose {
	pose := to.Pose
	if seconds < to.Time {
		pose = from.Toward(to.Pose, (seconds-from.Time)/max(to.Time-from.Time, 1e-9))
	}
	if seconds < from.Time || seconds > to.Time {
		pose.Velocity = r3.Vec{}
	}
	return pose
}

// path is one drone's samples, unpacked for editing.
type path []sample

func (t *Take) path(drone int) path { return slices.Collect(t.samples(drone)) }

func (p path) end() float64 { return p[len(p)-1].Time }

func (p path) at(seconds float64) sim.Pose {
	next := min(len(p)-1, sort.Search(len(p), func(i int) bool { return p[i].Time > seconds }))
	return between(p[max(0, next-1)], p[next], seconds)
}

// packed returns the samples as a track.
func (p path) packed(name string) track {
	t := track{name: name}
	for samples := range slices.Chunk(p, blockSamples) {
		t.blocks = append(t.blocks, pack(samples))
	}
	return t
}
