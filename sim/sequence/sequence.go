// Package sequence is a designed camera move: shots on one clock, each a curve through keys.
//
// The curve passes through every key. Within a shot its velocity and acceleration are continuous, and between two
// keys it strays from the line between them by at most a third of their distance. Its angles do not overshoot. Each
// span depends only on its own keys and their two neighbours, so it is evaluated straight from the keys, and an edit
// changes nothing beyond the second key on either side.
package sequence

import (
	"math"
	"slices"
	"sort"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// Sequence is shots with clean cuts between them. Times are in seconds on its own clock.
type Sequence struct {
	Name  string `toml:"name"`
	Drone int    `toml:"drone" comment:"the number of the one that it flies, from 1"`
	Beat
	Music    string  `toml:"music,omitempty"`
	Timecode float64 `toml:"timecode,omitempty"` // s after midnight at its time 0
	Pace
	Markers []Marker `toml:"markers,inline,multiline,omitempty"`
	Shots   []Shot   `toml:"shots,omitempty"`
}

// Beat is the grid of the music.
type Beat struct {
	Tempo       float64 `toml:"tempo" comment:"beats a minute; 0 for none"`
	FirstBeat   float64 `toml:"first_beat" comment:"s"`
	BeatsPerBar int     `toml:"beats_per_bar"`
}

// Pace is how quickly the camera moves where its keys are timed for it.
type Pace struct {
	Speed        float64 `toml:"speed" comment:"m/s at most, for keys that are timed for you"`
	Acceleration float64 `toml:"acceleration" comment:"m/s2 at most"`
	Turn         float64 `toml:"turn" comment:"degrees a second at most"`
}

// Marker names a time, such as the start of a chorus.
type Marker struct {
	Time float64 `toml:"time"`
	Name string  `toml:"name"`
}

// Shot starts at its first key, and holds its last until the next shot cuts in.
type Shot struct {
	Name  string    `toml:"name"`
	Mount sim.Mount `toml:"mount" comment:"level, or banked to lean with speed"`
	Keys  []Key     `toml:"keys,inline,multiline"`
}

// Key is where the camera is at one time. Its angles are in degrees.
type Key struct {
	Time     float64  `toml:"time"`
	Position geom.XYZ `toml:"position"`
	Heading  float64  `toml:"heading"` // as written, so 0 to 720 is two turns
	Tilt     float64  `toml:"tilt"`    // positive is up
	Roll     float64  `toml:"roll"`
	FOV      float64  `toml:"fov"`
	LookAt   string   `toml:"look_at,omitempty"` // a target, in place of the heading and the tilt

	Ease   float64 `toml:"ease,omitempty"`   // from -1, twice the usual speed here, to 1, none
	Corner bool    `toml:"corner,omitempty"` // the camera stops here
	Moving bool    `toml:"moving,omitempty"` // on a shot's first or last key: the camera is not at rest
}

// SetDefaults gives the values of the keys that a file leaves out.
func (s *Sequence) SetDefaults() {
	s.Drone = 1
	s.BeatsPerBar = 4
	s.Pace = Pace{Speed: 3, Acceleration: 2, Turn: 45}
}

// SetDefaults gives the values of the keys that a file leaves out.
func (s *Shot) SetDefaults() { s.Mount = sim.MountLevel }

// SetDefaults gives the values of the keys that a file leaves out. Without a time or a position it is not valid.
func (k *Key) SetDefaults() {
	k.Time = math.NaN()
	k.Position[0] = math.NaN()
	k.Heading = 90
	k.FOV = sim.DefaultSettings().Camera.FOV
}

// Start returns the time of the first key.
func (s *Shot) Start() float64 { return s.Keys[0].Time }

// End returns the time of the last key.
func (s *Shot) End() float64 { return s.Keys[len(s.Keys)-1].Time }

// End returns the time of the last key, or 0 if there is none.
func (s *Sequence) End() float64 {
	if len(s.Shots) == 0 {
		return 0
	}
	return s.Shots[len(s.Shots)-1].End()
}

// ShotAt returns the index of the shot that shows at a time. Before the first cut that is the first shot.
func (s *Sequence) ShotAt(seconds float64) int {
	next := sort.Search(len(s.Shots), func(i int) bool { return s.Shots[i].Start() > seconds+rounding })
	return max(0, next-1)
}

// rounding is the seconds within which a time counts as a key's. A playhead is a sum of many steps.
const rounding = 1e-7

// Clone returns a copy that shares no memory.
func (s Sequence) Clone() Sequence {
	s.Markers = slices.Clone(s.Markers)
	s.Shots = slices.Clone(s.Shots)
	for i := range s.Shots {
		s.Shots[i].Keys = slices.Clone(s.Shots[i].Keys)
	}
	return s
}
