package mavlink

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"syscall"

	"go.bug.st/serial"
)

const (
	usualBaud = 921600 // 240 samples a second need about 190,000
	anyBoard  = "*"
)

// serialPort takes "DEVICE", perhaps with ":BAUD".
func serialPort(place string) (*Port, error) {
	device, mode := place, &serial.Mode{BaudRate: usualBaud}
	if i := strings.LastIndex(place, ":"); i >= 0 {
		if baud, err := strconv.Atoi(place[i+1:]); err == nil {
			device, mode.BaudRate = place[:i], baud
		}
	}
	if mode.BaudRate <= 0 || device == "" {
		return nil, notALink("serial:" + place)
	}
	open := func() (io.ReadWriteCloser, error) {
		if device == anyBoard {
			return openBoard(findBoards(), mode)
		}
		return openLine(device, mode)
	}
	return &Port{name: "serial:" + device + ":" + strconv.Itoa(mode.BaudRate), next: open}, nil
}

// openBoard opens the first device that is free.
func openBoard(devices []string, mode *serial.Mode) (conn io.ReadWriteCloser, err error) {
	err = errors.New("no PX4 board is found on USB; plug one in, or name its device")
	for _, device := range devices {
		if conn, err = openLine(device, mode); err == nil {
			break
		}
		err = fmt.Errorf("%s: %w", device, err)
	}
	return conn, err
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
