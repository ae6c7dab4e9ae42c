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

// open returns the wires for valid settings. It does not wait: a new one opens its socket by itself.
func (all wires) open(s *Settings) routes {
	opened := routes{}
	for _, output := range outputs {
		for _, target := range output.targets(s) {
			spec := link.Spec{Interface: s.Interface, Target: target}
			if output.fromPort != nil {
				spec.FromPort = output.fromPort(s)
			}
			key := wireKey{output.Protocol, spec}
			if all[key] == nil {
				all[key] = &wire{Link: link.Open(spec), spec: spec}
			}
			opened[output.Protocol] = append(opened[output.Protocol], all[key])
		}
	}
	return opened
}

// awaitStart does the waiting before a stream's first frame, so that this frame is not lost and nothing
// has to wait later. It does not wait for a slow name server.
func (all wires) awaitStart() {
	const patience = 250 * time.Millisecond
	link.Interfaces() // only the first listing is slow
	deadline := time.Now().Add(patience)
	for _, w := range all {
		select {
		case <-w.Tried():
		case <-time.After(time.Until(deadline)):
		}
	}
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
