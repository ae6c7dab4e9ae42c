package dmx

import (
	"cmp"
	"net/netip"
	"strings"
	"sync"
	"time"

	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/psn"
	"drone-sim/sim"
	"drone-sim/sim/setting"
)

// TrackerInput says where PosiStageNet trackers are heard, and how they are read.
type TrackerInput struct {
	Listen string  `toml:"listen" comment:"this computer's ADDRESS or ADDRESS:PORT, for unicast; empty for multicast"`
	Axes   [3]Axis `toml:"axes" comment:"the stage's axis that comes in as PSN's X, Y and Z"`
}

// DefaultTrackerInput returns multicast, with the axes that the output has by default.
func DefaultTrackerInput() TrackerInput { return TrackerInput{Axes: DefaultSettings().PSN.Axes} }

// Validate returns a [setting.Error] for the first value that is not accepted.
func (in TrackerInput) Validate() error {
	_, err := in.address()
	return cmp.Or(err, checkAxes(in.Axes))
}

func (in TrackerInput) address() (netip.AddrPort, error) {
	written := strings.TrimSpace(in.Listen)
	if written == "" {
		return psn.Group(), nil
	}
	address, _ := netip.ParseAddrPort(written) // what is neither form is not IPv4
	if host, err := netip.ParseAddr(written); err == nil {
		address = netip.AddrPortFrom(host, psn.Port)
	}
	if !address.Addr().Is4() || address.Port() == 0 {
		return address, setting.Errorf("listen",
			"%.80q is not an IPv4 address; write this computer's like 10.0.0.5 or 10.0.0.5:%d", written, psn.Port)
	}
	return address, nil
}

// TrackerReceiver hears PosiStageNet trackers, but never those that this program sends. Its zero value does not
// listen. It is safe for concurrent use, and shares no lock with a [Stream] or with its own locators.
type TrackerReceiver struct {
	mu       sync.Mutex
	state    trackerState
	address  netip.AddrPort // not valid while it is not to listen
	via      string
	listener *link.Listener
	retry    retry
	fault    error
}

// Listen begins to hear a valid input, or changes to it. Multicast is joined on the interface with a name, or on
// all for an empty name. It cannot fail: see [TrackerReceiver.Heard].
func (r *TrackerReceiver) Listen(input TrackerInput, via string) {
	address, _ := input.address()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.axes = input.Axes
	if address != r.address || via != r.via {
		r.close()
		r.address = address
		r.via = via
		r.heal()
	}
}

// Close stops listening until the next [TrackerReceiver.Listen]. Trackers stay where they were.
func (r *TrackerReceiver) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.close()
}

func (r *TrackerReceiver) close() {
	if r.listener != nil {
		r.listener.Close()
	}
	r.listener = nil
	r.address = netip.AddrPort{}
	r.fault = nil
}

// heal takes a port that has become free, and joins the group on any interface that has come up.
func (r *TrackerReceiver) heal() {
	if r.listener == nil {
		r.listener, r.fault = link.Listen(r.address, r.hear)
	}
	if r.listener == nil || !r.address.Addr().IsMulticast() {
		return
	}
	for _, via := range interfacesFor(r.via) {
		r.listener.Join(r.address.Addr(), via)
	}
}

func (r *TrackerReceiver) hear(_ *link.Listener, packet []byte, from netip.AddrPort) {
	if link.IsOwn(from) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.hear(packet, from.Addr(), time.Now())
}

// Locator follows the tracker with a number. It runs one interval between packets and 15 ms behind, so that it can
// move evenly from each position to the next. A tracker that is lost stays at its last.
func (r *TrackerReceiver) Locator(id int) sim.Locator {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.locator(id)
}

// Release ends the following of a tracker. Its locators stand still, and it is forgotten once it is lost.
func (r *TrackerReceiver) Release(id int, now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.release(id, now)
}

// Heard returns the trackers in the order of their numbers, and why it cannot listen. Call it often: it also tries
// again for an address that could not be had, and joins on any interface that has come up.
func (r *TrackerReceiver) Heard(now time.Time) ([]HeardTracker, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.address.IsValid() && r.retry.due(now) {
		r.heal()
	}
	return r.state.heard(now), r.fault
}
