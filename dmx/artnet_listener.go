package dmx

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/link"
)

var errOnlyBroadcast = errors.New("another program has port 6454, so timecode must be broadcast")

// artNetListener answers ArtPoll, so that consoles list this source, and passes timecode on. It has
// Art-Net's port only while one of the two is asked for.
type artNetListener struct {
	cues *cueReceiver
	node atomic.Pointer[artNetNode] // nil while polls are not answered

	mu        sync.Mutex
	timecode  bool
	listeners map[netip.Addr]*link.Listener // nil while the port is not wanted
	second    bool                          // another program had the port first
	fault     error                         // why there is no listener
	retry     retry
}

type artNetNode struct {
	name      string
	universes []int
	wires     []*wire
}

func (r *artNetListener) configure(s *Settings, universes []int, wires []*wire) {
	var node *artNetNode
	if s.ArtNet.AnswerPolls && len(wires) > 0 {
		node = &artNetNode{name: s.Name, wires: wires}
		for _, universe := range universes {
			node.universes = append(node.universes, s.artNetUniverse(universe))
		}
	}
	r.node.Store(node)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.timecode = s.Inputs.Timecode
	wanted := node != nil || r.timecode
	if !wanted {
		for _, l := range r.listeners {
			l.Close()
		}
		r.listeners = nil
	} else if r.listeners == nil {
		r.listeners = map[netip.Addr]*link.Listener{}
		r.listen()
	}
}

// listen opens the listeners that are missing. Of the programs on a port only one gets the unicast packets.
// If a visualizer is there already, we ask only for what is broadcast, as polls and timecode nearly always are.
func (r *artNetListener) listen() {
	if len(r.listeners) == 0 {
		r.second = link.Taken(artnet.Port)
	}
	addresses := []netip.Addr{netip.IPv4Unspecified()}
	if r.second {
		addresses = link.BroadcastAddresses()
	}
	r.fault = nil
	for _, address := range addresses {
		if r.listeners[address] != nil {
			continue
		}
		l, err := link.Listen(netip.AddrPortFrom(address, artnet.Port), r.answer)
		if err == nil {
			r.listeners[address] = l
		} else if r.fault == nil {
			r.fault = fmt.Errorf("port %d cannot be had: %w", artnet.Port, errors.Unwrap(err))
		}
	}
	if len(r.listeners) > 0 {
		r.fault = nil // a network that is down has no broadcast address to bind
	}
}

// heal takes a port that has become free, and follows new networks.
func (r *artNetListener) heal(now time.Time) {
	if r.listeners != nil && r.retry.due(now) {
		r.listen()
	}
}

// warning returns a sentence if polls should be answered and cannot be.
func (r *artNetListener) warning(now time.Time) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heal(now)
	if r.node.Load() == nil || r.fault == nil {
		return ""
	}
	return "Art-Net polls are not answered: " + r.fault.Error()
}

// timecodeFault returns what keeps timecode from arriving, given whether any has.
func (r *artNetListener) timecodeFault(now time.Time, heard bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heal(now)
	switch {
	case !r.timecode:
		return nil
	case r.fault != nil:
		return fmt.Errorf("no timecode can arrive, since %w", r.fault)
	case r.second && !heard:
		return errOnlyBroadcast
	}
	return nil
}

// answer replies only on the networks that we send to.
func (r *artNetListener) answer(l *link.Listener, packet []byte, from netip.AddrPort) {
	if link.IsOwn(from) { // timecode does not name its source, and ours must not be chased
		return
	}
	if !artnet.IsPoll(packet) {
		r.cues.hear(l, packet, from)
		return
	}
	node := r.node.Load()
	if node == nil {
		return
	}
	toward, err := link.Toward(from.Addr())
	if err != nil || !node.sendsOn(toward) {
		return
	}
	for _, reply := range artnet.PollReplies(toward.Address.Addr(), node.name, node.universes) {
		l.Reply(reply, from)
	}
}

func (n *artNetNode) sendsOn(network Interface) bool {
	return slices.ContainsFunc(n.wires, func(w *wire) bool {
		via, _ := w.Health()
		return via.Name == network.Name
	})
}
