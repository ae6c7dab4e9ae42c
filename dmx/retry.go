package dmx

import "time"

// retry spaces out the attempts of a listener to get its port and its groups.
type retry struct{ last time.Time }

// due reports whether it is time for an attempt, and counts that as made.
func (r *retry) due(now time.Time) bool {
	if now.Sub(r.last) < time.Second {
		return false
	}
	r.last = now
	return true
}
