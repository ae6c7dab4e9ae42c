package mavlink

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"go.bug.st/serial"
)

// Port is where an autopilot is awaited.
type Port struct {
	name  string
	next  func() (io.ReadWriteCloser, error) // waits for its next connection
	close func() error
}

// String returns the port as it was given, with its defaults filled in.
func (p *Port) String() string { return p.name }

// Close frees the port.
func (p *Port) Close() error { return p.close() }

// Open takes "tcp" or "udp", each perhaps with ":PORT" or ":HOST:PORT" to listen on, or "serial:DEVICE" perhaps
// with ":BAUD". A serial device need not be there yet.
func Open(link string) (*Port, error) {
	scheme, rest, _ := strings.Cut(link, ":")
	scheme = strings.ToLower(scheme)
	address := cmp.Or(rest, map[string]string{"tcp": "4560", "udp": "14560"}[scheme])
	if !strings.Contains(address, ":") {
		address = "127.0.0.1:" + address
	}
	switch {
	case scheme == "tcp":
		listener, err := net.Listen("tcp4", address)
		if err != nil {
			return nil, err
		}
		return &Port{"tcp:" + listener.Addr().String(), func() (io.ReadWriteCloser, error) { return listener.Accept() }, listener.Close}, nil
	case scheme == "udp":
		socket, err := net.ListenPacket("udp4", address)
		if err != nil {
			return nil, err
		}
		return &Port{"udp:" + socket.LocalAddr().String(), func() (io.ReadWriteCloser, error) {
			return &datagrams{PacketConn: socket}, socket.SetDeadline(time.Time{})
		}, socket.Close}, nil
	case scheme == "serial" && rest != "":
		device, mode := rest, &serial.Mode{BaudRate: 115200}
		if i := strings.LastIndex(rest, ":"); i >= 0 {
			if baud, err := strconv.Atoi(rest[i+1:]); err == nil {
				device, mode.BaudRate = rest[:i], baud
			}
		}
		return &Port{link, func() (io.ReadWriteCloser, error) { return serial.Open(device, mode) }, func() error { return nil }}, nil
	}
	return nil, fmt.Errorf("%q is not a link; write tcp, udp:14560 or serial:/dev/ttyACM0:115200", link)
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

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
