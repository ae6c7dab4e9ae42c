package airsim

import (
	"testing"

	"drone-sim/sim/files"
)

func TestLinksAndAddressesAreReadAsAirSimReadsThem(t *testing.T) {
	for keys, want := range map[string]string{
		``: "serial:*:921600",
		`"SerialPort": "COM3", "SerialBaudRate": 2000000`:                    "serial:COM3:2000000",
		`"UseSerial": true, "UseTcp": true, "SerialPort": "*"`:               "serial:*:921600",
		`"UseTcp": true, "LocalHostIp": ""`:                                  "tcp:127.0.0.1:4560",
		`"UseSerial": false, "UseTcp": true, "LocalHostIp": "172.31.64.1"`:   "tcp:172.31.64.1:4560",
		`"UseSerial": false`:                                                 "udp-to:127.0.0.1:14560",
		`"UseSerial": false, "UdpIp": "10.0.0.2", "LocalHostIp": "10.0.0.1"`: "udp-to:10.0.0.2:14560@10.0.0.1",
	} {
		content := `{"LocalHostIp": "10.0.0.9", "Vehicles": {"PX4": {"VehicleType": "PX4Multirotor", ` + keys + `}}}`
		s, err := parseSettings(files.Text{Content: content})
		if err != nil || s.Autopilots[0].Link != want || s.Host != "10.0.0.9" || len(s.Ignored) > 0 {
			t.Errorf("%s gives %v and %q, and ignores %q: %v", keys, s.Autopilots, s.Host, s.Ignored, err)
		}
	}
}
