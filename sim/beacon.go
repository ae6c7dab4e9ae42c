package sim

import (
	"math"
	"sync"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Locator says where something real was at a wall time, if that is known. It gives finite values, allocates nothing
// and never waits.
type Locator func(at time.Time) (position r3.Vec, known bool)

// Beacon is a target that follows something real, such as a tracked performer. It smooths what its [Locator] says,
// and eases over where that leaps. A [Runner] moves it with the wall clock: see [World.SetBeacons].
type Beacon struct {
	locate Locator
	goal   r3.Vec // the latest position that was known
	behind spring // what is left of the goal's leaps
	smooth spring

	mu    sync.Mutex
	state TargetState
}

// NewBeacon returns one that starts where it is located at a time, or else waits at a stand-in position.
func NewBeacon(locate Locator, standIn r3.Vec, now time.Time) *Beacon {
	start, known := locate(now)
	if !known {
		start = standIn
	}
	return &Beacon{locate: locate, goal: start, smooth: spring{position: start}, state: TargetState{Position: start}}
}

// Track is its [Track], which gives where it is now for every time of the scene.
func (b *Beacon) Track(float64) r3.Vec {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.state.Position
}

// step moves it on by some seconds, which end at a wall time.
func (b *Beacon) step(at time.Time, seconds float64) {
	const (
		fastest    = 30 // m/s; whatever is faster is a leap
		leapGain   = 5  // 1/s: a leap is made up in about a second
		smoothGain = 60 // 1/s: this costs 33 ms
	)
	if goal, known := b.locate(at); known {
		if way := r3.Sub(goal, b.goal); geom.Length(way) > fastest*seconds {
			b.behind.position = r3.Add(b.behind.position, way)
		}
		b.goal = goal
	}
	b.behind.pull(r3.Vec{}, leapGain, seconds)
	b.smooth.pull(r3.Sub(b.goal, b.behind.position), smoothGain, seconds)

	b.mu.Lock()
	defer b.mu.Unlock()
	b.state.Velocity = r3.Scale(1/seconds, r3.Sub(b.smooth.position, b.state.Position))
	b.state.Position = b.smooth.position
}

// spring is critically damped, so it comes to a goal without overshoot, and with no step in its velocity.
type spring struct{ position, velocity r3.Vec }

// pull is exact for a step of any length.
func (s *spring) pull(goal r3.Vec, gain, seconds float64) {
	const arrived = 1e-9 // m and m/s
	offset := r3.Sub(s.position, goal)
	if geom.Length(offset) < arrived && geom.Length(s.velocity) < arrived {
		*s = spring{position: goal}
		return
	}
	drift := geom.Along(s.velocity, offset, gain)
	decay := math.Exp(-gain * seconds)
	s.position = geom.Along(goal, geom.Along(offset, drift, seconds), decay)
	s.velocity = r3.Scale(decay, geom.Along(s.velocity, drift, -gain*seconds))
}

// namedBeacon is one of a world's beacons, or what a snapshot keeps of it.
type namedBeacon struct {
	name   string
	beacon *Beacon
	state  TargetState
}

// SetBeacons gives those that its [Runner] moves before each step, by the names of their targets. Give their
// tracks to [World.SetTargets] too. A beacon belongs to one world and one name.
func (w *World) SetBeacons(beacons map[string]*Beacon) {
	w.beacons = w.beacons[:0]
	for name, b := range beacons {
		w.beacons = append(w.beacons, namedBeacon{name: name, beacon: b, state: b.state})
	}
}

// moveBeacons brings them to the wall time at which the next step ends.
func (w *World) moveBeacons(at time.Time) {
	for i := range w.beacons {
		named := &w.beacons[i]
		named.beacon.step(at, w.dt)
		named.state = named.beacon.state
	}
}

// interpolateBeacons is the part of [Snapshot.interpolate] for them.
func (s *Snapshot) interpolateBeacons(a, b *Snapshot, t float64) {
	s.beacons = append(s.beacons[:0], b.beacons...)
	for i := range min(len(a.beacons), len(b.beacons)) {
		from, to := &a.beacons[i], &s.beacons[i]
		if from.beacon == to.beacon {
			to.state.Position = geom.Between(from.state.Position, to.state.Position, t)
			to.state.Velocity = geom.Between(from.state.Velocity, to.state.Velocity, t)
		}
	}
}
