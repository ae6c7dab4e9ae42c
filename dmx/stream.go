package dmx

import (
	"slices"
	"sync"
	"time"

	"drone-sim/dmx/internal/pace"
	"drone-sim/sim"
)

// World gives the state of a world at a wall time, as [sim.Runner] does. It must not wait.
type World interface {
	At(now time.Time, into *sim.Snapshot)
}

// Stream sends a world to every output, from a goroutine of its own. Its methods are safe for
// concurrent use.
type Stream struct {
	world   World
	control sync.Mutex // orders Configure and Close, which do their slow work outside mu
	wires   wires
	watch   watcher
	node    artNetListener
	cues    cueReceiver

	mu       sync.Mutex
	settings *Settings // nil once closed
	patch    *patch
	snapshot sim.Snapshot
	sampled  bool // the patch holds a frame that is yet to be sent
	sacn     sacnOutput
	artNet   artNetOutput
	psn      psnOutput
}

// Start begins to send. It fails only for settings that are not valid: a network that is missing is
// a fault in [Stream.Status], which heals by itself.
func Start(world World, settings Settings, cid [16]byte) (*Stream, error) {
	s := newStream(world, cid)
	if err := s.Configure(settings); err != nil {
		return nil, err
	}
	go pace.Run(s.beat)
	return s, nil
}

func newStream(world World, cid [16]byte) *Stream {
	s := &Stream{world: world, wires: wires{}}
	s.sacn.source.CID = cid
	s.sacn.sequences = map[int]byte{}
	s.node.cues = &s.cues
	return s
}

// Configure changes the settings between two packets. A universe or a target that is dropped gets
// its terminated packets; the rest carry on. On an error nothing changes.
func (s *Stream) Configure(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	settings.Profile, settings.Heads = settings.Profile.Clone(), slices.Clone(settings.Heads)
	s.control.Lock()
	defer s.control.Unlock()
	s.apply(&settings, false)
	return nil
}

// Close tells the receivers that the stream has ended, and stops it.
func (s *Stream) Close() {
	s.control.Lock()
	defer s.control.Unlock()
	if s.settings != nil {
		muted := *s.settings
		muted.Muted, muted.Inputs = true, Inputs{}
		s.apply(&muted, true)
	}
}

func (s *Stream) apply(settings *Settings, closing bool) {
	routes := s.wires.open(settings)

	s.mu.Lock()
	patch := newPatch(settings, s.patch)
	if s.patch != nil && len(s.snapshot.Drones) > 0 {
		patch.encode(&s.snapshot) // so that no status, and no last packet, holds blank levels
	}
	s.sacn.configure(settings, patch, routes[ProtocolSACN])
	s.artNet.configure(settings, patch, routes[ProtocolArtNet])
	s.psn.configure(settings, routes[ProtocolPSN])
	s.settings, s.patch = settings, patch
	if closing {
		s.settings = nil
	}
	s.mu.Unlock()

	s.wires.closeUnused(routes)
	s.watch.configure(s.sacn.source.CID, patch.numbers(), routes[ProtocolSACN])
	s.cues.configure(settings.Inputs, s.sacn.source.CID, settings.Interface)
	s.node.configure(settings, patch.numbers(), routes[ProtocolArtNet])
}

// beat samples an instant at one call and sends it at the next, and returns the time until that. Sampling
// may wait for the world's lock or simulate a fleet, and its varying time must not reach the wire.
func (s *Stream) beat(due time.Time) time.Duration {
	const leastLead, leadPerDrone = 3 * time.Millisecond, 12 * time.Microsecond
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.settings == nil {
		return 0
	}
	interval := time.Duration(float64(time.Second) / s.settings.Rate)
	lead := min(interval/2, leastLead+time.Duration(s.settings.Drones)*leadPerDrone)
	s.sampled = !s.sampled
	if s.sampled {
		s.world.At(due, &s.snapshot)
		s.patch.encode(&s.snapshot)
		return lead
	}
	s.sacn.send(due)
	s.artNet.send(due)
	s.psn.send(due, &s.snapshot)
	return interval - lead
}
