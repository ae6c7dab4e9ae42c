package scene

import (
	"slices"
	"sync"
)

// bodyStore is the memory of the bodies of some scenes, of which each grew from the one before.
type bodyStore struct {
	mutex  sync.Mutex
	bodies []Body
}

// With returns the scene with one more body, which keeps its ID. Adding many that stand still, one after
// another, costs little more than assembling them at once.
func (s *Scene) With(b Body) *Scene {
	next := *s
	next.store, next.Bodies = s.appendBody(b)
	added := place(&next.Bodies[len(s.Bodies)], len(next.Bodies), 0)
	if added.Motion != nil || added.Loose != nil || added.isGate() {
		return s.Holding(next.Bodies)
	}
	// Like a carry in binary counting, the new group takes in each that is no larger. So there are few groups.
	joined, kept := []Placed{added}, s.still
	for len(kept) > 0 && len(kept[len(kept)-1].bodies) <= len(joined) {
		joined = append(joined, kept[len(kept)-1].bodies...)
		kept = kept[:len(kept)-1]
	}
	for i := range joined { // let go of memory that the store has outgrown
		joined[i].Body = &next.Bodies[joined[i].Index-1]
	}
	next.still = append(slices.Clip(kept), newGroup(joined))
	return &next
}

// appendBody writes past the end of the scene's bodies, unless another scene has done that already.
func (s *Scene) appendBody(b Body) (*bodyStore, []Body) {
	if store := s.store; store != nil {
		store.mutex.Lock()
		defer store.mutex.Unlock()
		if len(store.bodies) == len(s.Bodies) {
			store.bodies = append(store.bodies, b)
			return store, slices.Clip(store.bodies)
		}
	}
	bodies := append(slices.Clip(s.Bodies), b)
	return &bodyStore{bodies: bodies}, slices.Clip(bodies)
}
