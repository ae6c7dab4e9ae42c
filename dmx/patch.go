package dmx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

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

// droneFixture returns where the drone is patched.
func (s *Settings) droneFixture() fixture {
	return fixture{name: "the drone", key: "address", universe: s.Universe, address: s.Address, slots: s.Profile.Slots()}
}

func (s *Settings) headFixture(index int) fixture {
	h, number := s.Heads[index], strconv.Itoa(index+1)
	return fixture{name: cmp.Or(h.Name, "Head "+number), key: "heads." + number + ".address", universe: h.Universe, address: h.Address, slots: h.Slots()}
}

func (s *Settings) fixtures() []fixture {
	all := []fixture{s.droneFixture()}
	for i := range s.Heads {
		all = append(all, s.headFixture(i))
	}
	return all
}

// artNetUniverse returns the Art-Net universe that carries one of the patch.
func (s *Settings) artNetUniverse(universe int) int { return s.ArtNet.Universe + universe - s.Universe }

func (s *Settings) checkPatch() error {
	all := s.fixtures()
	for i, f := range all {
		for _, other := range all[:i] {
			if f.universe == other.universe && f.address < other.address+other.slots && other.address < f.address+f.slots {
				return setting.Errorf(f.key, "%s overlaps %s", f, other)
			}
		}
		if wire := s.artNetUniverse(f.universe); s.ArtNet.On && !limits.ArtNetUniverse.Contains(float64(wire)) {
			return setting.Errorf("artnet.universe", "puts %s on Art-Net universe %d; they run from %s", f, wire, limits.ArtNetUniverse)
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
	drone      *encoder
	droneSlots []byte
	heads      []follower
	headSlots  [][]byte
	encodedAt  float64 // s of simulated time
	scratch    pose
}

// newPatch lays out valid settings. Angles carry on from the patch before, which may be nil.
func newPatch(s *Settings, before *patch) *patch {
	p := &patch{drone: newEncoder(&s.Profile), encodedAt: math.Inf(-1)}
	u, f := p.universe(s.Universe), s.droneFixture()
	p.droneSlots = u.levels[f.address-1:][:f.slots]
	for i := range f.slots {
		u.claimed[f.address-1+i] = true
	}
	for i := range s.Heads {
		h := &s.Heads[i]
		u := p.universe(h.Universe)
		for _, channel := range h.channels() {
			u.claimed[h.Address+channel-2] = true
		}
		p.heads, p.headSlots = append(p.heads, follower{head: h, aim: h.Middle()}), append(p.headSlots, u.levels[h.Address-1:])
	}
	if before != nil {
		p.encodedAt = before.encodedAt
		copy(p.drone.previous, before.drone.previous)
		for i := range min(len(p.heads), len(before.heads)) {
			p.heads[i].aim = before.heads[i].aim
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
	d := &s.Drones[0]
	p.drone.encode(d, s.Bounds, p.droneSlots, &p.scratch)
	for i := range p.heads {
		p.heads[i].follow(d, math.Abs(s.Time-p.encodedAt), p.headSlots[i])
	}
	p.encodedAt = s.Time
}
