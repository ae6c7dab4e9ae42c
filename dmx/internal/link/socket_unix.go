//go:build unix

package link

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

const errNoRoute = unix.ENETUNREACH

// handle is the system's name for a socket.
type handle = int

// socket sends with one system call that never blocks. The net package would wait for a full queue,
// and its poller would wake after each packet, at times taking the core from the sender.
type socket struct {
	fd int
	to unix.SockaddrInet4
}

// newSocket takes a socket out of the net package's hands.
func newSocket(conn *net.UDPConn) (*socket, error) {
	defer conn.Close()
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var s socket
	var refused error
	err = raw.Control(func(fd uintptr) { s.fd, refused = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err := cmp.Or(err, refused); err != nil {
		return nil, err
	}
	return &s, nil
}

func (s *socket) send(packet []byte, to netip.AddrPort) error {
	s.to.Addr, s.to.Port = to.Addr().As4(), int(to.Port())
	err := unix.Sendto(s.fd, packet, 0, &s.to)
	if err != nil && errors.Is(err, unix.EAGAIN) {
		return errQueueFull
	}
	return err
}

func (s *socket) close() {
	if s != nil {
		_ = unix.Close(s.fd) // nothing is buffered in a UDP socket
	}
}

// bind opens a port that other programs can open too. The net package would replace a multicast
// address by the wildcard, and so take unicast packets away from a visualizer on this computer.
func bind(address netip.AddrPort) (*net.UDPConn, error) {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), address.String())
	defer file.Close()
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1) // without them Bind says what is wrong
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1)
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_BROADCAST, 1) // without it a send says what is wrong
	if err := unix.Bind(fd, &unix.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}); err != nil {
		return nil, err
	}
	conn, err := net.FilePacketConn(file)
	udp, _ := conn.(*net.UDPConn)
	return udp, err
}

// BroadcastAddresses returns where to listen for broadcasts on a port that another program has too.
// These addresses leave every unicast packet to that program.
func BroadcastAddresses() []netip.Addr {
	addresses := []netip.Addr{everyone}
	for _, i := range Interfaces() {
		if !slices.Contains(addresses, i.Broadcast()) {
			addresses = append(addresses, i.Broadcast())
		}
	}
	return addresses
}
