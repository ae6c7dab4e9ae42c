package dmx

import (
	"errors"
	"io"
	"net"
	"net/netip"

	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/osc"
)

// OSCMessage is a message of Open Sound Control that has been heard.
type OSCMessage struct {
	From      netip.Addr
	Address   string
	Arguments []OSCArgument
	Fault     error // why a packet could not be read; then only From is set
}

// OSCArgument is a number, which may be NaN or infinite, or else a text. True is 1, and False is 0.
type OSCArgument struct {
	Number float64
	Text   string
	IsText bool
}

// ListenOSC receives on a UDP port until its result is closed. One goroutine calls hear for each message, in order,
// so hear must not wait. The messages of a bundle come at once, whatever its time tag says.
func ListenOSC(address netip.AddrPort, hear func(OSCMessage)) (io.Closer, error) {
	conn, err := link.BindAlone(address)
	if err != nil {
		return nil, err
	}
	go receiveOSC(conn, hear)
	return conn, nil
}

func receiveOSC(conn *net.UDPConn, hear func(OSCMessage)) {
	packet := make([]byte, 1<<16) // the largest that UDP carries
	for {
		size, from, err := conn.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue
		}
		messages, err := osc.Parse(packet[:size])
		if err != nil {
			hear(OSCMessage{From: from.Addr(), Fault: err})
		}
		for _, message := range messages {
			hear(OSCMessage{From: from.Addr(), Address: message.Address, Arguments: oscArguments(message)})
		}
	}
}

func oscArguments(message osc.Message) []OSCArgument {
	arguments := make([]OSCArgument, len(message.Arguments))
	for i, a := range message.Arguments {
		arguments[i] = OSCArgument{Number: a.Number, Text: a.Text, IsText: a.Kind == osc.KindText}
	}
	return arguments
}
