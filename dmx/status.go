package dmx

import (
	"fmt"
	"strings"
	"time"

	"drone-sim/sim/rig"
)

// Status is what a stream is doing.
type Status struct {
	Lamps    []Lamp     // one for each target of each output that is on
	Readings []Reading  // one drone's channels, decoded from the latest levels
	Beams    []rig.Beam // of each head
	Warning  string     // about another source on one of our universes
}

// Lamp is the health of one output to one target.
type Lamp struct {
	Protocol  Protocol
	Target    string  // HOST:PORT, "multicast" or "broadcast"
	Interface string  // its name; empty while there is none
	Universes string  // as on the wire: "universe 1"; empty for PSN
	Rate      float64 // frames a second that left, as measured
	Fault     string  // why it cannot send; empty while it can
}

// Status returns the state of the stream, with the readings of the drone with an index. Other sources
// are noticed only while it is being called.
func (s *Stream) Status(now time.Time, drone int) Status {
	status := Status{Warning: s.watch.warning(now)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.settings == nil {
		return status
	}
	add := func(protocol Protocol, wires []*wire, everywhere, universes string) {
		for _, w := range wires {
			via, fault := w.Health()
			lamp := Lamp{Protocol: protocol, Target: everywhere, Interface: via.Name, Universes: universes, Rate: w.frames.rate(now)}
			if w.unicast() {
				lamp.Target = w.spec.Target.String()
			}
			if fault != nil {
				lamp.Fault, lamp.Rate = fault.Error(), 0
			}
			status.Lamps = append(status.Lamps, lamp)
		}
	}
	add(ProtocolSACN, s.sacn.wires, "multicast", s.patch.describe(0))
	add(ProtocolArtNet, s.artNet.wires, "broadcast", s.patch.describe(s.artNet.offset))
	add(ProtocolPSN, s.psn.wires, "multicast", "")
	if len(s.snapshot.Drones) == 0 {
		return status
	}
	f := s.settings.droneFixture(max(0, min(drone, s.settings.Drones-1)))
	status.Readings = s.settings.Profile.Decode(s.patch.universe(f.universe).levels[:], f.address, s.snapshot.Bounds)
	for _, f := range s.patch.heads {
		status.Beams = append(status.Beams, f.beam)
	}
	return status
}

// describe names the universes, each moved by offset: "universes 1-14, 20".
func (p *patch) describe(offset int) string {
	const mostRuns = 4
	numbers, runs := p.numbers(), []string(nil)
	if len(numbers) == 1 {
		return fmt.Sprint("universe ", numbers[0]+offset)
	}
	for first, last := 0, 0; first < len(numbers); first = last + 1 {
		for last = first; last+1 < len(numbers) && numbers[last+1] == numbers[last]+1; {
			last++
		}
		run := fmt.Sprint(numbers[first] + offset)
		if len(runs) == mostRuns {
			return fmt.Sprintf("universes %s and %d more", strings.Join(runs, ", "), len(numbers)-first)
		}
		if last > first {
			run += fmt.Sprint("-", numbers[last]+offset)
		}
		runs = append(runs, run)
	}
	return "universes " + strings.Join(runs, ", ")
}

// String returns where the output goes: "sACN universe 1, multicast on eth0".
func (l Lamp) String() string {
	text := strings.TrimSpace(string(l.Protocol)+" "+l.Universes) + ", " + l.Target
	if l.Interface != "" {
		text += " on " + l.Interface
	}
	return text
}
