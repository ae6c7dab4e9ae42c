package dmx

import (
	"slices"
	"time"

	"drone-sim/dmx/internal/sacn"
)

const (
	// Per-address priorities never change, so after a few repeats they are only kept alive.
	priorityRepeats   = 3
	priorityKeepAlive = 800 * time.Millisecond
)

// sacnOutput is the state of an E1.31 source.
type sacnOutput struct {
	source    sacn.Source
	settings  SACN
	wires     []*wire
	universes []*universe
	numbers   []int

	sequences     map[int]byte // the next for each universe that was ever sent
	syncSequence  byte
	repeatsLeft   int
	nextPriority  time.Time
	nextDiscovery time.Time
	packet        []byte
	priorities    [universeSize]byte
}

func (o *sacnOutput) configure(s *Settings, p *patch, wires []*wire) {
	numbers := p.numbers()
	for _, u := range o.universes {
		o.terminate(u, slices.Contains(numbers, u.number), wires)
	}
	if !slices.Equal(numbers, o.numbers) || !slices.Equal(wires, o.wires) || s.Name != o.source.Name {
		o.nextDiscovery = time.Time{}
	}
	o.source.Name, o.settings, o.wires = s.Name, s.SACN, wires
	o.universes = p.universes
	o.numbers = numbers
	o.repeatsLeft = priorityRepeats
}

// terminate ends a universe on each wire that will no longer carry it.
func (o *sacnOutput) terminate(u *universe, stays bool, wires []*wire) {
	next := o.sequences[u.number]
	ending := slices.DeleteFunc(slices.Clone(o.wires), func(w *wire) bool { return stays && slices.Contains(wires, w) })
	for i := 0; i < sacn.Terminations && len(ending) > 0; i++ {
		o.build(u.number, sacn.StartLevels, u.levels[:], sacn.Terminated)
		for _, w := range ending {
			w.Send(o.packet, sacn.Group(u.number))
		}
	}
	if len(ending) < len(o.wires) { // the receivers that keep it must see no gap in the count
		o.sequences[u.number] = next
	}
}

func (o *sacnOutput) send(due time.Time) {
	if len(o.wires) == 0 {
		return
	}
	if o.settings.PerAddress && (o.repeatsLeft > 0 || !due.Before(o.nextPriority)) {
		o.sendPriorities(due) // first, so that the levels never claim a whole universe
	}
	for _, u := range o.universes {
		o.build(u.number, sacn.StartLevels, u.levels[:], 0)
		sendAll(o.wires, o.packet, sacn.Group(u.number), due)
	}
	if o.settings.Sync != 0 {
		o.packet = o.source.AppendSync(o.packet[:0], o.syncSequence, o.settings.Sync)
		o.syncSequence++
		sendAll(o.wires, o.packet, sacn.Group(o.settings.Sync), due)
	}
	if !o.wires[0].unicast() && !due.Before(o.nextDiscovery) {
		o.sendDiscovery(due)
	}
}

func (o *sacnOutput) sendPriorities(due time.Time) {
	for _, u := range o.universes {
		for slot, ours := range u.claimed {
			o.priorities[slot] = 0
			if ours {
				o.priorities[slot] = byte(max(1, o.settings.Priority))
			}
		}
		o.build(u.number, sacn.StartPriorities, o.priorities[:], 0)
		sendAll(o.wires, o.packet, sacn.Group(u.number), due)
	}
	o.repeatsLeft, o.nextPriority = max(0, o.repeatsLeft-1), due.Add(priorityKeepAlive)
}

// sendDiscovery announces the universes. If that fails it is tried again with the next frame.
func (o *sacnOutput) sendDiscovery(due time.Time) {
	for page := 0; page*sacn.DiscoveryPage < len(o.numbers); page++ {
		o.packet = o.source.AppendDiscovery(o.packet[:0], o.numbers, page)
		if !o.wires[0].Send(o.packet, sacn.Group(sacn.DiscoveryUniverse)) {
			return
		}
	}
	o.nextDiscovery = due.Add(sacn.DiscoveryInterval)
}

// build makes the next packet of a universe.
func (o *sacnOutput) build(universe int, startCode byte, slots []byte, options byte) {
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
