package flaw

import (
	"context"
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
)

const (
	sampleRate   = 60 // a second, at least
	leastSamples = 8  // between two keys, however close they are
)

// Subject is a sequence, and all that it plays in. None of it may change while it is examined.
type Subject struct {
	Sequence *sequence.Sequence
	Show     *show.Show
	Scene    *scene.Scene
	Tracks   map[string]sequence.Track
}

// Report is what is found of a sequence.
type Report struct {
	Flaws []Flaw  // the first [Most], in order of From
	Reach *r3.Box // round every position of the camera; nil if it has none
}

// Find examines a sequence. If the context ends, it returns what it has found so far.
func Find(ctx context.Context, subject Subject) Report {
	e := newExaminer(subject)
	camera := sequence.NewCamera(subject.Sequence, subject.Show.Setting(subject.Sequence, subject.Tracks))
	for shot := range subject.Sequence.Shots {
		e.cut = true
		for seconds := range sampleTimes(subject.Sequence, shot) {
			if ctx.Err() != nil {
				break
			}
			e.examine(sample{seconds, camera.At(seconds)})
		}
	}
	return Report{Flaws: e.found.flaws(), Reach: e.reach}
}

// sampleTimes yields rising times that cover all for which a shot shows, with each of its keys among them.
func sampleTimes(q *sequence.Sequence, shot int) iter.Seq[float64] {
	const beforeCut = 1e-5 // s
	keys := q.Shots[shot].Keys
	from := keys[0].Time
	if shot == 0 {
		from = 0
	}
	end := q.End()
	if shot+1 < len(q.Shots) {
		end = q.Shots[shot+1].Start() - beforeCut
	}
	return func(yield func(float64) bool) {
		going := yield(from)
		for i := 0; i <= len(keys) && going; i++ {
			to := end
			if i < len(keys) {
				to = min(end, keys[i].Time)
			}
			if to <= from {
				continue
			}
			steps := max(leastSamples, math.Ceil((to-from)*sampleRate))
			for step := 1.0; step <= steps && going; step++ {
				going = yield(geom.Lerp(from, to, step/steps))
			}
			from = to
		}
	}
}

type sample struct {
	time float64
	sim.Pose
}

// examiner compares each sample with the one before it.
type examiner struct {
	Subject
	found findings
	reach *r3.Box

	before, now sample // which are the same at a cut
	cut         bool   // the next sample begins a shot

	gauge  func(*sim.DroneState) []float64
	drone  sim.DroneState
	spans  []setting.Range // of the channels
	values []float64       // of the channels, before
}

func newExaminer(subject Subject) *examiner {
	profile := subject.Show.Output.Profile
	stage := subject.Show.Stage.Box()
	e := &examiner{Subject: subject, gauge: profile.Gauge(stage), values: make([]float64, len(profile.Channels))}
	e.found.latest = map[cause]int{}
	for _, c := range profile.Channels {
		e.spans = append(e.spans, profile.Span(c, stage))
	}
	return e
}

func (e *examiner) examine(now sample) {
	e.before = e.now
	e.now = now
	if e.cut {
		e.before = now
	}
	e.checkScenery()
	e.checkStage()
	e.checkLimits()
	e.checkChannels()
	e.cut = false
}

// note records that something is wrong between the last two samples, by some amount.
func (e *examiner) note(c cause, amount float64) { e.found.add(c, e.before.time, e.now.time, amount) }

func (e *examiner) checkScenery() {
	passage := scene.Passage{From: e.before.Position, To: e.now.Position, Start: e.before.time, End: e.now.time}
	e.Scene.Pierced(passage, func(b *scene.Body) { e.note(cause{kind: Scenery, name: b.Name}, 0) })
}

func (e *examiner) checkStage() {
	const slack = 0.005 // m
	p := e.now.Position
	if e.reach == nil {
		e.reach = &r3.Box{Min: p, Max: p}
	}
	low, high := e.reach.Min, e.reach.Max
	e.reach.Min = r3.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
	e.reach.Max = r3.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	if outside := geom.Length(r3.Sub(p, geom.Inside(p, e.Show.Stage.Bounds()))); outside > slack {
		e.note(cause{kind: Stage}, outside)
	}
}

func (e *examiner) checkLimits() {
	safety := e.Show.Safety
	e.checkLimit("speed", "m/s", geom.Length(e.now.Velocity), safety.Speed)
	if !e.cut {
		change := geom.Length(r3.Sub(e.now.Velocity, e.before.Velocity))
		e.checkLimit("acceleration", "m/s²", change/(e.now.time-e.before.time), safety.Acceleration)
	}
}

func (e *examiner) checkLimit(name, unit string, value, limit float64) {
	const slack = 1.001 // for keys that were timed to just keep to it
	if value > slack*limit {
		e.note(cause{kind: Limit, name: name, limit: limit, unit: unit}, value)
	}
}

func (e *examiner) checkChannels() {
	const slack = 0.005 // in the channel's unit
	const leap = 270    // degrees from one sample to the next: a flip over the vertical is only 180
	p := e.now.Pose
	e.drone.Motion = sim.Motion{Position: p.Position, Velocity: p.Velocity, Attitude: p.Attitude}
	e.drone.Camera = sim.Shot{Position: p.Position, Attitude: p.Camera, FOV: p.FOV, Focus: p.Focus}
	e.drone.Colour = p.Colour
	for i, value := range e.gauge(&e.drone) {
		channel := &e.Show.Output.Profile.Channels[i]
		span := e.spans[i]
		c := cause{name: channel.Label(), source: channel.Source, unit: span.Unit}
		if !e.cut && span.Unit == "°" && math.Abs(value-e.values[i]) > leap {
			c.kind = Seam
			e.note(c, 0)
		}
		end := geom.Clamp(value, span.Min, span.Max)
		if beyond := math.Abs(value - end); beyond > slack {
			c.kind = Clamp
			c.limit = end
			e.note(c, beyond)
		}
		e.values[i] = value
	}
}
