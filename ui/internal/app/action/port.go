package action

import (
	"io"
	"time"

	"drone-sim/dmx"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
)

const retryInterval = time.Second

// Port is where OSC is heard.
type Port struct {
	Fault   error  // why it is not open, although it is wanted
	Warning string // that other machines can reach it; empty if they cannot

	settings show.Remote
	socket   io.Closer // nil while it is not open
	tried    time.Time
}

// follow opens and closes the port as some valid settings say, and keeps trying for one that cannot be had. It tells
// of each fault once, and of its end.
func (p *Port) follow(settings show.Remote, now time.Time, notices *notice.Board, hear func(dmx.OSCMessage)) {
	if settings != p.settings {
		p.close()
		*p = Port{settings: settings}
	}
	if !settings.OSC || p.socket != nil || now.Sub(p.tried) < retryInterval {
		return
	}
	p.tried = now
	address, _ := settings.Address()
	firstFault := p.Fault == nil
	if p.socket, p.Fault = dmx.ListenOSC(address, hear); p.Fault != nil {
		if firstFault {
			notices.Warn("OSC %v. Retrying.", p.Fault)
		}
		return
	}
	notices.Notify("Listening for OSC on %s.", address)
	if !address.Addr().IsLoopback() {
		p.Warning = "OSC has no password. Any machine that can reach " + address.String() + " can run the show."
		notices.Warn("Warning: %s", p.Warning)
	}
}

func (p *Port) close() {
	if p.socket != nil {
		_ = p.socket.Close() // nothing is ever sent from it
		p.socket = nil
	}
}
