package dmx

import (
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/dmx/internal/sacn"
)

// maxGroups is how many groups a monitor joins: 512 sACN universes, and the sources of OpenTrackIO.
const maxGroups = 512 + opentrackio.LastSource

// MonitorSettings say where a monitor listens.
type MonitorSettings struct {
	Universe  int            // joined from the start; others are joined when a source announces them
	Interface string         // empty for all
	Address   netip.AddrPort // if valid, only unicast to this address, in any of the protocols
}

// addresses returns where to listen.
func (s MonitorSettings) addresses() []netip.AddrPort {
	if s.Address.IsValid() {
		return []netip.AddrPort{s.Address}
	}
	var addresses []netip.AddrPort
	for _, output := range outputs {
		address := netip.AddrPortFrom(netip.IPv4Unspecified(), output.port)
		if output.port != 0 && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// Monitor receives the protocol of every output, on ports that it shares with other receivers. OSC has no port of
// its own, so it is heard only at a given address. Its methods are safe for concurrent use.
type Monitor struct {
	settings MonitorSettings

	mu        sync.Mutex
	listeners []*link.Listener
	groups    map[netip.AddrPort]*link.Listener // one each, since a socket can join only a few
	senders   senders
}

// Listen starts a monitor. It fails only if it can open none of its ports; otherwise skipped says
// which it could not open.
func Listen(settings MonitorSettings) (m *Monitor, skipped, err error) {
	m = &Monitor{settings: settings, groups: map[netip.AddrPort]*link.Listener{}}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, address := range settings.addresses() {
		l, err := link.Listen(address, m.hear)
		skipped = errors.Join(skipped, err)
		if err == nil {
			m.listeners = append(m.listeners, l)
		}
	}
	if len(m.listeners) == 0 {
		return nil, nil, skipped
	}
	for _, output := range outputs {
		if output.groups != nil {
			m.join(output.groups(settings)...)
		}
	}
	return m, skipped, nil
}

// join subscribes to groups. Some systems then deliver their packets to the wildcard listener as
// well, and the copies are dropped by their sequence numbers.
func (m *Monitor) join(groups ...netip.AddrPort) {
	unicastOnly := m.settings.Address.IsValid()
	closed := m.listeners == nil
	if unicastOnly || closed {
		return
	}
	var interfaces []Interface
	for _, group := range groups {
		joined := m.groups[group] != nil
		if joined || len(m.groups) >= maxGroups {
			continue
		}
		member, err := link.Listen(group, m.hear)
		if err != nil {
			continue
		}
		m.groups[group] = member
		if interfaces == nil {
			interfaces = interfacesFor(m.settings.Interface)
		}
		for _, via := range interfaces {
			member.Join(group.Addr(), via)
		}
	}
}

func (m *Monitor) hear(_ *link.Listener, packet []byte, from netip.AddrPort) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.senders.hear(packet, from.Addr(), time.Now())
	for _, universe := range sacn.ParseDiscovery(packet) {
		m.join(sacn.Group(universe))
	}
}

// Senders returns what has been heard, in a steady order. It also joins its groups on any interface
// that has come up.
func (m *Monitor) Senders(now time.Time) []Sender {
	interfaces := interfacesFor(m.settings.Interface)
	m.mu.Lock()
	defer m.mu.Unlock()
	for group, member := range m.groups {
		for _, via := range interfaces {
			member.Join(group.Addr(), via)
		}
	}
	return m.senders.list(now)
}

// Close stops the monitor.
func (m *Monitor) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.listeners {
		l.Close()
	}
	for _, l := range m.groups {
		l.Close()
	}
	m.listeners = nil
}
