package mavlink

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"
)

const usualTCPPort, usualUDPPort = "4560", "14560"

// Port is where an autopilot is awaited.
type Port struct {
	name    string
	accepts bool                               // connections, as TCP does
	next    func() (io.ReadWriteCloser, error) // waits for its next connection
	socket  io.Closer                          // that listens; nil for none
	public  bool
}

// String returns the port as it was given, with its defaults filled in.
func (p *Port) String() string { return p.name }

// Public reports whether it listens where other computers can reach it.
func (p *Port) Public() bool { return p.public }

// Close frees the port.
func (p *Port) Close() error {
	if p.socket == nil {
		return nil
	}
	return p.socket.Close()
}

// Open takes one of these links:
//
//   - "tcp" or "udp", perhaps with ":PORT" or ":HOST:PORT" to listen on.
//   - "udp-to", perhaps with ":PORT" or ":HOST:PORT" to speak to, and then perhaps "@IP" to speak from.
//   - "serial:DEVICE", perhaps with ":BAUD". The device need not be there yet, and "*" is any PX4 board on USB.
func Open(link string) (*Port, error) {
	scheme, place, _ := strings.Cut(link, ":")
	switch strings.ToLower(scheme) {
	case "tcp":
		return listenTCP(withHost(cmp.Or(place, usualTCPPort)))
	case "udp":
		return listenUDP(withHost(cmp.Or(place, usualUDPPort)))
	case "udp-to":
		to, from, _ := strings.Cut(place, "@")
		return dialUDP(withHost(cmp.Or(to, usualUDPPort)), from)
	case "serial":
		return serialPort(place)
	}
	return nil, notALink(link)
}

func notALink(link string) error {
	return fmt.Errorf("%q is not a link; write tcp, udp:14560, udp-to:14560 or serial:/dev/ttyACM0:921600", link)
}

func withHost(address string) string {
	if strings.Contains(address, ":") {
		return address
	}
	return "127.0.0.1:" + address
}

func listening(scheme string, address net.Addr, socket io.Closer) *Port {
	place, _ := netip.ParseAddrPort(address.String()) // it is a socket's own
	return &Port{name: scheme + ":" + address.String(), socket: socket, public: !place.Addr().IsLoopback()}
}

func listenTCP(address string) (*Port, error) {
	listener, err := net.Listen("tcp4", address)
	if err != nil {
		return nil, err
	}
	port := listening("tcp", listener.Addr(), listener)
	port.accepts = true
	port.next = func() (io.ReadWriteCloser, error) { return listener.Accept() }
	return port, nil
}

func listenUDP(address string) (*Port, error) {
	socket, err := net.ListenPacket("udp4", address)
	if err != nil {
		return nil, err
	}
	port := listening("udp", socket.LocalAddr(), socket)
	port.next = func() (io.ReadWriteCloser, error) {
		return &datagrams{PacketConn: socket}, socket.SetDeadline(time.Time{})
	}
	return port, nil
}

// dialUDP is for an autopilot that listens, as PX4 does. A connection ends when nothing listens there.
func dialUDP(address, from string) (*Port, error) {
	remote, err := net.ResolveUDPAddr("udp4", address)
	if err != nil {
		return nil, err
	}
	if remote.Port == 0 {
		return nil, notALink("udp-to:" + address)
	}
	local, err := net.ResolveUDPAddr("udp4", from+":0")
	if err != nil {
		return nil, err
	}
	dial := func() (io.ReadWriteCloser, error) { return net.DialUDP("udp4", local, remote) }
	return &Port{name: "udp-to:" + remote.String(), next: dial}, nil
}

// datagrams is a UDP socket as a stream, to and from whoever was heard last.
type datagrams struct {
	net.PacketConn
	peer    atomic.Pointer[net.Addr]
	pending bytes.Reader
	buffer  [2048]byte
}

func (d *datagrams) Read(b []byte) (int, error) {
	for d.pending.Len() == 0 {
		size, from, err := d.ReadFrom(d.buffer[:])
		if err != nil {
			return 0, err
		}
		d.peer.Store(&from)
		d.pending.Reset(d.buffer[:size])
	}
	return d.pending.Read(b)
}

func (d *datagrams) Write(b []byte) (int, error) {
	if peer := d.peer.Load(); peer != nil {
		return d.WriteTo(b, *peer)
	}
	return len(b), nil
}

// Close ends a read, and leaves the socket for the next autopilot.
func (d *datagrams) Close() error { return d.SetDeadline(time.Unix(1, 0)) }
