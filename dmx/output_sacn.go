package dmx

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
)

// ProtocolSACN is E1.31.
const ProtocolSACN Protocol = "sACN"

const (
	// Per-address priorities never change, so after a few repeats they are only kept alive.
	priorityRepeats   = 3
	priorityKeepAlive = 800 * time.Millisecond
)

// SACN is the E1.31 output.
type SACN struct {
	On         bool     `toml:"on"`
	To         []string `toml:"to" comment:"HOST or HOST:PORT; none for multicast"`
	Priority   int      `toml:"priority"`
	PerAddress bool     `toml:"per_address" comment:"claim only our own slots, with start code 0xDD"`
	Preview    bool     `toml:"preview" comment:"mark the data as meant for visualizers only"`
	Sync       int      `toml:"sync" comment:"universe for synchronisation packets; 0 for none"`

	// LookForSources binds port 5568, which a receiver on this computer may need.
	LookForSources bool `toml:"look_for_sources,omitempty" comment:"warn of another source on our universes"`
}

func validateSACN(s *Settings) error {
	return cmp.Or(
		limits.Priority.Check("priority", float64(s.SACN.Priority)),
		limits.Sync.Check("sync", float64(s.SACN.Sync)),
	)
}

// sacnTransmitter is the state of an E1.31 source.
type sacnTransmitter struct {
	source   sacn.Source
	settings SACN
	wires    []*wire
	patch    *patch
	numbers  []int // of the patch's universes

	sequences     map[int]byte // the next for each universe that was ever sent
	syncSequence  byte
	repeatsLeft   int
	nextPriority  time.Time
	nextDiscovery time.Time
	packet        []byte
	priorities    [universeSize]byte
}

func newSACNTransmitter(cid [16]byte) transmitter {
	return &sacnTransmitter{source: sacn.Source{CID: cid}, patch: &patch{}, sequences: map[int]byte{}}
}

func (o *sacnTransmitter) configure(s *Settings, p *patch, wires []*wire) {
	numbers := p.numbers()
	for _, u := range o.patch.universes {
		if slices.Contains(numbers, u.number) {
			o.terminate(u, wires)
		} else {
			o.terminate(u, nil)
		}
	}
	announced := slices.Equal(numbers, o.numbers) && slices.Equal(wires, o.wires) && s.Name == o.source.Name
	if !announced {
		o.nextDiscovery = time.Time{}
	}
	o.source.Name = s.Name
	o.settings = s.SACN
	o.wires = wires
	o.patch = p
	o.numbers = numbers
	o.repeatsLeft = priorityRepeats
}

// terminate ends a universe on every wire, except on those that will keep it.
func (o *sacnTransmitter) terminate(u *universe, keeping []*wire) {
	ending := slices.DeleteFunc(slices.Clone(o.wires), func(w *wire) bool { return slices.Contains(keeping, w) })
	if len(ending) == 0 {
		return
	}
	next := o.sequences[u.number]
	for range sacn.Terminations {
		o.build(u.number, sacn.StartLevels, u.levels[:], sacn.Terminated)
		for _, w := range ending {
			w.Send(o.packet, sacn.Group(u.number))
		}
	}
	if len(ending) < len(o.wires) { // the receivers that keep it must see no gap in the count
		o.sequences[u.number] = next
	}
}

func (o *sacnTransmitter) describeUniverses() string { return o.patch.describe(0) }

func (o *sacnTransmitter) send(due time.Time, _ *sim.Snapshot) {
	if slices.ContainsFunc(o.wires, (*wire).Opening) {
		o.repeatsLeft = priorityRepeats // its receiver has had none yet
	}
	prioritiesDue := o.repeatsLeft > 0 || !due.Before(o.nextPriority)
	if o.settings.PerAddress && prioritiesDue {
		o.sendPriorities(due) // first, so that the levels never claim a whole universe
	}
	for _, u := range o.patch.universes {
		o.build(u.number, sacn.StartLevels, u.levels[:], 0)
		sendAll(o.wires, o.packet, sacn.Group(u.number), due)
	}
	if o.settings.Sync != 0 {
		o.packet = o.source.AppendSync(o.packet[:0], o.syncSequence, o.settings.Sync)
		o.syncSequence++
		sendAll(o.wires, o.packet, sacn.Group(o.settings.Sync), due)
	}
	discoveryDue := !due.Before(o.nextDiscovery)
	if discoveryDue && multicasts(o.wires) {
		o.sendDiscovery(due)
	}
}

func (o *sacnTransmitter) sendPriorities(due time.Time) {
	for _, u := range o.patch.universes {
		for slot, ours := range u.claimed {
			o.priorities[slot] = 0
			if ours {
				o.priorities[slot] = byte(max(1, o.settings.Priority))
			}
		}
		o.build(u.number, sacn.StartPriorities, o.priorities[:], 0)
		sendAll(o.wires, o.packet, sacn.Group(u.number), due)
	}
	o.repeatsLeft = max(0, o.repeatsLeft-1)
	o.nextPriority = due.Add(priorityKeepAlive)
}

// sendDiscovery announces the universes. If that fails it is tried again with the next frame.
func (o *sacnTransmitter) sendDiscovery(due time.Time) {
	for page := 0; page*sacn.DiscoveryPage < len(o.numbers); page++ {
		o.packet = o.source.AppendDiscovery(o.packet[:0], o.numbers, page)
		if !o.wires[0].Send(o.packet, sacn.Group(sacn.DiscoveryUniverse)) {
			return
		}
	}
	o.nextDiscovery = due.Add(sacn.DiscoveryInterval)
}

// build makes the next packet of a universe.
func (o *sacnTransmitter) build(universe int, startCode byte, slots []byte, options byte) {
	if o.settings.Preview {
		options |= sacn.Preview
	}
	data := sacn.Data{
		Source: o.source, Universe: universe, Sync: o.settings.Sync, Priority: byte(o.settings.Priority),
		Sequence: o.sequences[universe], Options: options, StartCode: startCode, Slots: slots,
	}
	o.sequences[universe]++
	o.packet = data.Append(o.packet[:0])
}

func sacnGroups(s MonitorSettings) []netip.AddrPort {
	return []netip.AddrPort{sacn.Group(s.Universe), sacn.Group(sacn.DiscoveryUniverse)}
}

func hearSACN(all *senders, packet []byte, from netip.Addr, now time.Time) bool {
	data, ok := sacn.ParseData(packet)
	if !ok {
		return false
	}
	s := all.get(senderKey{protocol: ProtocolSACN, from: from, cid: data.CID, universe: data.Universe}, now)
	if data.Options&sacn.Terminated != 0 {
		s.end()
		return true
	}
	isNew := s.advance(data.Sequence, 256)
	if isNew && data.StartCode == sacn.StartLevels {
		s.countFrame(now)
		s.Name = data.Name
		s.Priority = int(data.Priority)
		s.Levels = append(s.Levels[:0], data.Slots...)
		if data.Options&sacn.Preview != 0 {
			s.State = statePreview
		}
	}
	return true
}

func sacnTitle(s Sender) string {
	return fmt.Sprintf("%s universe %d  %q  priority %d", s.Protocol, s.Universe, s.Name, s.Priority)
}
