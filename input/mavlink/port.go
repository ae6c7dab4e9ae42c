package mavlink

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"go.bug.st/serial"
)

// Port is where an autopilot is awaited.
type Port struct {
	name    string
	accepts bool                               // connections, as TCP does
	next    func() (io.ReadWriteCloser, error) // waits for its next connection
	close   func() error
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
		return &Port{
			"tcp:" + listener.Addr().String(), true, func() (io.ReadWriteCloser, error) { return listener.Accept() }, listener.Close,
		}, nil
	case scheme == "udp":
		socket, err := net.ListenPacket("udp4", address)
		if err != nil {
			return nil, err
		}
		return &Port{"udp:" + socket.LocalAddr().String(), false, func() (io.ReadWriteCloser, error) {
			return &datagrams{PacketConn: socket}, socket.SetDeadline(time.Time{})
		}, socket.Close}, nil
	case scheme == "serial" && rest != "":
		device, mode := rest, &serial.Mode{BaudRate: 115200}
		if i := strings.LastIndex(rest, ":"); i >= 0 {
			if baud, err := strconv.Atoi(rest[i+1:]); err == nil {
				device, mode.BaudRate = rest[:i], baud
			}
		}
		if mode.BaudRate <= 0 || device == "" {
			break
		}
		return &Port{link, false, func() (io.ReadWriteCloser, error) { return openLine(device, mode) }, func() error { return nil }}, nil
	}
	return nil, fmt.Errorf("%q is not a link; write tcp, udp:14560 or serial:/dev/ttyACM0:115200", link)
}

// line is a serial device whose Close also ends a write, which the device may hold up for ever.
type line struct {
	serial.Port
	closed chan struct{}
}

func openLine(device string, mode *serial.Mode) (io.ReadWriteCloser, error) {
	port, err := serial.Open(device, mode)
	if err != nil {
		return nil, err
	}
	return &line{port, make(chan struct{})}, nil
}

func (l *line) Write(b []byte) (int, error) {
	done, rest := make(chan error, 1), bytes.Clone(b)
	go func() {
		var err error
		for size := 0; len(rest) > 0 && err == nil; rest = rest[size:] {
			select {
			case <-l.closed:
				return
			default:
			}
			if size, err = l.Port.Write(rest); errors.Is(err, syscall.EINTR) {
				err = nil
			}
		}
		done <- err
	}()
	select {
	case err := <-done:
		return len(b), err
	case <-l.closed:
		return 0, net.ErrClosed
	}
}

func (l *line) Close() error {
	close(l.closed)
	_ = l.ResetOutputBuffer() // or closing waits for it to drain
	return l.Port.Close()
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
	if d <= 0 {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
