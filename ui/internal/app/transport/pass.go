package transport

import (
	"errors"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
)

// Pass is a recorded flight over a span of a sequence.
type Pass struct {
	Path     string  // of its take
	Sequence string  // its name
	In       float64 // s on the sequence's clock

	drone    int
	takeOver float64 // the playhead at the take's time 0, which may be a tick after In
	out      float64
}

// Read returns the flight on the sequence's clock, and where it ends: at the out point, unless it was stopped before.
func (p Pass) Read() (flight take.Motion, out float64, err error) {
	flown, _, err := take.Open(p.Path)
	if err != nil {
		return nil, 0, err
	}
	if p.drone >= flown.Drones() {
		return nil, 0, errors.New("the recording lacks the sequence's drone")
	}
	_, length := flown.Span()
	return delayed{&flown.Cursors()[p.drone], p.takeOver}, min(p.takeOver+length, p.out), nil
}

// delayed is a motion that begins some seconds later. Until then it comes on at its first speed.
type delayed struct {
	motion take.Motion
	by     float64
}

func (d delayed) At(seconds float64) sim.Pose {
	pose := d.motion.At(max(0, seconds-d.by))
	pose.Position = geom.Along(pose.Position, pose.Velocity, min(0, seconds-d.by))
	return pose
}

// passing is the part of a recording that is for a sequence.
type passing struct {
	Pass
	leading bool // the sequence still plays up to the in point
	done    func(Pass) error
}

// RecordPass records the loaded sequence's drone from the in point to the out point, and then calls done. The
// sequence leads up to the in point for the length of the count-in, and there the pilot takes over at its speed.
// If it is playing in the span already, the pilot takes over at once.
func (t *Transport) RecordPass(now time.Time, done func(Pass) error) error {
	switch {
	case t.Recording():
		return ErrRecording
	case t.Camera() == nil || t.Out <= t.In:
		return errors.New("open a sequence that has some length first")
	}
	r, err := t.create(t.newTakePath("pass"), now)
	if err != nil {
		return err
	}
	r.dub = PunchIn
	r.timed = true
	r.drone = t.Sequence.Drone - 1
	r.pass = &passing{Pass: Pass{Sequence: t.Sequence.Name, drone: r.drone}, leading: true, done: done}
	t.do(func(w *sim.World, deck *take.Deck) {
		underWay := deck.Playing && deck.Wait == 0 && deck.In <= deck.Time && deck.Time < deck.Out
		from := deck.Time
		r.pass.In = deck.Time
		r.pass.out = deck.Out
		if !underWay {
			r.pass.In = deck.In
			from = deck.In - t.settings.CountIn
		}
		deck.Patient = true
		deck.Speed = 1
		deck.Loop = false
		deck.Cue(w, max(0, from))
		deck.Playing = true
		deck.Wait = max(0, -from)
	})
	return nil
}

// lead returns the seconds until the pilot takes over, besides those of a wait.
func (p *passing) lead(playhead float64) float64 {
	if p == nil || !p.leading {
		return 0
	}
	return max(0, p.In-playhead)
}

// handOver gives the drone to its pilot once the playhead is at the in point, and records from there.
func (t *Transport) handOver(r *recording) {
	if r.pass == nil || !r.pass.leading || t.Wait > 0 || t.Time < r.pass.In {
		return
	}
	r.pass.leading = false
	t.host.TakingOver()
	t.do(func(w *sim.World, deck *take.Deck) {
		r.pass.takeOver = deck.Time
		if r.drone < w.Count() {
			w.Drone(r.drone).Release()
		}
		deck.Record(w, r.Recorder)
	})
}
