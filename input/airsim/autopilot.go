package airsim

import (
	"cmp"
	"fmt"
)

// Autopilot is a vehicle that PX4 flies.
type Autopilot struct {
	Drone int    // its index
	Link  string // such as tcp:127.0.0.1:4560
}

// readLink returns a vehicle's link. Each earlier autopilot moves the usual port up by one, as PX4 does.
func readLink(o object, earlier int) string {
	const loopback = "127.0.0.1"
	tcp := read(o, "UseTcp", false)
	if read(o, "UseSerial", !tcp) {
		device := cmp.Or(read(o, "SerialPort", ""), "*")
		return fmt.Sprintf("serial:%s:%.0f", device, read(o, "SerialBaudRate", 921600.0))
	}
	local := read(o, "LocalHostIp", "")
	if tcp {
		return fmt.Sprint("tcp:", cmp.Or(local, loopback), ":", read(o, "TcpPort", 4560+float64(earlier)))
	}
	remote := cmp.Or(read(o, "UdpIp", ""), loopback)
	link := fmt.Sprint("udp-to:", remote, ":", read(o, "UdpPort", 14560+float64(earlier)))
	if local != "" {
		link += "@" + local
	}
	return link
}
