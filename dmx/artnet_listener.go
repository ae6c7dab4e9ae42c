package dmx

import (
	"net/netip"
	"slices"
	"sync/atomic"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/link"
)

// artNetListener answers ArtPoll, so that consoles list this source, and passes timecode on.
type artNetListener struct {
	cues      *cueReceiver
	listeners []*link.Listener
	node      atomic.Pointer[artNetNode]
}

type artNetNode struct {
	name      string
	universes []int
	wires     []*wire
}

func (r *artNetListener) configure(s *Settings, universes []int, wires []*wire) {
	for i, universe := range universes {
		universes[i] = s.artNetUniverse(universe)
	}
	r.node.Store(&artNetNode{name: s.Name, universes: universes, wires: wires})
	needed := len(wires) > 0 || s.Inputs.Timecode
	if !needed {
		for _, l := range r.listeners {
			l.Close()
		}
		r.listeners = nil
		return
	}
	if r.listeners != nil {
		return
	}
	// Of the programs on a port only one gets the unicast packets. If a visualizer is there already,
	// it keeps them, and we hear only what is broadcast, as polls and timecode nearly always are.
	addresses := []netip.Addr{netip.IPv4Unspecified()}
	if link.Taken(artnet.Port) {
		addresses = []netip.Addr{link.Interface{}.Broadcast()}
		for _, i := range link.Interfaces() {
			if !slices.Contains(addresses, i.Broadcast()) {
				addresses = append(addresses, i.Broadcast())
			}
		}
	}
	for _, address := range addresses {
		l, err := link.Listen(netip.AddrPortFrom(address, artnet.Port), r.answer)
		if err == nil { // else we still send, unlisted
			r.listeners = append(r.listeners, l)
		}
	}
}

// answer replies only on the networks that we send to.
func (r *artNetListener) answer(l *link.Listener, packet []byte, from netip.AddrPort) {
	if !artnet.IsPoll(packet) {
		r.cues.hear(l, packet, from)
		return
	}
	node := r.node.Load()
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
