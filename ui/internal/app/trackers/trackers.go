// Package trackers keeps the targets that have a tracker on the real performers, and tells when one is lost.
package trackers

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
)

// patience is how long a tracker is waited for, before a notice says that it is not heard.
const patience = 2 * time.Second

// Receiver is a [dmx.TrackerReceiver], or a test's own.
type Receiver interface {
	Listen(input dmx.TrackerInput, via string)
	Close()
	Locator(id int) sim.Locator
	Release(id int, now time.Time)
	Heard(now time.Time) ([]dmx.HeardTracker, error)
}

// Trackers is what is live about them.
type Trackers struct {
	Heard []dmx.HeardTracker // as of the last Tick
	Fault string             // why it cannot listen

	receiver  Receiver
	notices   *notice.Board
	followers []*follower
}

// Condition is how a target's tracker is heard.
type Condition int

// The conditions.
const (
	Awaited Condition = iota
	Unheard
	Followed
	Lost
)

// follower is one target that has a tracker.
type follower struct {
	name    string
	id      int
	standIn geom.XYZ
	beacon  *sim.Beacon
	since   time.Time
	told    Condition
}

// New returns trackers that do not listen yet.
func New(receiver Receiver, notices *notice.Board) *Trackers {
	return &Trackers{receiver: receiver, notices: notices}
}

// Follow listens while a show has a target with a tracker. It returns the beacons of those targets, and the show's
// tracks with theirs in place. An edit leaves the beacons of the other targets as they are.
func (t *Trackers) Follow(
	s *show.Show, tracks map[string]sequence.Track, now time.Time,
) (map[string]*sim.Beacon, map[string]sequence.Track) {
	var followers []*follower
	for _, target := range s.Targets {
		if target.PSN != nil {
			followers = append(followers, t.followerOf(target, now))
		}
	}
	t.replace(followers, now)
	if len(followers) == 0 {
		t.receiver.Close()
		return nil, tracks
	}
	t.receiver.Listen(s.Trackers, s.Output.Interface)
	beacons := map[string]*sim.Beacon{}
	tracks = maps.Clone(tracks)
	for _, f := range followers {
		beacons[f.name] = f.beacon
		tracks[f.name] = f.beacon.Track
	}
	return beacons, tracks
}

// Forget drops the targets of a show that closes, so that the next does not begin where their trackers were lost.
func (t *Trackers) Forget(now time.Time) { t.replace(nil, now) }

// replace releases the trackers that none of the new followers has.
func (t *Trackers) replace(followers []*follower, now time.Time) {
	for _, old := range t.followers {
		if !slices.ContainsFunc(followers, func(f *follower) bool { return f.id == old.id }) {
			t.receiver.Release(old.id, now)
		}
	}
	t.followers = followers
}

func (t *Trackers) followerOf(target sequence.Target, now time.Time) *follower {
	next := &follower{name: target.Name, id: *target.PSN, standIn: target.StandIn(), since: now}
	if old := t.named(target.Name); old != nil && old.id == next.id {
		if old.standIn == next.standIn || old.told == Followed || old.told == Lost { // which have left it
			old.standIn = next.standIn
			return old
		}
		next.since = old.since
		next.told = old.told
	}
	next.beacon = sim.NewBeacon(t.receiver.Locator(next.id), next.standIn.Vec(), now)
	return next
}

func (t *Trackers) named(target string) *follower {
	if i := slices.IndexFunc(t.followers, func(f *follower) bool { return f.name == target }); i >= 0 {
		return t.followers[i]
	}
	return nil
}

// Close stops listening.
func (t *Trackers) Close() { t.receiver.Close() }

// Tick reads what is heard, and tells of each change once.
func (t *Trackers) Tick(now time.Time) {
	heard, err := t.receiver.Heard(now)
	t.Heard = heard
	fault := ""
	if err != nil {
		fault = err.Error()
	}
	if fault != "" && fault != t.Fault {
		t.notices.Warn("No tracker can be heard: %s. Retrying.", fault)
	}
	t.Fault = fault
	for _, f := range t.followers {
		condition := t.conditionOf(f, now)
		if condition == f.told {
			continue
		}
		f.told = condition
		if condition == Followed {
			t.notices.Notify("%s", t.sentence(f))
		} else {
			t.notices.Warn("%s", t.sentence(f))
		}
	}
}

func (t *Trackers) find(id int) (dmx.HeardTracker, bool) {
	i, found := slices.BinarySearchFunc(t.Heard, id, func(h dmx.HeardTracker, id int) int { return h.ID - id })
	if !found {
		return dmx.HeardTracker{ID: id}, false
	}
	return t.Heard[i], true
}

func (t *Trackers) conditionOf(f *follower, now time.Time) Condition {
	tracker, heard := t.find(f.id)
	switch {
	case heard && tracker.Lost:
		return Lost
	case heard:
		return Followed
	case now.Sub(f.since) < patience:
		return Awaited
	}
	return Unheard
}

// Report returns the condition of the target with a name, and a sentence that says where it is and why.
func (t *Trackers) Report(target string) (Condition, string) {
	f := t.named(target)
	if f == nil { // it is being edited
		return Awaited, "Listening…"
	}
	return f.told, t.sentence(f)
}

func (t *Trackers) sentence(f *follower) string {
	tracker, _ := t.find(f.id)
	switch f.told {
	case Followed:
		return fmt.Sprintf("%q follows tracker %d from %s.", f.name, f.id, tracker.From)
	case Lost:
		return fmt.Sprintf("Tracker %d is lost. %q holds its last place, %s m.",
			f.id, f.name, text.Triple(tracker.Position, 2))
	case Unheard:
		return fmt.Sprintf("Tracker %d is not heard. Until it is, %q stands at %s m.", f.id, f.name, text.Triple(f.standIn, 2))
	default:
		return fmt.Sprintf("Listening for tracker %d…", f.id)
	}
}
