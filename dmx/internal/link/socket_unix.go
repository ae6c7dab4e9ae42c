//go:build unix

package link

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var errQueueFull = errors.New("the network is not taking our packets")

// socket sends with one system call that never blocks. The net package would wait for a full queue.
type socket struct {
	conn *net.UDPConn
	raw  syscall.RawConn

	write  func(fd uintptr) bool // made once, since a closure for each send would be allocated
	packet []byte
	to     unix.SockaddrInet4
	result error
}

func newSocket(conn *net.UDPConn) (*socket, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	s := &socket{conn: conn, raw: raw}
	s.write = func(fd uintptr) bool {
		s.result = unix.Sendto(int(fd), s.packet, 0, &s.to)
		return true
	}
	return s, nil
}

func (s *socket) send(packet []byte, to netip.AddrPort) error {
	s.packet, s.to.Addr, s.to.Port = packet, to.Addr().As4(), int(to.Port())
	if err := s.raw.Write(s.write); err != nil {
		return err
	}
	if s.result != nil && errors.Is(s.result, unix.EAGAIN) {
		return errQueueFull
	}
	return s.result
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
	if err := unix.Bind(fd, &unix.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}); err != nil {
		return nil, err
	}
	conn, err := net.FilePacketConn(file)
	udp, _ := conn.(*net.UDPConn)
	return udp, err
}
