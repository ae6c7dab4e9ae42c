package dmx

import (
	"time"

	"drone-sim/dmx/internal/pace"
)

// paced is a stream as the pacer works it.
type paced struct{ *Stream }

// Sample may wait for the world's lock or simulate a fleet, so it holds no lock meanwhile.
func (p paced) Sample(due time.Time) {
	p.world.At(due, &p.next)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.snapshot, p.next = p.next, p.snapshot
	p.patch.encode(&p.snapshot)
}

func (p paced) Send(due time.Time) pace.Timing {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return pace.Timing{}
	}
	sampled := len(p.snapshot.Drones) > 0 // until then the levels are blank
	for i, output := range outputs {
		if sampled && len(p.routes[output.Protocol]) > 0 {
			p.transmitters[i].send(due, &p.snapshot)
		}
	}
	return p.settings.timing()
}

func (s *Settings) timing() pace.Timing {
	const leastLead, leadPerDrone = 3 * time.Millisecond, 12 * time.Microsecond
	interval := time.Duration(float64(time.Second) / s.Rate)
	return pace.Timing{Interval: interval, Lead: min(interval/2, leastLead+time.Duration(s.Drones)*leadPerDrone)}
}
