package dmx

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx/internal/psn"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const (
	// trackerTimeout is the silence after which a tracker is lost.
	trackerTimeout = time.Second
	// mostHeard limits the trackers that are kept besides those that are followed.
	mostHeard = 1024
)

// HeardTracker is one that has sent a position.
type HeardTracker struct {
	ID       int
	Name     string // empty until its server has named it
	From     netip.Addr
	Position geom.XYZ // the latest, in the stage's axes
	Lost     bool     // no position has come for a second
}

// tracked is all that is known of one tracker.
type tracked struct {
	name     string
	from     netip.Addr
	rated    bool // its server has given it a validity, so that none means that it cannot be seen
	trail    trail
	followed bool
	shared   atomic.Pointer[trail] // a copy for the world, which takes no lock; nil unless it is followed
}

func (t *tracked) lost(now time.Time) bool {
	return t.trail.count == 0 || now.Sub(t.trail.sightings[0].at) > trackerTimeout
}

func (t *tracked) share() { t.shared.Store(new(t.trail)) }

// trackerState applies the rules for hearing trackers. It has no sockets and no clock.
type trackerState struct {
	axes     [3]Axis
	trackers map[int]*tracked
	packet   psn.Packet // reused
}

// tracker returns the one with a number, which is new if need be.
func (s *trackerState) tracker(id int) *tracked {
	if s.trackers == nil {
		s.trackers = map[int]*tracked{}
	}
	if s.trackers[id] == nil {
		s.trackers[id] = &tracked{}
	}
	return s.trackers[id]
}

func (s *trackerState) locator(id int) sim.Locator {
	t := s.tracker(id)
	t.followed = true
	t.share()
	return func(at time.Time) (r3.Vec, bool) { return t.shared.Load().at(at) }
}

// release undoes locator. One that is still heard keeps its trail and its name.
func (s *trackerState) release(id int, now time.Time) {
	t := s.tracker(id)
	t.followed = false
	if t.lost(now) {
		delete(s.trackers, id)
	}
}

func (s *trackerState) hear(packet []byte, from netip.Addr, now time.Time) {
	s.packet.Parse(packet) // a header is not needed
	for _, report := range s.packet.Reports {
		if s.packet.Info {
			s.hearName(report, from)
		} else if report.Placed {
			s.hearPosition(report, from, now)
		}
	}
}

func (s *trackerState) hearName(report psn.Report, from netip.Addr) {
	if t := s.trackers[report.ID]; t != nil && t.from == from {
		t.name = report.Name
	}
}

func (s *trackerState) hearPosition(report psn.Report, from netip.Addr, now time.Time) {
	position, possible := fromPSN(report.Position, s.axes)
	hasRoom := s.trackers[report.ID] != nil || len(s.trackers) < mostHeard
	if possible && hasRoom {
		s.tracker(report.ID).hear(sighting{now, position}, report.Validity, from)
	}
}

// hear keeps to one server until that falls silent, so that two with the same numbers do not pull it to and fro.
func (t *tracked) hear(s sighting, validity float64, from netip.Addr) {
	if from != t.from {
		if !t.lost(s.at) {
			return
		}
		t.from = from
		t.name = ""
		t.rated = false
	}
	if validity > 0 {
		t.rated = true
	} else if t.rated { // some servers send 0 always, and mean nothing by it
		return
	}
	t.trail.add(s)
	if t.followed {
		t.share()
	}
}

// heard lists the trackers by their numbers. It forgets those that are lost, unless they are followed.
func (s *trackerState) heard(now time.Time) (all []HeardTracker) {
	maps.DeleteFunc(s.trackers, func(_ int, t *tracked) bool { return !t.followed && t.lost(now) })
	for id, t := range s.trackers {
		if t.trail.count > 0 {
			latest := geom.XYZOf(t.trail.sightings[0].position)
			all = append(all, HeardTracker{ID: id, Name: t.name, From: t.from, Position: latest, Lost: t.lost(now)})
		}
	}
	slices.SortFunc(all, func(a, b HeardTracker) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// fromPSN converts a position to the stage's axes. One that is not a number, or beyond any stage, is not possible.
func fromPSN(sent [3]float64, axes [3]Axis) (position r3.Vec, possible bool) {
	for i, a := range axes {
		if !sim.SettingLimits().Place.Contains(sent[i]) {
			return r3.Vec{}, false
		}
		axis, sign := a.index()
		position = geom.Along(position, unit(axis), sign*sent[i])
	}
	return position, true
}
