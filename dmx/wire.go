package dmx

import (
	"maps"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/link"
)

// wire is one protocol's link to one target.
type wire struct {
	*link.Link
	spec   link.Spec
	frames meter
}

func (w *wire) unicast() bool { return w.spec.Target.Host != "" }

// multicasts reports whether the wires of an output send to everyone, which takes only one wire.
func multicasts(wires []*wire) bool { return len(wires) > 0 && !wires[0].unicast() }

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
	deadline := time.Now().Add(patience)
	opened := routes{}
	for _, output := range outputs {
		for _, target := range output.targets(s) {
			key := wireKey{output.Protocol, link.Spec{Interface: s.Interface, Target: target}}
			if all[key] == nil {
				all[key] = openWire(key.spec, deadline)
			}
			opened[output.Protocol] = append(opened[output.Protocol], all[key])
		}
	}
	return opened
}

// openWire waits for the link's first try, until a deadline.
func openWire(spec link.Spec, deadline time.Time) *wire {
	w := &wire{Link: link.Open(spec), spec: spec}
	select {
	case <-w.Tried():
	case <-time.After(time.Until(deadline)):
	}
	return w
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
	oldest := m.times[(m.total-known)%len(m.times)]
	return float64(known-1) / m.last().Sub(oldest).Seconds()
}
