package link

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"syscall"

	"golang.org/x/sys/windows"
)

const errNoRoute = windows.WSAENETUNREACH

// handle is the system's name for a socket.
type handle = syscall.Handle

// socket sends with one system call that never blocks. The net package would wait for a full queue, and
// a deadline on that wait also passes while the thread is preempted, which loses the packet.
type socket struct {
	conn   *net.UDPConn // owns the handle
	handle windows.Handle
	to     windows.SockaddrInet4
}

// newSocket makes a socket non-blocking.
func newSocket(conn *net.UDPConn) (*socket, error) {
	const setNonBlocking = 0x8004667E // FIONBIO
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	s := &socket{conn: conn}
	var refused error
	err = raw.Control(func(fd uintptr) {
		s.handle = windows.Handle(fd)
		on := [4]byte{1}
		refused = windows.WSAIoctl(s.handle, setNonBlocking, &on[0], uint32(len(on)), nil, 0, new(uint32), nil, 0)
	})
	if err := cmp.Or(err, refused); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return s, nil
}

func (s *socket) send(packet []byte, to netip.AddrPort) error {
	s.to.Addr = to.Addr().As4()
	s.to.Port = int(to.Port())
	err := windows.Sendto(s.handle, packet, 0, &s.to)
	if err != nil && errors.Is(err, windows.WSAEWOULDBLOCK) {
		return errQueueFull
	}
	return err
}

// bind opens a port that other programs can open too. Windows cannot bind a multicast address, so
// for one of those the net package binds the wildcard.
func bind(address netip.AddrPort) (*net.UDPConn, error) {
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) {
			// Without it the bind says what is wrong.
			_ = syscall.SetsockoptInt(syscall.Handle(fd), syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
		})
	}}
	conn, err := config.ListenPacket(context.Background(), "udp4", address.String())
	udp, _ := conn.(*net.UDPConn)
	return udp, err
}

func (s *socket) close() {
	if s != nil {
		_ = s.conn.Close() // nothing is buffered in a UDP socket
	}
}

// BroadcastAddresses returns where to listen for broadcasts on a port that another program has too.
// Windows refuses to bind a broadcast address, so that is the wildcard.
func BroadcastAddresses() []netip.Addr { return []netip.Addr{netip.IPv4Unspecified()} }
