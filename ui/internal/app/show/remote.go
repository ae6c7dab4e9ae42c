package show

import (
	"net/netip"
	"strings"

	"drone-sim/sim/setting"
)

// Remote says whether other programs may run the show over OSC, and where they are heard.
type Remote struct {
	OSC    bool   `toml:"osc" comment:"other programs run the show over OSC; nothing checks who they are"`
	Listen string `toml:"listen" comment:"a UDP port on 127.0.0.1 for this computer alone, or on 0.0.0.0 for every network"`
}

const usualListen = "127.0.0.1:8000"

// Address returns where to listen. It looks up no name, so it never waits.
func (r Remote) Address() (netip.AddrPort, error) {
	host, port, _ := strings.Cut(strings.ToLower(strings.TrimSpace(r.Listen)), ":")
	switch host {
	case "":
		host = "0.0.0.0"
	case "localhost":
		host = "127.0.0.1"
	}
	address, err := netip.ParseAddrPort(host + ":" + port)
	if err != nil || address.Port() == 0 || !address.Addr().Is4() || address.Addr().IsMulticast() {
		return netip.AddrPort{}, setting.Errorf("listen",
			"%.80q is not an IPv4 address of this computer with a port; write it like %s, or 0.0.0.0:8000 for every network",
			r.Listen, usualListen)
	}
	return address, nil
}

func (r Remote) validate() error {
	_, err := r.Address()
	return err
}
