package dmx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
	"drone-sim/sim/setting"
)

// fixture is a run of slots that belongs to a drone or a head.
type fixture struct {
	name                     string
	key                      string // of the setting that places it
	universe, address, slots int
}

func (f fixture) String() string {
	return fmt.Sprintf("%s (universe %d, slots %d-%d)", f.name, f.universe, f.address, f.address+f.slots-1)
}

func (f fixture) overlaps(other fixture) bool {
	sharesSlots := f.address < other.address+other.slots && other.address < f.address+f.slots
	return f.universe == other.universe && sharesSlots
}

// droneFixture returns where the drone with an index is patched: after the one before, or at the start
// of the next universe if it would not fit.
func (s *Settings) droneFixture(index int) fixture {
	f := fixture{name: "the drone", key: "address", universe: s.Universe, address: s.Address, slots: s.Profile.Slots()}
	if s.Drones > 1 {
		f.name = "drone " + strconv.Itoa(index+1)
	}
	inFirst := (universeSize - s.Address + 1) / f.slots // drones in the first universe
	inOthers := universeSize / f.slots
	if index >= inFirst {
		f.universe = f.universe + 1 + (index-inFirst)/inOthers
		f.address = 1
		index = (index - inFirst) % inOthers
	}
	f.address += index * f.slots
	return f
}

// Place returns the universe and the address of the drone with an index.
func (s Settings) Place(drone int) (universe, address int) {
	f := s.droneFixture(drone)
	return f.universe, f.address
}

func (s *Settings) headFixture(index int) fixture {
	h := s.Heads[index]
	number := strconv.Itoa(index + 1)
	return fixture{
		name: cmp.Or(h.Name, "Head "+number), key: "heads." + number + ".address",
		universe: h.Universe, address: h.Address, slots: h.Slots(),
	}
}

func (s *Settings) fixtures() []fixture {
	var all []fixture
	for i := range s.Drones {
		all = append(all, s.droneFixture(i))
	}
	for i := range s.Heads {
		all = append(all, s.headFixture(i))
	}
	return all
}

func (s *Settings) checkPatch() error {
	all := s.fixtures()
	for i, f := range all {
		if f.universe > sacn.LastUniverse {
			return setting.Errorf("universe", "puts %s past the last universe, %d", f, sacn.LastUniverse)
		}
		if i < s.Drones { // drones cannot overlap each other
			continue
		}
		if j := slices.IndexFunc(all[:i], f.overlaps); j >= 0 {
			return setting.Errorf(f.key, "%s overlaps %s", f, all[j])
		}
	}
	return nil
}

// universe is the levels of one universe at one instant.
type universe struct {
	number  int
	levels  [universeSize]byte
	claimed [universeSize]bool // the slots that we drive
}

// patch turns snapshots into universes.
type patch struct {
	universes  []*universe // in ascending order
	encoder    *encoder
	drones     []carried
	droneSlots [][]byte
	heads      []follower
	headSlots  [][]byte
	encodedAt  float64 // s of simulated time
}

// newPatch lays out valid settings. Angles carry on from the patch before, which may be nil.
func newPatch(s *Settings, before *patch) *patch {
	p := &patch{encoder: newEncoder(&s.Profile), encodedAt: math.Inf(-1)}
	for i := range s.Drones {
		f := s.droneFixture(i)
		u := p.universe(f.universe)
		p.drones = append(p.drones, p.encoder.newCarried())
		p.droneSlots = append(p.droneSlots, u.levels[f.address-1:][:f.slots])
		for slot := range f.slots {
			u.claimed[f.address-1+slot] = true
		}
	}
	for i := range s.Heads {
		h := &s.Heads[i]
		u := p.universe(h.Universe)
		for _, channel := range h.channels() {
			u.claimed[h.Address+channel-2] = true
		}
		p.heads = append(p.heads, follower{head: h, aim: h.Middle()})
		p.headSlots = append(p.headSlots, u.levels[h.Address-1:])
	}
	if before != nil {
		p.encodedAt = before.encodedAt
		for i := range min(len(p.drones), len(before.drones)) {
			copy(p.drones[i], before.drones[i])
		}
		for i := range min(len(p.heads), len(before.heads)) {
			p.heads[i] = before.heads[i]
			p.heads[i].head = &s.Heads[i]
		}
	}
	return p
}

// universe returns the universe with a number, and adds it if it is new.
func (p *patch) universe(number int) *universe {
	i, found := slices.BinarySearchFunc(p.universes, number, func(u *universe, n int) int { return u.number - n })
	if !found {
		p.universes = slices.Insert(p.universes, i, &universe{number: number})
	}
	return p.universes[i]
}

func (p *patch) numbers() []int {
	numbers := make([]int, len(p.universes))
	for i, u := range p.universes {
		numbers[i] = u.number
	}
	return numbers
}

func (p *patch) encode(s *sim.Snapshot) {
	p.encoder.setStage(s.Bounds)
	for i := range min(len(p.drones), len(s.Drones)) {
		p.encoder.encode(&s.Drones[i], p.drones[i], p.droneSlots[i])
	}
	for i := range p.heads {
		p.heads[i].follow(s, math.Abs(s.Time-p.encodedAt), p.headSlots[i])
	}
	p.encodedAt = s.Time
}
