package dmx

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"drone-sim/sim/rig"
)

// Status is what a stream is doing.
type Status struct {
	Lamps    []Lamp     // one for each target of each output that is on
	Readings []Reading  // one drone's channels, decoded from the latest levels
	Beams    []rig.Beam // of each head
	Warning  string     // about another source on one of our universes, or a port that cannot be listened on
}

// Lamp is the health of one output to one target.
type Lamp struct {
	Protocol  Protocol
	Target    string  // HOST:PORT, "multicast" or "broadcast"
	Interface string  // its name; empty while there is none
	Universes string  // as on the wire: "universe 1"; empty for an output of trackers
	Rate      float64 // frames a second that left, as measured
	Frames    int     // that have left since the target was set
	Fault     string  // why it cannot send; empty while it can
	Warning   string  // what it leaves out or cannot carry; empty while there is nothing
}

// Status returns the state of the stream, with the readings of the drone with an index. Other sources
// are noticed only while it is being called.
func (s *Stream) Status(now time.Time, drone int) Status {
	warnings := []string{s.watch.warning(now), s.node.warning(now)}
	warnings = slices.DeleteFunc(warnings, func(warning string) bool { return warning == "" })
	status := Status{Warning: strings.Join(warnings, ". ")}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.settings == nil {
		return status
	}
	for i, output := range outputs {
		for _, w := range s.routes[output.Protocol] {
			lamp := output.lamp(w, now)
			lamp.Universes = s.transmitters[i].describeUniverses()
			if limited, ok := s.transmitters[i].(warner); ok {
				lamp.Warning = limited.warning(now)
			}
			status.Lamps = append(status.Lamps, lamp)
		}
	}
	if len(s.snapshot.Drones) == 0 {
		return status
	}
	f := s.settings.droneFixture(max(0, min(drone, s.settings.Drones-1)))
	levels := s.patch.universe(f.universe).levels[:]
	status.Readings = s.settings.Profile.Decode(levels, f.address, s.snapshot.Bounds)
	for _, f := range s.patch.heads {
		status.Beams = append(status.Beams, f.beam)
	}
	return status
}

func (o Output) lamp(w *wire, now time.Time) Lamp {
	via, fault := w.Health()
	lamp := Lamp{Protocol: o.Protocol, Target: o.Everywhere, Interface: via.Name, Frames: w.frames.total}
	if w.unicast() {
		lamp.Target = w.spec.Target.String()
	}
	if fault != nil {
		lamp.Fault = fault.Error()
	} else {
		lamp.Rate = w.frames.rate(now)
	}
	return lamp
}

// describe names the universes, each moved by offset: "universes 1-14, 20".
func (p *patch) describe(offset int) string {
	const mostRuns = 4
	numbers := p.numbers()
	if len(numbers) == 1 {
		return fmt.Sprint("universe ", numbers[0]+offset)
	}
	var runs []string
	for len(numbers) > 0 {
		if len(runs) == mostRuns {
			return fmt.Sprintf("universes %s and %d more", strings.Join(runs, ", "), len(numbers))
		}
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		run := fmt.Sprint(numbers[0] + offset)
		if length > 1 {
			run += fmt.Sprint("-", numbers[length-1]+offset)
		}
		runs = append(runs, run)
		numbers = numbers[length:]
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
