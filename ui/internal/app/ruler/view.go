package ruler

import (
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// The seconds that a view shows.
const (
	shortestView = 0.25
	shortestFit  = 10
)

// View is the span of time that is in sight, in seconds. Its zero value shows the whole, once it has followed.
type View struct {
	From, To float64

	chosen   bool    // by a person, so it does not grow with the sequence
	playhead float64 // s, when it was last followed
}

// Length returns the seconds in sight.
func (v *View) Length() float64 { return v.To - v.From }

// Holds reports whether a time is in sight.
func (v *View) Holds(seconds float64) bool { return v.From <= seconds && seconds <= v.To }

// Fit shows all up to an end, and a little more.
func (v *View) Fit(end float64) {
	v.From = 0
	v.To = max(shortestFit, end*1.05)
	v.chosen = false
}

// Zoom magnifies by a factor, and keeps one time where it is.
func (v *View) Zoom(factor, about float64) {
	if v.Length() == 0 {
		v.Fit(0)
	}
	share := (about - v.From) / v.Length()
	length := geom.Clamp(v.Length()/factor, shortestView, latest())
	v.show(about-share*length, length)
}

// Pan moves on by some seconds.
func (v *View) Pan(seconds float64) { v.show(v.From+seconds, v.Length()) }

func (v *View) show(from, length float64) {
	v.From = max(0, min(from, latest()-length))
	v.To = v.From + length
	v.chosen = true
}

func latest() float64 { return sequence.SettingLimits().Time.Max }

// Follow keeps the whole in sight, up to an end. Once a person has zoomed or panned, it turns the page instead
// when the playhead moves out of sight.
func (v *View) Follow(playhead, end float64) {
	const margin = 0.1 // of the view, behind the playhead
	moved := playhead != v.playhead
	v.playhead = playhead
	switch {
	case !v.chosen && (end > v.To || v.To == 0):
		v.Fit(end)
	case !moved || v.Holds(playhead):
	case playhead > v.To:
		v.show(playhead-margin*v.Length(), v.Length())
	default:
		v.show(playhead-v.Length()/2, v.Length())
	}
}
