package dmx

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"strings"
	"sync"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/sacn"
)

// consoleSlots is the size of the block of channels by which a console runs playback.
const consoleSlots = 4

// Inputs say what a stream listens for. All are off in [DefaultInputs].
type Inputs struct {
	Console  bool `toml:"console" comment:"a console selects, plays and scrubs takes over sACN"`
	Universe int  `toml:"universe"`
	Address  int  `toml:"address"`
	Unicast  bool `toml:"unicast" comment:"take the console's unicast too, which a visualizer on this computer may then miss"`
	Timecode bool `toml:"timecode" comment:"playback chases Art-Net timecode"`
}

// DefaultInputs returns inputs that are off.
func DefaultInputs() Inputs { return Inputs{Universe: 100, Address: 1} }

// Validate returns an error for the first value that is not accepted.
func (i Inputs) Validate() error {
	return cmp.Or(limits.Universe.Check("universe", float64(i.Universe)), checkAddress(i.Address, consoleSlots))
}

// Cues are what has been heard.
type Cues struct {
	Console string // the name and address of the source in control; empty while there is none
	Levels  [consoleSlots]byte

	Timecode float64   // s after midnight
	Heard    time.Time // when that came; zero if none has
	Running  bool      // it differs from the one before

	Fault string // why an input cannot listen
}

// console is one source that sends our block.
type console struct {
	name               string
	levels             [consoleSlots]byte
	priority, sequence byte
	heard              time.Time
}

// cueState applies the receivers' rules. It has no sockets and no clock.
type cueState struct {
	inputs   Inputs
	self     [16]byte
	consoles map[[16]byte]console
	winner   [16]byte
	timecode Cues
	changed  time.Time // when the timecode last differed
}

func (c *cueState) hear(packet []byte, from netip.Addr, now time.Time) {
	const mostConsoles, standstill = 64, 100 * time.Millisecond
	if frame, ok := artnet.ParseTimecode(packet); ok && c.inputs.Timecode {
		seconds := frame.Seconds()
		if seconds != c.timecode.Timecode || c.timecode.Heard.IsZero() {
			c.timecode = Cues{Timecode: seconds, Heard: now, Running: !c.timecode.Heard.IsZero()}
			c.changed = now
		} else if now.Sub(c.changed) > standstill { // sooner, it is a second copy of one packet
			c.timecode.Heard, c.timecode.Running = now, false
		}
	}
	if !c.inputs.Console || sacn.IsFrom(packet, c.self) {
		return
	}
	data, ok := sacn.ParseData(packet)
	if !ok || data.Universe != c.inputs.Universe || data.Options&sacn.Preview != 0 {
		return
	}
	c.forget(now)
	source, known := c.consoles[data.CID]
	switch {
	case known && sacn.Stale(data.Sequence, source.sequence), !known && len(c.consoles) >= mostConsoles:
	case data.Options&sacn.Terminated != 0:
		delete(c.consoles, data.CID)
	case data.StartCode == sacn.StartLevels && len(data.Slots) >= c.inputs.Address-1+consoleSlots:
		c.consoles[data.CID] = console{
			name:     data.Name + " at " + from.String(),
			levels:   [consoleSlots]byte(data.Slots[c.inputs.Address-1:]),
			priority: data.Priority,
			sequence: data.Sequence,
			heard:    now,
		}
	}
}

func (c *cueState) forget(now time.Time) {
	maps.DeleteFunc(c.consoles, func(_ [16]byte, s console) bool { return now.Sub(s.heard) > sacn.SourceTimeout })
}

// cues gives control to the highest priority. In a tie the source that has it keeps it, since merging
// slot by slot would tear the 16-bit playhead.
func (c *cueState) cues(now time.Time) Cues {
	c.forget(now)
	winner, known := c.consoles[c.winner]
	for cid, source := range c.consoles {
		if !known || source.priority > winner.priority {
			c.winner, winner, known = cid, source, true
		}
	}
	cues := c.timecode
	cues.Console, cues.Levels = winner.name, winner.levels
	return cues
}

// cueReceiver is the sockets in front of a cueState.
type cueReceiver struct {
	mu       sync.Mutex
	state    cueState
	via      string // the interface to join on; empty for all
	listener *link.Listener
	retry    retry
	fault    error
}

func (r *cueReceiver) configure(inputs Inputs, self [16]byte, via string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.via = via
	if inputs == r.state.inputs {
		return
	}
	if r.listener != nil {
		r.listener.Close()
	}
	r.state = cueState{inputs: inputs, self: self, consoles: map[[16]byte]console{}}
	r.listener = nil
	r.retry = retry{}
	r.fault = nil
	r.listen()
}

// listen opens the console's port, if that is wanted and not open.
func (r *cueReceiver) listen() {
	inputs := r.state.inputs
	if !inputs.Console || r.listener != nil {
		return
	}
	address := sacn.Group(inputs.Universe)
	if inputs.Unicast {
		address = netip.AddrPortFrom(netip.IPv4Unspecified(), sacn.Port)
	}
	r.listener, r.fault = link.Listen(address, r.hear)
}

// heal takes a port that has become free, and joins the console's universe on any interface that has come up.
func (r *cueReceiver) heal() {
	r.listen()
	if r.listener == nil {
		return
	}
	for _, via := range interfacesFor(r.via) {
		r.listener.Join(sacn.Group(r.state.inputs.Universe).Addr(), via)
	}
}

func (r *cueReceiver) hear(_ *link.Listener, packet []byte, from netip.AddrPort) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.hear(packet, from.Addr(), time.Now())
}

// read returns what has been heard, and why the console cannot be.
func (r *cueReceiver) read(now time.Time) (Cues, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.retry.due(now) {
		r.heal()
	}
	return r.state.cues(now), r.fault
}

// Cues returns what the inputs have heard. Call it often: it also tries again for a port that could not be
// had, and joins the console's universe on any interface that has come up.
func (s *Stream) Cues(now time.Time) Cues {
	cues, consoleFault := s.cues.read(now)
	timecodeFault := s.node.timecodeFault(now, !cues.Heard.IsZero())
	if err := errors.Join(consoleFault, timecodeFault); err != nil {
		cues.Fault = strings.ReplaceAll(err.Error(), "\n", "; ")
	}
	return cues
}

// interfacesFor returns the interface with a name, or all if there is none.
func interfacesFor(name string) []Interface {
	if named, err := link.Find(name); err == nil {
		return []Interface{named}
	}
	return link.Interfaces()
}
