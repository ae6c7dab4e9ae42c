package rpc

import (
	"context"
	"maps"
)

// Lane lets only so many calls work at once, whichever clients made them. The rest wait in turn without using a
// core, so that no number of clients can crowd out the program's other work.
type Lane chan struct{}

// NewLane returns a lane with room for some calls.
func NewLane(room int) Lane { return make(Lane, room) }

// laned is a method that has a lane of its own. The others share one, which has room for one call.
type laned struct {
	lane   Lane
	method any
}

// Carry puts some methods in the lane, so that they do not hold up those of the others.
func (l Lane) Carry(methods Methods) Methods {
	carried := Methods{}
	for name, method := range methods {
		carried[name] = laned{l, method}
	}
	return carried
}

// Join returns the methods of some families as one table.
func Join(families ...Methods) Methods {
	all := Methods{}
	for _, family := range families {
		maps.Copy(all, family)
	}
	return all
}

// Do calls f in the lane, for work that no call has asked for.
func (l Lane) Do(f func()) {
	l <- struct{}{}
	defer l.leave()
	f()
}

// enter waits for room, and reports whether it came before the context ended.
func (l Lane) enter(ctx context.Context) bool {
	select {
	case l <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (l Lane) leave() { <-l }

// find returns the method with a name, or nil, and its lane.
func (m Methods) find(name string, usual Lane) (any, Lane) {
	if own, ok := m[name].(laned); ok {
		return own.method, own.lane
	}
	return m[name], usual
}
