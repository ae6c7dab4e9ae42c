package link

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"syscall"
)

// Listener receives on a port that it shares with other programs.
type Listener struct{ conn *net.UDPConn }

// Handler is called for each packet, one at a time. The packet is valid until it returns.
type Handler func(l *Listener, packet []byte, from netip.AddrPort)

// Listen starts a goroutine that receives at an address until the listener is closed. Bound to a
// multicast or broadcast address, it leaves unicast packets to the other programs on the port.
func Listen(address netip.AddrPort, hear Handler) (*Listener, error) {
	const receiveBuffer = 4 << 20 // bytes
	conn, err := bind(address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, cause(err))
	}
	_ = conn.SetReadBuffer(receiveBuffer) // the system's own size serves a few universes
	l := &Listener{conn}
	go func() {
		buffer := make([]byte, 2048)
		for {
			size, from, err := conn.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err == nil {
				hear(l, buffer[:size], from)
			}
		}
	}()
	return l, nil
}

// Join subscribes to a multicast group on an interface. It does nothing if it cannot, or already has,
// so it may be called again whenever the network may have changed.
func (l *Listener) Join(group netip.Addr, via Interface) {
	raw, err := l.conn.SyscallConn()
	if err != nil || via.ready() != nil {
		return
	}
	// The ipv4 package would list the adapters at each call on Windows, to find this address.
	request := syscall.IPMreq{Multiaddr: group.As4(), Interface: via.Address.Addr().As4()}
	_ = raw.Control(func(fd uintptr) {
		_ = syscall.SetsockoptIPMreq(handle(fd), syscall.IPPROTO_IP, syscall.IP_ADD_MEMBERSHIP, &request)
	})
}

// Reply sends a packet from the listener's port.
func (l *Listener) Reply(packet []byte, to netip.AddrPort) {
	_, _ = l.conn.WriteToUDPAddrPort(packet, to) // whoever asked will ask again
}

// Close ends the listener.
func (l *Listener) Close() { _ = l.conn.Close() }

// Taken reports whether another program has a UDP port.
func Taken(port uint16) bool {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{Port: int(port)})
	return err != nil || conn.Close() != nil
}
