package mvr

import (
	"maps"
	"slices"
)

// Patched is a run of slots that a fixture of any kind listens to.
type Patched struct {
	Fixture           string
	Universe, Address int
	Slots             int // 1 if the file does not say
}

// addPatch notes the addresses of a fixture whose mode has a footprint, which is 0 if it is not known.
func (r *reader) addPatch(fixture string, addresses map[int]address, footprint int) {
	if len(addresses) > 1 {
		footprint = 0 // it counts the slots of all the breaks together
	}
	for _, number := range slices.Sorted(maps.Keys(addresses)) {
		a := addresses[number]
		r.Patch = append(r.Patch, Patched{Fixture: fixture, Universe: a.universe, Address: a.slot, Slots: max(1, footprint)})
	}
}
