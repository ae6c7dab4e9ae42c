package airsim

import "fmt"

// Autopilot is a vehicle that PX4 flies.
type Autopilot struct {
	Drone int    // its index
	Link  string // such as tcp:127.0.0.1:4560
}

func readLink(o object, earlier int) string {
	switch {
	case read(o, "UseTcp", false):
		return fmt.Sprint("tcp:127.0.0.1:", read(o, "TcpPort", 4560+float64(earlier)))
	case read(o, "UseSerial", true):
		return fmt.Sprint("serial:", read(o, "SerialPort", "/dev/ttyACM0"), ":", int(read(o, "SerialBaudRate", 115200.0)))
	}
	return fmt.Sprint("udp:127.0.0.1:", read(o, "UdpPort", 14560+float64(earlier)))
}
