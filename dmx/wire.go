package dmx

import (
	"maps"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/psn"
	"drone-sim/dmx/internal/sacn"
)

// Protocol is the name of a way to send.
type Protocol string

// The protocols.
const (
	ProtocolSACN   Protocol = "sACN"
	ProtocolArtNet Protocol = "Art-Net"
	ProtocolPSN    Protocol = "PSN"
)

// wire is one protocol's link to one target.
type wire struct {
	*link.Link
	spec   link.Spec
	frames meter
}

func (w *wire) unicast() bool { return w.spec.Target.Host != "" }

type wireKey struct {
	protocol Protocol
	spec     link.Spec
}

// wires are the open links of a stream. One that new settings still use stays open.
type wires map[wireKey]*wire

// routes are the wires of each protocol.
type routes map[Protocol][]*wire

// open returns the wires for valid settings. It waits a moment for new ones, so that their first
// packet is not lost, but not for a slow name server.
func (all wires) open(s *Settings) routes {
	const patience = 50 * time.Millisecond
	opened, deadline := routes{}, time.Now().Add(patience)
	add := func(protocol Protocol, on bool, targets []string, port uint16) {
		for i := 0; on && !s.Muted && i < max(1, len(targets)); i++ {
			key := wireKey{protocol, link.Spec{Interface: s.Interface, Target: link.Target{Port: port}}}
			if len(targets) > 0 {
				key.spec.Target, _ = link.ParseTarget(targets[i], port)
			}
			if all[key] == nil {
				all[key] = &wire{Link: link.Open(key.spec), spec: key.spec}
				select {
				case <-all[key].Tried():
				case <-time.After(time.Until(deadline)):
				}
			}
			opened[protocol] = append(opened[protocol], all[key])
		}
	}
	add(ProtocolSACN, s.SACN.On, s.SACN.To, sacn.Port)
	add(ProtocolArtNet, s.ArtNet.On, s.ArtNet.To, artnet.Port)
	add(ProtocolPSN, s.PSN.On, s.PSN.To, psn.Port)
	return opened
}

func (all wires) closeUnused(used routes) {
	maps.DeleteFunc(all, func(key wireKey, w *wire) bool {
		unused := !slices.Contains(used[key.protocol], w)
		if unused {
			w.Close()
		}
		return unused
	})
}

// sendAll sends a packet on every wire, whatever happens on the others.
func sendAll(wires []*wire, packet []byte, group netip.AddrPort, due time.Time) {
	for _, w := range wires {
		if w.Send(packet, group) {
			w.frames.count(due)
		}
	}
}

// meter measures a rate from the latest instants at which something happened.
type meter struct {
	times [32]time.Time
	total int
}

// count notes an instant, unless it is the same as the last.
func (m *meter) count(now time.Time) {
	if m.total == 0 || !now.Equal(m.last()) {
		m.times[m.total%len(m.times)] = now
		m.total++
	}
}

func (m *meter) last() time.Time { return m.times[(m.total-1)%len(m.times)] }

// rate returns events a second, and 0 when they have stopped.
func (m *meter) rate(now time.Time) float64 {
	known := min(m.total, len(m.times))
	if known < 2 || now.Sub(m.last()) > 2*time.Second {
		return 0
	}
	return float64(known-1) / m.last().Sub(m.times[(m.total-known)%len(m.times)]).Seconds()
}
