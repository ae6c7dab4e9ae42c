package link

import (
	"fmt"
	"net"
	"net/netip"
)

// BindAlone opens a port that it shares with no other program. On a shared port each unicast packet reaches only
// one of the programs, and the others are not told.
func BindAlone(address netip.AddrPort) (*net.UDPConn, error) {
	const receiveBuffer = 4 << 20 // bytes
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(address))
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, cause(err))
	}
	_ = conn.SetReadBuffer(receiveBuffer) // the system's own size serves all but a flood
	return conn, nil
}
