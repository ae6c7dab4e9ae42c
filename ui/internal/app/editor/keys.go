package editor

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// atKey is the seconds within which the playhead is at a key.
const atKey = 0.02

// run is keys that a pilot sets one after another at the end of a sequence with no music. They are timed for the
// pilot, for as long as nobody moves the playhead.
type run struct {
	sequence string // empty for no run
	first    Ref
	playhead float64 // s, at the last of them
}

// KeyAt returns the key that a time is at, or else the last one before it in the shot that shows then. Before the
// first shot that has the index -1. The sequence must have a shot.
func KeyAt(q *sequence.Sequence, seconds float64) (r Ref, exact bool) {
	r.Shot = q.ShotAt(seconds)
	r.Key = len(q.Shots[r.Shot].Keys) - 1
	if r.hidden(q) && math.Abs(seconds-r.Rest(q)) < beforeCut/2 {
		return r, true
	}
	r.Shot = q.ShotAt(seconds + atKey)
	keys := q.Shots[r.Shot].Keys
	r.Key = sort.Search(len(keys), func(i int) bool { return keys[i].Time > seconds+atKey }) - 1
	away := func(key int) float64 { return math.Abs(keys[key].Time - seconds) }
	for r.Key > 0 && away(r.Key-1) < away(r.Key) && keys[r.Key].Time > seconds {
		r.Key-- // keys may be closer together than that
	}
	return r, r.Key >= 0 && seconds-keys[r.Key].Time <= atKey
}

// SetKey sets a key at the playhead with exactly what the camera shows, or sets anew the one that is there. With no
// sequence loaded it begins one.
func (e *Editor) SetKey() error { return e.put("Set a key", false) }

// Cut begins a new shot at the playhead, with what the camera shows. The keys that follow become that shot's.
func (e *Editor) Cut() error { return e.put("Cut", true) }

func (e *Editor) put(step string, cut bool) error {
	if err := e.begin(); err != nil {
		return err
	}
	if e.Transport.Time > sequence.SettingLimits().Time.Max {
		return errors.New("the playhead is past the end of any sequence")
	}
	shown := e.shown()
	running := e.running()
	at := e.here()
	if q := e.Sequence(); !cut && !e.Transport.Playing && len(q.Shots) > 0 {
		if key, exact := KeyAt(q, e.Transport.Time); exact {
			at = key.Rest(q)
		}
	}
	before := e.Sequence()
	var set Ref
	var appended bool
	err := e.Change(step, func(q *sequence.Sequence) (err error) {
		count := countKeys(q)
		set, err = e.place(q, at, shown, cut, running)
		if err != nil {
			return err
		}
		appended = countKeys(q) > count && set.Shot == len(q.Shots)-1 && set.Key == len(q.Shots[set.Shot].Keys)-1
		if running && !cut {
			q.Schedule(q.Shots[set.Shot].Keys, e.run.first.Key, e.Transport.Setting())
			roundTimes(q.Shots[set.Shot].Keys[e.run.first.Key+1:])
			onGrid(q.Shots[set.Shot].Keys[e.run.first.Key:], e.grid())
		}
		Unbank(q, set, shown.Camera, e.Transport.Setting())
		return nil
	})
	if err != nil {
		return err
	}
	e.Select(set)
	if e.grid().Exists() && !e.Transport.Playing {
		_ = e.Transport.Park(at) // a recording keeps its playhead
	}
	e.follow(set, appended, running && !cut)
	e.Notices.Confirm("%s: %s", step, e.Place())
	if !cut && len(before.Shots) > 0 {
		e.warnOfLostTarget(targetAt(before, at), set)
	}
	return nil
}

// begin makes sure that a sequence is loaded. Music that plays by itself goes on.
func (e *Editor) begin() error {
	t := e.Transport
	if t.Sequence != nil {
		return nil
	}
	if t.Reel != nil {
		return errors.New("a take is loaded; make it editable, or eject it to begin a sequence")
	}
	seconds, playing := t.Time, t.Playing
	if err := e.Add("New sequence", e.Blank()); err != nil {
		return err
	}
	if err := t.Park(seconds); err != nil || !playing {
		return err
	}
	return t.Play()
}

// shown returns what the drone in hand shows, which need not be the sequence's.
func (e *Editor) shown() (p sim.Pose) {
	d := e.Flight.Drone()
	if camera := e.Transport.Camera(); camera != nil && d.Replayed {
		return camera.At(e.Transport.Time) // which is ahead of the snapshot, right after a seek
	}
	return sim.Pose{Position: d.Camera.Position, Camera: d.Camera.Attitude, FOV: d.Camera.FOV}
}

func (e *Editor) drone() *sim.DroneState { return e.Flight.DroneAt(e.Sequence().Drone - 1) }

// running reports whether the next key goes on with a run.
func (e *Editor) running() bool {
	q := e.Sequence()
	undisturbed := e.run.sequence == q.Name && e.run.playhead == e.Transport.Time && q.End() == e.run.playhead
	return undisturbed && e.run.first.exists(q) && e.run.first.Shot == len(q.Shots)-1 && !e.drone().Replayed
}

// follow keeps a run going after a key that was added at the end, with the playhead on that key.
func (e *Editor) follow(set Ref, appended, running bool) {
	t := e.Transport
	if !appended || t.Music != nil || t.Playing || e.drone().Replayed {
		e.run = run{}
		return
	}
	if !running {
		e.run = run{sequence: e.Sequence().Name, first: set}
	}
	e.run.playhead = set.In(e.Sequence()).Time
	_ = t.Park(e.run.playhead) // nothing is being recorded to a playhead that stands still
}

// Tick ends a run once the sequence has the drone again, so that the next key is set at the playhead.
func (e *Editor) Tick() {
	if e.Sequence() == nil || e.drone().Replayed {
		e.run = run{}
	}
}

// place puts a key into a sequence at a time, and returns where.
func (e *Editor) place(q *sequence.Sequence, at float64, shown sim.Pose, cut, running bool) (Ref, error) {
	const firstLength = 3 // s for which a shot of one key shows, until it is timed
	key := KeyOf(at, shown)
	key.LookAt = e.lookedAt(q)
	if len(q.Shots) == 0 {
		return addShot(q, 0, sim.MountLevel, key), nil
	}
	last, exact := KeyAt(q, at)
	shot := &q.Shots[last.Shot]
	switch {
	case running && cut && len(shot.Keys) > 1:
		key.Time = shot.End()
		return addShot(q, len(q.Shots), shot.Mount, key), nil
	case running:
		key.Time = shot.End() + firstLength
		exact = false
	}
	switch {
	case !cut:
		return setIn(q, last, exact, key), nil
	case last.Key < 0:
		return addShot(q, 0, shot.Mount, key), nil
	case exact && last.Key == 0:
		return last, fmt.Errorf("%s cuts in here already", ShotName(q, last.Shot))
	case last.Key == len(shot.Keys)-1:
		key.Time = max(key.Time, shot.End())
		return addShot(q, last.Shot+1, shot.Mount, key), nil
	}
	first, old := halve(q, at, e.Transport.Setting())
	keepHalves(q.Shots[first.Shot-1:first.Shot], old, first.In(q).Time, e.Transport.Setting()) // the other is reframed
	return setIn(q, first, true, key), nil
}

// lookedAt returns the target that the camera is on, or nothing.
func (e *Editor) lookedAt(q *sequence.Sequence) string {
	if !e.Flight.Drone().Replayed || len(q.Shots) == 0 {
		return e.Flight.LookedAt()
	}
	return targetAt(q, e.Transport.Time)
}

// targetAt returns the target that a sequence looks at exactly at a time, or nothing.
func targetAt(q *sequence.Sequence, seconds float64) string {
	last, exact := KeyAt(q, seconds)
	keys := q.Shots[last.Shot].Keys
	before := keys[max(last.Key, 0)].LookAt
	if exact || before == keys[min(last.Key+1, len(keys)-1)].LookAt {
		return before
	}
	return ""
}

// KeyOf returns the key of a pose, rounded as it should read in a file.
func KeyOf(seconds float64, p sim.Pose) sequence.Key {
	angles := p.Camera.Degrees().Round(3)
	return sequence.Key{
		Time: seconds, Position: geom.XYZOf(p.Position).Round(4),
		Heading: angles[2], Tilt: 0 - angles[1], Roll: angles[0], FOV: geom.Round(geom.Degrees(p.FOV), 3),
	}
}

func addShot(q *sequence.Sequence, index int, mount sim.Mount, keys ...sequence.Key) Ref {
	q.Shots = slices.Insert(q.Shots, index, sequence.Shot{Mount: mount, Keys: keys})
	return Ref{Shot: index}
}

// setIn sets a key after another, or anew in its place, where it keeps that one's time and ease. It takes the
// short way from its neighbour.
func setIn(q *sequence.Sequence, at Ref, anew bool, key sequence.Key) Ref {
	shot := &q.Shots[at.Shot]
	near := shot.Keys[max(at.Key, 0)]
	if !anew && at.Key >= 0 && at.Key+1 < len(shot.Keys) { // between keys that may be turns apart
		next := shot.Keys[at.Key+1]
		share := geom.Smooth((key.Time - near.Time) / (next.Time - near.Time))
		near.Heading = geom.Lerp(near.Heading, next.Heading, share)
		near.Roll = geom.Lerp(near.Roll, next.Roll, share)
	}
	key.Heading = shifted(key.Heading, geom.WholeTurns(key.Heading, near.Heading))
	key.Roll = shifted(key.Roll, geom.WholeTurns(key.Roll, near.Roll))
	if !anew {
		shot.Keys = slices.Insert(shot.Keys, at.Key+1, key)
		return Ref{at.Shot, at.Key + 1}
	}
	key.Time = near.Time
	key.Ease = near.Ease
	key.Corner = near.Corner
	key.Moving = near.Moving
	shot.Keys[at.Key] = key
	return at
}

// Unbank takes out of a key the lean that its shot adds, so that the camera shows an attitude there.
func Unbank(q *sequence.Sequence, at Ref, shown geom.Rotation, in sequence.Setting) {
	if q.Shots[at.Shot].Mount != sim.MountBanked {
		return
	}
	key := at.In(q)
	alone := &sequence.Sequence{Shots: q.Shots[at.Shot : at.Shot+1]}
	wanted := shown.Degrees()
	for range 2 { // the roll's lean depends on the tilt
		got := sequence.NewCamera(alone, in).At(key.Time).Camera.Degrees()
		key.Roll = geom.Round(key.Roll+math.Remainder(wanted[0]-got[0], 360), 3)
		if key.LookAt == "" {
			key.Tilt = geom.Clamp(geom.Round(key.Tilt-(wanted[1]-got[1]), 3), -90, 90)
		}
	}
}

func roundTimes(keys []sequence.Key) {
	for i := range keys {
		keys[i].Time = geom.Round(keys[i].Time, 2)
	}
}

func countKeys(q *sequence.Sequence) (count int) {
	for _, shot := range q.Shots {
		count += len(shot.Keys)
	}
	return count
}

// Step moves the playhead to the next key, or for -1 to the one before, and selects it.
func (e *Editor) Step(direction int) error {
	q := e.Sequence()
	if q == nil || len(q.Shots) == 0 {
		return ErrNoSequence
	}
	const tiny = beforeCut / 2
	to, found := Ref{}, false
	for shot := range q.Shots {
		for i := range q.Shots[shot].Keys {
			ahead := float64(direction)*(Ref{shot, i}.Rest(q)-e.Transport.Time) > tiny
			if ahead && (direction < 0 || !found) {
				to, found = Ref{shot, i}, true
			}
		}
	}
	if !found {
		return errors.New("there is no further key")
	}
	if err := errors.Join(e.Transport.Pause(), e.Transport.Seek(to.Rest(q))); err != nil {
		return err
	}
	e.Select(to)
	e.Notices.Confirm("%s", e.Place())
	return nil
}
