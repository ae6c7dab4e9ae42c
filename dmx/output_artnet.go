package dmx

import (
	"fmt"
	"net/netip"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/sim"
	"drone-sim/sim/setting"
)

// ProtocolArtNet is Art-Net 4.
const ProtocolArtNet Protocol = "Art-Net"

// ArtNet is the Art-Net 4 output.
type ArtNet struct {
	On       bool     `toml:"on"`
	To       []string `toml:"to" comment:"HOST or HOST:PORT; none for broadcast"`
	Universe int      `toml:"universe" comment:"on the wire, from 0; other universes keep their distance from it"`
	Sync     bool     `toml:"sync"`

	// Each of these binds port 6454, which a receiver on this computer may need.
	AnswerPolls  bool `toml:"answer_polls,omitempty" comment:"so that consoles list this source"`
	FromPort6454 bool `toml:"from_port_6454,omitempty" comment:"for nodes that ignore packets from other ports"`
}

func artNetFromPort(s *Settings) uint16 {
	if s.ArtNet.FromPort6454 {
		return artnet.Port
	}
	return 0
}

// artNetUniverse returns the Art-Net universe that carries one of the patch.
func (s *Settings) artNetUniverse(universe int) int { return s.ArtNet.Universe + universe - s.Universe }

func validateArtNet(s *Settings) error {
	accepted := limits.ArtNetUniverse
	if err := accepted.Check("universe", float64(s.ArtNet.Universe)); err != nil {
		return err
	}
	if !s.ArtNet.On {
		return nil
	}
	for _, f := range s.fixtures() {
		number := s.artNetUniverse(f.universe)
		if !accepted.Contains(float64(number)) {
			return setting.Errorf("universe", "puts %s on Art-Net universe %d; they run from %s", f, number, accepted)
		}
	}
	return nil
}

// artNetTransmitter is the state of an Art-Net controller.
type artNetTransmitter struct {
	wires    []*wire
	patch    *patch
	offset   int // from the patch's universe numbers to Art-Net's
	sync     bool
	sequence byte
	packet   []byte
}

func newArtNetTransmitter([16]byte) transmitter { return &artNetTransmitter{} }

func (o *artNetTransmitter) configure(s *Settings, p *patch, wires []*wire) {
	o.wires = wires
	o.patch = p
	o.offset = s.artNetUniverse(0)
	o.sync = s.ArtNet.Sync
}

func (o *artNetTransmitter) describeUniverses() string { return o.patch.describe(o.offset) }

func (o *artNetTransmitter) send(due time.Time, _ *sim.Snapshot) {
	o.sequence = o.sequence%255 + 1 // never 0, which says that packets are not counted
	for _, u := range o.patch.universes {
		data := artnet.DMX{Universe: u.number + o.offset, Sequence: o.sequence, Slots: u.levels[:]}
		o.packet = data.Append(o.packet[:0])
		sendAll(o.wires, o.packet, netip.AddrPort{}, due)
	}
	if o.sync {
		o.packet = artnet.AppendSync(o.packet[:0])
		sendAll(o.wires, o.packet, netip.AddrPort{}, due)
	}
}

func hearArtNet(all *senders, packet []byte, from netip.Addr, now time.Time) bool {
	data, ok := artnet.ParseDMX(packet)
	if !ok {
		return false
	}
	s := all.get(senderKey{protocol: ProtocolArtNet, from: from, universe: data.Universe}, now)
	uncounted := data.Sequence == 0
	if uncounted || s.advance(data.Sequence, 255) {
		s.countFrame(now)
		s.Levels = append(s.Levels[:0], data.Slots...)
	}
	return true
}

func artNetTitle(s Sender) string { return fmt.Sprintf("%s universe %d", s.Protocol, s.Universe) }
