package link

import (
	"context"
	"net"
	"net/netip"
	"syscall"
	"time"
)

// sendPatience is the longest that a full queue holds up the sender.
const sendPatience = 2 * time.Millisecond

type socket struct{ conn *net.UDPConn }

func newSocket(conn *net.UDPConn) (*socket, error) { return &socket{conn}, nil }

func (s *socket) send(packet []byte, to netip.AddrPort) error {
	if err := s.conn.SetWriteDeadline(time.Now().Add(sendPatience)); err != nil {
		return err
	}
	_, err := s.conn.WriteToUDPAddrPort(packet, to)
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
