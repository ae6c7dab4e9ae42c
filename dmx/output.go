package dmx

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/freed"
	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/dmx/internal/psn"
	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
	"drone-sim/sim/setting"
)

const maxTargets = 16

// Protocol is the name of a way to send.
type Protocol string

// Output describes one protocol to the code that treats them all alike. Get them from [Outputs].
type Output struct {
	Protocol   Protocol
	Key        string // of its section of the settings, in a file and in a [setting.Error]
	Everywhere string // how it sends when it has no targets: "multicast" or "broadcast"; empty if it needs one
	OnFlag     Flag   // turns it on; zero if it has no such flag
	ToFlag     Flag   // turns it on, and gives its targets

	port           uint16 // of a target that names none, and of the monitor; 0 if the protocol has none
	on             func(*Settings) *bool
	to             func(*Settings) *[]string
	validate       func(*Settings) error  // its own settings, if it has any; the patch is known to be valid
	fromPort       func(*Settings) uint16 // to send from; nil or 0 lets the system choose
	newTransmitter func(cid [16]byte) transmitter

	// For the monitor.
	groups func(MonitorSettings) []netip.AddrPort // to join from the start; nil if it does not multicast
	hear   func(all *senders, packet []byte, from netip.Addr, now time.Time) (understood bool)
	title  func(Sender) string
}

// Flag is a command-line flag, without its dashes, and its line of help.
type Flag struct{ Name, Usage string }

// transmitter is the state of one output in one stream. Its methods run under the lock that the pacer
// needs, so they must not wait.
type transmitter interface {
	// configure takes valid settings, which never change. There are no wires while the output is off.
	configure(s *Settings, p *patch, wires []*wire)
	// send sends one instant, and does not allocate. It is called only while there are wires.
	send(due time.Time, snapshot *sim.Snapshot)
	// describeUniverses returns [Lamp.Universes].
	describeUniverses() string
}

// warner is a transmitter that may be unable to carry all that it is given.
type warner interface {
	// warning returns [Lamp.Warning].
	warning(now time.Time) string
}

// outputs has a row for each protocol, in the order of sending, of the lamps and of the help.
var outputs = []Output{
	{
		Protocol:       ProtocolSACN,
		Key:            "sacn",
		Everywhere:     "multicast",
		ToFlag:         Flag{"dmx-to", "send sACN to `HOST[:PORT]` instead of multicasting; may be repeated"},
		port:           sacn.Port,
		on:             func(s *Settings) *bool { return &s.SACN.On },
		to:             func(s *Settings) *[]string { return &s.SACN.To },
		validate:       validateSACN,
		newTransmitter: newSACNTransmitter,
		groups:         sacnGroups,
		hear:           hearSACN,
		title:          sacnTitle,
	},
	{
		Protocol:       ProtocolArtNet,
		Key:            "artnet",
		Everywhere:     "broadcast",
		ToFlag:         Flag{"artnet-to", "also send Art-Net to `HOST[:PORT]`; may be repeated"},
		port:           artnet.Port,
		on:             func(s *Settings) *bool { return &s.ArtNet.On },
		to:             func(s *Settings) *[]string { return &s.ArtNet.To },
		validate:       validateArtNet,
		fromPort:       artNetFromPort,
		newTransmitter: newArtNetTransmitter,
		hear:           hearArtNet,
		title:          artNetTitle,
	},
	{
		Protocol:       ProtocolPSN,
		Key:            "psn",
		Everywhere:     "multicast",
		OnFlag:         Flag{"psn", "also multicast PosiStageNet"},
		ToFlag:         Flag{"psn-to", "also send PosiStageNet to `HOST[:PORT]`; may be repeated"},
		port:           psn.Port,
		on:             func(s *Settings) *bool { return &s.PSN.On },
		to:             func(s *Settings) *[]string { return &s.PSN.To },
		validate:       validatePSN,
		newTransmitter: newPSNTransmitter,
		groups:         psnGroups,
		hear:           hearPSN,
		title:          psnTitle,
	},
	{
		Protocol:       ProtocolOpenTrackIO,
		Key:            "opentrackio",
		Everywhere:     "multicast",
		OnFlag:         Flag{"opentrackio", "also multicast OpenTrackIO"},
		ToFlag:         Flag{"opentrackio-to", "also send OpenTrackIO to `HOST[:PORT]`; may be repeated"},
		port:           opentrackio.Port,
		on:             func(s *Settings) *bool { return &s.OpenTrackIO.On },
		to:             func(s *Settings) *[]string { return &s.OpenTrackIO.To },
		validate:       validateOpenTrackIO,
		newTransmitter: newOpenTrackIOTransmitter,
		groups:         openTrackIOGroups,
		hear:           hearOpenTrackIO,
		title:          openTrackIOTitle,
	},
	{
		Protocol:       ProtocolFreeD,
		Key:            "freed",
		Everywhere:     "broadcast",
		ToFlag:         Flag{"freed-to", "also send FreeD to `HOST[:PORT]`; may be repeated"},
		port:           freed.Port,
		on:             func(s *Settings) *bool { return &s.FreeD.On },
		to:             func(s *Settings) *[]string { return &s.FreeD.To },
		validate:       validateFreeD,
		newTransmitter: newFreeDTransmitter,
		hear:           hearFreeD,
		title:          freeDTitle,
	},
	{
		Protocol:       ProtocolOSC,
		Key:            "osc",
		ToFlag:         Flag{"osc-to", "also send the pose and the playhead as OSC to `HOST:PORT`; may be repeated"},
		on:             func(s *Settings) *bool { return &s.OSC.On },
		to:             func(s *Settings) *[]string { return &s.OSC.To },
		newTransmitter: newOSCTransmitter,
		hear:           hearOSC,
		title:          oscTitle,
	},
	{
		Protocol:       ProtocolTimecode,
		Key:            "timecode",
		Everywhere:     "broadcast",
		OnFlag:         Flag{"timecode", "also broadcast the playhead as Art-Net timecode"},
		ToFlag:         Flag{"timecode-to", "also send Art-Net timecode to `HOST[:PORT]`; may be repeated"},
		port:           artnet.Port,
		on:             func(s *Settings) *bool { return &s.Timecode.On },
		to:             func(s *Settings) *[]string { return &s.Timecode.To },
		newTransmitter: newTimecodeTransmitter,
		hear:           hearTimecode,
		title:          timecodeTitle,
	},
}

// Outputs returns every output, sACN first.
func Outputs() []Output { return slices.Clone(outputs) }

// On returns the field of the settings that turns the output on.
func (o Output) On(s *Settings) *bool { return o.on(s) }

// To returns the field of the settings that holds the output's targets.
func (o Output) To(s *Settings) *[]string { return o.to(s) }

// AnyOn reports whether at least one output is on. It does not look at Muted.
func (s Settings) AnyOn() bool {
	return slices.ContainsFunc(outputs, func(o Output) bool { return *o.On(&s) })
}

// targets returns where valid settings have the output send. A target with no host is everywhere.
func (o Output) targets(s *Settings) []link.Target {
	if s.Muted || !*o.On(s) {
		return nil
	}
	written := *o.To(s)
	if len(written) == 0 {
		return []link.Target{{Port: o.port}}
	}
	targets := make([]link.Target, len(written))
	for i, text := range written {
		targets[i], _ = link.ParseTarget(text, o.port) // checkTargets has accepted it
	}
	return targets
}

func (s *Settings) checkOutputs() error {
	for _, o := range outputs {
		if err := setting.In(o.Key, o.check(s)); err != nil {
			return err
		}
	}
	return nil
}

func (o Output) check(s *Settings) error {
	if err := checkTargets(*o.To(s), o.port); err != nil {
		return err
	}
	nowhere := len(*o.To(s)) == 0 && o.Everywhere == ""
	if *o.On(s) && nowhere {
		return setting.Errorf("to", "%s needs a target first, such as 10.0.0.5:9000", o.Protocol)
	}
	if o.validate == nil {
		return nil
	}
	return o.validate(s)
}

func checkTargets(targets []string, port uint16) error {
	var seen []link.Target
	return setting.Each("to", targets, maxTargets, func(text string) error {
		target, err := link.ParseTarget(text, port)
		if err == nil && slices.Contains(seen, target) {
			return fmt.Errorf("%s is listed twice", target)
		}
		seen = append(seen, target)
		return err
	})
}
