package dmx

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim/geom"
)

// Limits on what a monitor remembers, whatever the network sends.
const (
	maxSenders  = 4096
	maxDetails  = 2048 // trackers or notes of one sender, each of which came in one packet
	allDetails  = 8192 // of all senders together
	forgetAfter = time.Minute
)

// The values of [Sender.State].
const (
	stateLive    = "live"
	statePreview = "preview"
	stateEnded   = "ended"
	stateLost    = "lost"
)

// Sender is one source on one universe, or one server of trackers, as a monitor has heard it.
type Sender struct {
	Protocol   Protocol
	From       netip.Addr
	Name       string
	Universe   int // or the number of an OpenTrackIO source, or the ID of a FreeD camera
	Priority   int
	State      string // "live", "preview", "ended" or "lost"
	Frames     int
	Rate       float64 // frames a second
	LongestGap time.Duration
	Missed     int  // frames, by their sequence numbers
	Numbered   bool // its packets have sequence numbers, without which Missed says nothing
	Levels     []byte
	Trackers   []Tracker
	Decoded    []string // lines for a person, from a protocol that has neither levels nor trackers
}

// Title names the sender for a report: "Art-Net universe 0". A name is quoted, since anyone on the
// network may have chosen it.
func (s Sender) Title() string {
	for _, output := range outputs {
		if output.Protocol == s.Protocol {
			return output.title(s)
		}
	}
	return string(s.Protocol)
}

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
	notes    map[string]string // the latest line about each subject
	details  *int              // counts those two for all senders; nil for one that is not kept
}

// senders is a monitor's memory. It has no sockets and no clock. The zero value is ready.
type senders struct {
	kept    map[senderKey]*sender
	details int // their trackers and notes
}

func (all *senders) hear(packet []byte, from netip.Addr, now time.Time) {
	for _, output := range outputs {
		if output.hear(all, packet, from, now) {
			return
		}
	}
}

// get returns the sender with a key. Past the limit a new one is not kept.
func (all *senders) get(key senderKey, now time.Time) *sender {
	if all.kept == nil {
		all.kept = map[senderKey]*sender{}
	}
	s := all.kept[key]
	if s == nil {
		s = &sender{
			Sender:   Sender{Protocol: key.protocol, From: key.from, Universe: key.universe, State: stateLive},
			trackers: map[int]Tracker{},
			notes:    map[string]string{},
		}
		if len(all.kept) < maxSenders {
			all.kept[key] = s
			s.details = &all.details
		}
	}
	if now.Sub(s.heard) >= sacn.SourceTimeout {
		s.counting = false
	}
	s.heard = now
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
	s.counting = true
	s.Numbered = true
	s.sequence = sequence
	return true
}

func (s *sender) countFrame(now time.Time) {
	if s.Frames > 0 && s.State != stateEnded {
		s.LongestGap = max(s.LongestGap, now.Sub(s.frames.last()))
	}
	s.frames.count(now)
	s.Frames++
	s.State = stateLive
}

// claimDetail counts one more tracker or note, and reports whether there is room for it.
func (s *sender) claimDetail() bool {
	if s.details == nil || *s.details >= allDetails || s.ownDetails() >= maxDetails {
		return false
	}
	*s.details++
	return true
}

func (s *sender) ownDetails() int { return len(s.trackers) + len(s.notes) }

// note keeps a line for [Sender.Decoded], in place of the last about its subject.
func (s *sender) note(subject, line string) {
	if _, known := s.notes[subject]; known || s.claimDetail() {
		s.notes[subject] = line
	}
}

// decoded returns the notes by subject, the shortest first. So OSC's playhead comes before a fleet, and drone 2
// before drone 10.
func (s *sender) decoded() (lines []string) {
	shortestFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	for _, subject := range slices.SortedFunc(maps.Keys(s.notes), shortestFirst) {
		lines = append(lines, s.notes[subject])
	}
	return lines
}

// describePose writes metres and degrees as a tracking protocol has them.
func describePose(at geom.XYZ, pan, tilt, roll float64) string {
	return fmt.Sprintf("position %.3f, %.3f, %.3f m  pan %.2f°  tilt %.2f°  roll %.2f°",
		at[0], at[1], at[2], pan, tilt, roll)
}

// end notes that the source has said that it stops.
func (s *sender) end() {
	s.State = stateEnded
	s.counting = false
	s.frames = meter{}
}

// list returns copies of the senders, and forgets those that have long been silent.
func (all *senders) list(now time.Time) []Sender {
	for key, s := range all.kept {
		if now.Sub(s.heard) > forgetAfter {
			all.details -= s.ownDetails()
			delete(all.kept, key)
		}
	}
	keys := slices.SortedFunc(maps.Keys(all.kept), func(a, b senderKey) int {
		return cmp.Or(
			cmp.Compare(b.protocol, a.protocol),
			a.universe-b.universe,
			a.from.Compare(b.from),
			slices.Compare(a.cid[:], b.cid[:]),
		)
	})
	list := make([]Sender, len(keys))
	for i, key := range keys {
		s := all.kept[key]
		list[i] = s.Sender
		list[i].Rate = s.frames.rate(now)
		list[i].Levels = slices.Clone(s.Levels)
		list[i].Trackers = slices.SortedFunc(maps.Values(s.trackers), func(a, b Tracker) int { return a.ID - b.ID })
		list[i].Decoded = s.decoded()
		silent := now.Sub(s.heard) > sacn.SourceTimeout
		if silent && s.State != stateEnded {
			list[i].State = stateLost
		}
	}
	return list
}
