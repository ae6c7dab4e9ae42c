package take

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// Transport is the playhead of a [Deck]. Times are in seconds.
type Transport struct {
	Time, In, Out float64
	Speed         float64 // 1 is as recorded
	Wait          float64 // for which it holds before it runs: a pre-roll or a count-in
	Loop, Playing bool
	Ended         bool    // it played up to Out
	Chasing       bool    // see [Deck.Chase]
	Rate          float64 // at which Time ran in the last step
}

// role is what a take does with a drone.
type role uint8

const (
	flown role = iota
	played
	carried
)

// Deck plays a take in a world, and records the world. Use it only between steps. A drone that is
// released, stopped or sent home stays with its pilot until the next [Deck.Cue].
//
// While it plays or has a drone, the playhead is the scene's clock.
//
// The playhead keeps to the wall clock: it skips whatever time the world loses, since the music and the lights do not wait.
type Deck struct {
	Transport
	// Patient has the playhead wait for the world instead, for a recording that must line up with it.
	Patient bool
	// HoldsScene keeps the scene at the playhead even while nothing plays, so that a pilot can frame that instant.
	HoldsScene bool
	// Title and Start go into the [sim.Playhead] of each snapshot, as its Name and Start.
	Title string
	Start float64

	lost     float64 // s that the world had lost at the last step
	parts    []part  // by drone; with none, the playhead can still run, for music
	chase    chase
	recorder *Recorder
}

// part is what the deck has for one drone.
type part struct {
	motion Motion // nil if the drone is left to its pilot
	name   string
	role   role
	jumps  int // that the playhead has added to the motion's
}

// chase is a time that the playhead is drawn to, and the rate at which that runs.
type chase struct{ time, rate float64 }

// NewDeck returns an empty deck that is stepped with a world.
func NewDeck(w *sim.World) *Deck {
	d := &Deck{Transport: Transport{Speed: 1}}
	w.AfterStep(d.step)
	w.SetPlayhead(d.playhead)
	return d
}

func (d *Deck) playhead() sim.Playhead {
	return sim.Playhead{Name: d.Title, Time: d.Time, Start: d.Start, Playing: d.Playing, Recording: d.recorder != nil}
}

// Load puts a take in the deck, or none for nil, paused at its start. The drones stay with their pilots.
func (d *Deck) Load(w *sim.World, t *Take) {
	d.release(w)
	d.Transport = Transport{Speed: d.Speed, Loop: d.Loop}
	d.parts = nil
	if t == nil {
		return
	}
	cursors := t.Cursors()
	for i := range cursors {
		d.parts = append(d.parts, part{motion: &cursors[i], name: t.Name(i)})
	}
	d.In, d.Out = t.Span()
	d.Time = d.In
}

// SetMotion has the drone with an index follow a motion, or none for nil, and leaves the others to their pilots. The
// playhead stays as it is. If the deck has the drone, the new motion shows at once.
func (d *Deck) SetMotion(w *sim.World, drone int, m Motion) {
	var kept part
	if drone < len(d.parts) && m != nil {
		kept, d.parts[drone] = d.parts[drone], part{}
	}
	d.release(w)
	d.parts = nil
	if m == nil {
		return
	}
	kept.motion = m
	d.parts = append(make([]part, drone), kept)
	if kept.role != flown && drone < w.Count() && w.Drone(drone).Replayed() {
		d.show(w.Drone(drone), drone)
	}
}

// Cue moves the playhead, and gives every drone of the take to it.
func (d *Deck) Cue(w *sim.World, seconds float64) {
	d.Time = geom.Clamp(seconds, 0, Longest)
	d.Wait = 0
	d.Ended = false
	d.Chasing = false
	d.lost = w.Lost()
	w.SetSceneTime(d.Time, 0)
	d.engage(w)
}

func (d *Deck) engage(w *sim.World) {
	for i := range min(len(d.parts), w.Count()) {
		if d.parts[i].motion != nil {
			d.parts[i].role = played
			d.show(w.Drone(i), i)
		}
	}
}

// Play runs from the playhead, or from In if it is outside In and Out, after holding for some seconds.
func (d *Deck) Play(w *sim.World, wait float64) {
	if d.Time < d.In || d.Time >= d.Out {
		d.Time = d.In
	}
	d.Cue(w, d.Time)
	d.Playing, d.Wait = true, wait
}

// Pause holds the playhead where it is.
func (d *Deck) Pause() {
	d.Playing = false
	d.Wait = 0
	d.Chasing = false
}

// Chase draws the playhead to a time that runs at a rate, until Pause, Cue or Play. Small differences
// are eased out, so that a coarse or jittery clock gives smooth motion.
func (d *Deck) Chase(w *sim.World, seconds, rate float64) {
	d.chase = chase{seconds, rate}
	d.lost = w.Lost()
	if !d.Chasing {
		d.Cue(w, geom.Clamp(seconds, d.In, d.Out))
		d.Chasing = true
	}
	d.Playing = rate != 0
}

// Carry leaves a drone on the take's path, with its camera live.
func (d *Deck) Carry(drone int) {
	if drone < len(d.parts) && d.parts[drone].role == played {
		d.parts[drone].role = carried
	}
}

// release gives every drone back to its pilot.
func (d *Deck) release(w *sim.World) {
	for i := range min(len(d.parts), w.Count()) {
		if d.parts[i].motion != nil {
			w.Drone(i).Release()
		}
		d.parts[i].role = flown
	}
}

// Record sends each step to a recorder, or to none for nil, from when Wait is over. With no take, the
// playhead then runs on past Out.
func (d *Deck) Record(w *sim.World, r *Recorder) {
	d.recorder = r
	if r != nil && d.Wait == 0 {
		r.add(w)
	}
}

// step moves the playhead and the drones on by one step of the world.
func (d *Deck) step(w *sim.World) {
	if lost := w.Lost() - d.lost; lost > 0 && !d.Patient {
		d.skip(lost)
	}
	d.lost = w.Lost()
	d.advance(w.StepTime())
	for i := range d.parts {
		if i >= w.Count() || !w.Drone(i).Replayed() {
			d.parts[i].role = flown
		} else if d.parts[i].role != flown {
			d.show(w.Drone(i), i)
		}
	}
	if d.runsScene() {
		w.SetSceneTime(d.Time, d.Rate)
	}
	if d.recorder != nil && d.Wait == 0 {
		d.recorder.add(w)
	}
}

func (d *Deck) runsScene() bool {
	hasDrone := slices.ContainsFunc(d.parts, func(p part) bool { return p.role != flown })
	return hasDrone || d.Playing || d.Chasing || d.HoldsScene
}

// skip passes over some seconds. The step that follows loops or ends the take, if they lead past its end.
func (d *Deck) skip(seconds float64) {
	switch {
	case d.Chasing:
		d.chase.time += d.chase.rate * seconds
	case d.Playing:
		waited := min(d.Wait, seconds)
		d.Wait -= waited
		d.Time += d.Speed * (seconds - waited)
	}
}

func (d *Deck) advance(dt float64) {
	d.Rate = 0
	switch {
	case d.Chasing:
		d.pursue(dt)
	case !d.Playing:
	case d.Wait > 0:
		d.Wait -= dt
		if d.Wait < dt/2 {
			d.Wait = 0
		}
	default:
		d.Rate = d.Speed
		d.Time += d.Speed * dt
		if ticks(d.Time) < ticks(d.Out) || len(d.parts) == 0 && d.recorder != nil {
			return
		}
		if d.Loop && d.Out > d.In {
			d.Time = d.In + math.Mod(max(0, d.Time-d.Out), d.Out-d.In)
		} else {
			d.Time, d.Playing, d.Ended = d.Out, false, true
		}
	}
}

func (d *Deck) pursue(dt float64) {
	gain, leap := 2.0, 0.3 // 1/s, and the seconds of difference that are jumped instead
	if d.chase.rate == 0 {
		gain, leap = 15, 3 // a fader
	}
	d.chase.time += d.chase.rate * dt
	goal, rate := geom.Clamp(d.chase.time, d.In, d.Out), d.chase.rate
	if goal != d.chase.time {
		rate = 0
	}
	behind := goal - d.Time - rate*dt
	if math.Abs(behind) > leap || math.Abs(behind) < 1e-5 {
		d.Time, d.Rate = goal, rate
	} else {
		d.Rate = rate + gain*behind
		d.Time += d.Rate * dt
	}
}

func (d *Deck) show(drone *sim.Drone, i int) {
	const far, turned = 0.5, 0.2 // m and rad in one step, past which the playhead must have jumped
	pose := d.parts[i].motion.At(d.Time)
	was := drone.Pose()
	leapt := geom.Length(r3.Sub(pose.Position, was.Position)) > far
	swung := d.parts[i].role == played && pose.Camera.AngleTo(was.Camera) > turned
	if leapt || swung {
		d.parts[i].jumps++
	}
	pose.Velocity = r3.Scale(d.Rate, pose.Velocity)
	pose.Jumps = pose.Jumps<<16 + d.parts[i].jumps
	if d.parts[i].role == carried {
		drone.Carry(pose)
	} else {
		drone.Replay(d.parts[i].name, pose)
	}
}
