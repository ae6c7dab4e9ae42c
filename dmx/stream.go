package dmx

import (
	"errors"
	"sync"
	"time"

	"drone-sim/dmx/internal/pace"
	"drone-sim/sim"
)

var errClosed = errors.New("the stream is closed")

// World gives the state of a world at a wall time, as [sim.Runner] does. While it takes too long, the last
// frame is sent again.
type World interface {
	At(now time.Time, into *sim.Snapshot)
}

// Stream sends a world to every output, from a goroutine of its own. Its methods are safe for
// concurrent use.
type Stream struct {
	world   World
	cid     [16]byte
	control sync.Mutex // orders Configure and Close, which do their slow work outside mu
	wires   wires
	watch   watcher
	node    artNetListener
	cues    cueReceiver
	next    sim.Snapshot // which only a sample touches

	mu           sync.Mutex
	closed       bool // written under both locks, as settings is
	settings     *Settings
	routes       routes
	patch        *patch
	snapshot     sim.Snapshot
	transmitters []transmitter // one for each row of outputs
}

// Start begins to send. It fails only for settings that are not valid: a network that is missing is
// a fault in [Stream.Status], which heals by itself.
func Start(world World, settings Settings, cid [16]byte) (*Stream, error) {
	s := newStream(world, cid)
	if err := s.Configure(settings); err != nil {
		return nil, err
	}
	go pace.Run(paced{s}, settings.timing())
	return s, nil
}

func newStream(world World, cid [16]byte) *Stream {
	s := &Stream{world: world, cid: cid, wires: wires{}}
	s.node.cues = &s.cues
	for _, output := range outputs {
		s.transmitters = append(s.transmitters, output.newTransmitter(cid))
	}
	return s
}

// Configure changes the settings between two packets, and keeps a copy of them. A universe or a target
// that is dropped gets its terminated packets; the rest carry on. It fails for settings that are not
// valid, and after [Stream.Close]. On an error nothing changes.
func (s *Stream) Configure(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	s.control.Lock()
	defer s.control.Unlock()
	if s.closed {
		return errClosed
	}
	s.apply(new(settings.Clone()))
	return nil
}

// Close tells the receivers that the stream has ended, and stops it for good. A second call does nothing.
func (s *Stream) Close() {
	s.control.Lock()
	defer s.control.Unlock()
	if s.closed || s.settings == nil {
		return
	}
	silent := *s.settings
	silent.Muted = true
	silent.Inputs = Inputs{}
	s.apply(&silent)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
}

func (s *Stream) apply(settings *Settings) {
	routes := s.wires.open(settings)
	if s.settings == nil {
		s.wires.awaitStart()
	}

	s.mu.Lock()
	patch := newPatch(settings, s.patch)
	if len(s.snapshot.Drones) > 0 {
		patch.encode(&s.snapshot) // so that no status, and no last packet, holds blank levels
	}
	for i, output := range outputs {
		s.transmitters[i].configure(settings, patch, routes[output.Protocol])
	}
	s.settings = settings
	s.routes = routes
	s.patch = patch
	s.mu.Unlock()

	s.wires.closeUnused(routes)
	s.watch.configure(settings, s.cid, patch.numbers(), routes[ProtocolSACN])
	s.cues.configure(settings.Inputs, s.cid, settings.Interface)
	s.node.configure(settings, patch.numbers(), routes[ProtocolArtNet])
}
