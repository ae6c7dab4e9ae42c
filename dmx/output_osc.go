package dmx

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"drone-sim/dmx/internal/osc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// ProtocolOSC is Open Sound Control 1.0.
const ProtocolOSC Protocol = "OSC"

// The addresses. None is that of an action, so our own output can never control us.
const (
	oscPlayhead = "/drone-sim/playhead"
	oscName     = "/drone-sim/name"
	oscState    = "/drone-sim/state"
	oscPose     = "/drone-sim/drone/%d/pose"
)

const (
	oscKeepAlive  = time.Second // between repeats of a name and a state that stay the same
	posesInBundle = 16          // so that it fits one Ethernet frame
)

// OSC is the OSC output.
type OSC struct {
	On      bool     `toml:"on"`
	To      []string `toml:"to" comment:"HOST:PORT"`
	Bundles bool     `toml:"bundles" comment:"send the poses in bundles, each with the playhead; suits a fleet"`
}

// oscTransmitter is the state of an OSC client.
type oscTransmitter struct {
	wires     []*wire
	bundles   bool
	addresses []string // of each drone's pose
	told      oscStatus
	nextTold  time.Time
	packet    []byte
}

// oscStatus is what a control surface shows, and what seldom changes.
type oscStatus struct{ name, state string }

func newOSCTransmitter([16]byte) transmitter { return &oscTransmitter{} }

func (o *oscTransmitter) configure(s *Settings, _ *patch, wires []*wire) {
	o.wires = wires
	o.bundles = s.OSC.Bundles
	o.nextTold = time.Time{}
	for len(o.addresses) < s.Drones {
		o.addresses = append(o.addresses, fmt.Sprintf(oscPose, len(o.addresses)+1))
	}
}

func (o *oscTransmitter) describeUniverses() string { return "" }

func (o *oscTransmitter) send(due time.Time, s *sim.Snapshot) {
	status := oscStatus{name: s.Playhead.Name, state: playState(s.Playhead)}
	if status != o.told || !due.Before(o.nextTold) {
		o.sendStatus(status, due)
	}
	drones := s.Drones[:min(len(s.Drones), len(o.addresses))] // a fleet grows a moment before its settings come
	if o.bundles {
		o.sendBundles(s.Playhead.Time, drones, due)
		return
	}
	o.sendMessage(due, oscPlayhead, osc.Float(s.Playhead.Time))
	for i := range drones {
		pose := toOSC(drones[i].Camera)
		o.sendMessage(due, o.addresses[i], pose[:]...)
	}
}

func (o *oscTransmitter) sendStatus(status oscStatus, due time.Time) {
	o.told = status
	if !slices.ContainsFunc(o.wires, (*wire).Opening) {
		o.nextTold = due.Add(oscKeepAlive)
	}
	o.sendMessage(due, oscName, osc.Text(status.name))
	o.sendMessage(due, oscState, osc.Text(status.state))
}

func (o *oscTransmitter) sendMessage(due time.Time, address string, arguments ...osc.Argument) {
	o.packet = osc.AppendMessage(o.packet[:0], address, arguments...)
	sendAll(o.wires, o.packet, netip.AddrPort{}, due)
}

func (o *oscTransmitter) sendBundles(playhead float64, drones []sim.DroneState, due time.Time) {
	for first := 0; first < len(drones); first += posesInBundle {
		o.packet = osc.AppendBundle(o.packet[:0])
		o.packet = osc.AppendElement(o.packet, oscPlayhead, osc.Float(playhead))
		for i := first; i < min(first+posesInBundle, len(drones)); i++ {
			pose := toOSC(drones[i].Camera)
			o.packet = osc.AppendElement(o.packet, o.addresses[i], pose[:]...)
		}
		sendAll(o.wires, o.packet, netip.AddrPort{}, due)
	}
}

func playState(playhead sim.Playhead) string {
	switch {
	case playhead.Recording:
		return "recording"
	case playhead.Name == "":
		return "empty"
	case playhead.Playing:
		return "playing"
	default:
		return "paused"
	}
}

// toOSC converts a shot to the terms of a show file: X, Y and Z in metres, then heading, tilt, roll and field of
// view in degrees.
func toOSC(shot sim.Shot) [7]osc.Argument {
	angles := aimOf(shot.Attitude)
	return [...]osc.Argument{
		osc.Float(shot.Position.X), osc.Float(shot.Position.Y), osc.Float(shot.Position.Z),
		osc.Float(angles.heading), osc.Float(angles.tilt), osc.Float(angles.roll),
		osc.Float(geom.Degrees(shot.FOV)),
	}
}

// hearOSC keeps the latest message of each address. The first drone's pose counts as a frame.
func hearOSC(all *senders, packet []byte, from netip.Addr, now time.Time) bool {
	messages, err := osc.Parse(packet)
	if err != nil || len(messages) == 0 {
		return false
	}
	s := all.get(senderKey{protocol: ProtocolOSC, from: from}, now)
	firstPose := fmt.Sprintf(oscPose, 1)
	for _, message := range messages {
		if message.Address == firstPose {
			s.countFrame(now)
		}
		s.note(message.Address, describeOSC(message))
	}
	return true
}

// describeOSC quotes every text, since anyone on the network may have chosen it.
func describeOSC(message osc.Message) string {
	words := []string{strconv.Quote(message.Address)}
	for _, argument := range message.Arguments {
		switch argument.Kind {
		case osc.KindText:
			words = append(words, strconv.Quote(argument.Text))
		case osc.KindInt:
			words = append(words, fmt.Sprintf("%.0f", argument.Number))
		case osc.KindFloat:
			words = append(words, fmt.Sprintf("%.3f", argument.Number))
		}
	}
	return strings.Join(words, " ")
}

func oscTitle(s Sender) string { return string(s.Protocol) }
