package dmx

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/psn"
	"drone-sim/dmx/internal/sacn"
)

// Limits on what a monitor remembers, whatever the network sends.
const (
	maxSenders  = 4096
	maxTrackers = 2048
	forgetAfter = time.Minute
)

// Sender is one source on one universe, or one PSN server, as a monitor has heard it.
type Sender struct {
	Protocol   Protocol
	From       netip.Addr
	Name       string
	Universe   int
	Priority   int
	State      string // "live", "preview", "ended" or "lost"
	Frames     int
	Rate       float64 // frames a second
	LongestGap time.Duration
	Missed     int // frames, by their sequence numbers
	Levels     []byte
	Trackers   []Tracker
}

// Tracker is a PSN tracker: position in m, speed in m/s, and orientation as a rotation vector in rad.
type Tracker = psn.Tracker

type senderKey struct {
	protocol Protocol
	from     netip.Addr
	cid      [16]byte
	universe int
}

type sender struct {
	Sender
	frames   meter
	heard    time.Time
	counting bool // sequence holds the number of the last packet
	sequence byte
	trackers map[int]Tracker
}

// senders is a monitor's memory. It has no sockets and no clock.
type senders map[senderKey]*sender

func (all senders) hear(packet []byte, from netip.Addr, now time.Time) {
	if data, ok := sacn.ParseData(packet); ok {
		all.get(senderKey{ProtocolSACN, from, data.CID, data.Universe}, now).hearSACN(data, now)
	} else if data, ok := artnet.ParseDMX(packet); ok {
		all.get(senderKey{protocol: ProtocolArtNet, from: from, universe: data.Universe}, now).hearArtNet(data, now)
	} else if frame, info, ok := psn.Parse(packet); ok {
		all.get(senderKey{protocol: ProtocolPSN, from: from}, now).hearPSN(frame, info, now)
	}
}

// get returns the sender with a key. Past the limit a new one is not kept.
func (all senders) get(key senderKey, now time.Time) *sender {
	s := all[key]
	if s == nil {
		s = &sender{
			Sender: Sender{Protocol: key.protocol, From: key.from, Universe: key.universe, State: "live"}, trackers: map[int]Tracker{},
		}
		if len(all) < maxSenders {
			all[key] = s
		}
	}
	s.counting, s.heard = s.counting && now.Sub(s.heard) < sacn.SourceTimeout, now
	return s
}

// advance follows sequence numbers that repeat after period, and reports whether a packet is new.
func (s *sender) advance(sequence byte, period int) bool {
	if s.counting {
		if sacn.Stale(sequence, s.sequence) {
			return false
		}
		s.Missed += (int(sequence) - int(s.sequence) - 1 + period) % period
	}
	s.counting, s.sequence = true, sequence
	return true
}

func (s *sender) countFrame(now time.Time) {
	if s.Frames > 0 && s.State != "ended" {
		s.LongestGap = max(s.LongestGap, now.Sub(s.frames.last()))
	}
	s.frames.count(now)
	s.Frames, s.State = s.Frames+1, "live"
}

func (s *sender) hearSACN(data sacn.Data, now time.Time) {
	if data.Options&sacn.Terminated != 0 {
		s.State, s.counting, s.frames = "ended", false, meter{}
		return
	}
	if s.advance(data.Sequence, 256) && data.StartCode == sacn.StartLevels {
		s.countFrame(now)
		s.Name = data.Name
		s.Priority = int(data.Priority)
		s.Levels = append(s.Levels[:0], data.Slots...)
		if data.Options&sacn.Preview != 0 {
			s.State = "preview"
		}
	}
}

func (s *sender) hearArtNet(data artnet.DMX, now time.Time) {
	if data.Sequence == 0 || s.advance(data.Sequence, 255) {
		s.countFrame(now)
		s.Levels = append(s.Levels[:0], data.Slots...)
	}
}

func (s *sender) hearPSN(frame psn.Frame, info bool, now time.Time) {
	if info {
		s.Name = frame.System
	} else if s.advance(frame.ID, 256) { // the packets of one frame share its number
		s.countFrame(now)
	}
	for _, heard := range frame.Trackers {
		known, ok := s.trackers[heard.ID]
		if !ok && len(s.trackers) >= maxTrackers {
			continue
		}
		if info {
			known.ID, known.Name = heard.ID, heard.Name
		} else {
			known.ID = heard.ID
			known.Position = heard.Position
			known.Speed = heard.Speed
			known.Orientation = heard.Orientation
		}
		s.trackers[heard.ID] = known
	}
}

// list returns copies of the senders, and forgets those that have long been silent.
func (all senders) list(now time.Time) []Sender {
	maps.DeleteFunc(all, func(_ senderKey, s *sender) bool { return now.Sub(s.heard) > forgetAfter })
	keys := slices.SortedFunc(maps.Keys(all), func(a, b senderKey) int {
		return cmp.Or(
			cmp.Compare(b.protocol, a.protocol),
			a.universe-b.universe,
			a.from.Compare(b.from),
			slices.Compare(a.cid[:], b.cid[:]),
		)
	})
	list := make([]Sender, len(keys))
	for i, key := range keys {
		s := all[key]
		list[i] = s.Sender
		list[i].Rate, list[i].Levels = s.frames.rate(now), slices.Clone(s.Levels)
		list[i].Trackers = slices.SortedFunc(maps.Values(s.trackers), func(a, b Tracker) int { return a.ID - b.ID })
		if s.State != "ended" && now.Sub(s.heard) > sacn.SourceTimeout {
			list[i].State = "lost"
		}
	}
	return list
}
