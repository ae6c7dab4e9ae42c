// Package flaw finds where a camera's move would not show as it was meant to.
package flaw

// Kind is what is wrong.
type Kind int

// The kinds of flaw, the worst first.
const (
	Scenery Kind = iota // the camera passes through an object
	Stage               // it leaves the stage
	Clamp               // a value lies beyond its channel's range
	Seam                // pan jumps from one end of its channel to the other
	Limit               // it breaks one of the show's limits
)

// Flaw is a stretch of time in which one thing is wrong.
type Flaw struct {
	From, To float64 // s; they may be equal
	Kind     Kind
	Text     string // a short sentence that names the object, the limit or the channel
}
