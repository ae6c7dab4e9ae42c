package dmx

import (
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/link"
)

// artNetOutput is the state of an Art-Net controller.
type artNetOutput struct {
	wires     []*wire
	universes []*universe
	offset    int // from the patch's universe numbers to Art-Net's
	sync      bool
	sequence  byte
	packet    []byte
}

func (o *artNetOutput) configure(s *Settings, p *patch, wires []*wire) {
	o.wires = wires
	o.universes = p.universes
	o.offset = s.artNetUniverse(0)
	o.sync = s.ArtNet.Sync
}

func (o *artNetOutput) send(due time.Time) {
	if len(o.wires) == 0 {
		return
	}
	o.sequence = o.sequence%255 + 1
	for _, u := range o.universes {
		o.packet = artnet.DMX{Universe: u.number + o.offset, Sequence: o.sequence, Slots: u.levels[:]}.Append(o.packet[:0])
		sendAll(o.wires, o.packet, netip.AddrPort{}, due)
	}
	if o.sync {
		o.packet = artnet.AppendSync(o.packet[:0])
		sendAll(o.wires, o.packet, netip.AddrPort{}, due)
	}
}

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
	r.node.Store(&artNetNode{s.Name, universes, wires})
	if len(wires) == 0 && !s.Inputs.Timecode {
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
		if l, err := link.Listen(netip.AddrPortFrom(address, artnet.Port), r.answer); err == nil { // else we still send, unlisted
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
	if err == nil && slices.ContainsFunc(node.wires, func(w *wire) bool { via, _ := w.Health(); return via.Name == toward.Name }) {
		for _, reply := range artnet.PollReplies(toward.Address.Addr(), node.name, node.universes) {
			l.Reply(reply, from)
		}
	}
}
