package take

import (
	"cmp"
	"strconv"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
)

const (
	maxWaypoints = 100
	leastGap     = 0.1 // s between two timed waypoints
)

// Route is a list of waypoints, and how quickly to fly through them. Start from [DefaultRoute].
type Route struct {
	Timed        bool       `toml:"timed" comment:"use the waypoints' times instead of the limits"`
	Speed        float64    `toml:"speed" comment:"m/s at most"`
	Acceleration float64    `toml:"acceleration" comment:"m/s2 at most"`
	Turn         float64    `toml:"turn" comment:"degrees a second at most"`
	Waypoints    []Waypoint `toml:"waypoints,omitempty"`
}

// Waypoint is a shot to pass through. Its angles are in degrees.
type Waypoint struct {
	sim.Place
	FOV  float64 `toml:"fov"`
	Tilt float64 `toml:"tilt"`
	Time float64 `toml:"time" comment:"s, on a timed route"`
}

// SetDefaults gives the values of the keys that a file leaves out.
func (w *Waypoint) SetDefaults() {
	w.Heading = 90
	w.FOV = sim.DefaultSettings().Camera.FOV
}

// DefaultRoute returns a route with no waypoints, at the pace of a camera move.
func DefaultRoute() Route { return Route{Speed: 3, Acceleration: 2, Turn: 45} }

// Validate returns a [setting.Error] for the first value that is not accepted.
func (r Route) Validate() error {
	world := sim.SettingLimits()
	return cmp.Or(
		world.Speed.Check("speed", r.Speed),
		limits.Acceleration.Check("acceleration", r.Acceleration),
		world.Turn.Check("turn", r.Turn),
		setting.Each("waypoints", r.Waypoints, maxWaypoints, func(w Waypoint) error {
			return cmp.Or(
				w.Validate(),
				world.FOV.Check("fov", w.FOV),
				world.Tilt.Check("tilt", w.Tilt),
				limits.Time.Check("time", w.Time),
			)
		}),
	)
}

// Sequence returns the route as one shot, named "path", that turns the short way from each waypoint to the next.
// A waypoint that is timed before the last one comes a moment after it.
func (r Route) Sequence() (s sequence.Sequence, err error) {
	if err := r.Validate(); err != nil {
		return s, err
	}
	s.SetDefaults()
	s.Name = "path"
	s.Pace = sequence.Pace{Speed: r.Speed, Acceleration: r.Acceleration, Turn: r.Turn}
	if len(r.Waypoints) == 0 {
		return s, nil
	}
	keys := make([]sequence.Key, len(r.Waypoints))
	for i, w := range r.Waypoints {
		keys[i] = sequence.Key{Time: w.Time, Position: w.Position, Heading: w.Heading, Tilt: w.Tilt, FOV: w.FOV}
		if i == 0 {
			continue
		}
		keys[i].Heading += geom.WholeTurns(w.Heading, keys[i-1].Heading)
		if w.Time < keys[i-1].Time+sequence.LeastGap {
			keys[i].Time = keys[i-1].Time + leastGap
		}
	}
	if !r.Timed {
		keys[0].Time = 0
		s.Schedule(keys, 0, sequence.Setting{})
		fitInto(keys, sequence.SettingLimits().Time.Max)
	}
	s.Shots = []sequence.Shot{{Mount: sim.MountLevel, Keys: keys}}
	return s, nil
}

// fitInto hurries keys that would end after some seconds.
func fitInto(keys []sequence.Key, seconds float64) {
	if end := keys[len(keys)-1].Time; end > seconds {
		for i := range keys {
			keys[i].Time = min(seconds, keys[i].Time*seconds/end)
		}
	}
}

// Take returns the flight through the waypoints, from rest to rest, along the curve of its [Route.Sequence].
func (r Route) Take(badge sim.Badge) (*Take, error) {
	s, err := r.Sequence()
	if err != nil {
		return nil, err
	}
	if len(r.Waypoints) < 2 {
		return nil, setting.Errorf("waypoints", "a path needs two or more waypoints")
	}
	for i := 1; i < len(r.Waypoints) && r.Timed; i++ {
		if r.Waypoints[i].Time-r.Waypoints[i-1].Time < leastGap-1e-9 {
			return nil, setting.Errorf("waypoints."+strconv.Itoa(i+1)+".time",
				"waypoint %d must come at least %v s after waypoint %d", i+1, leastGap, i)
		}
	}
	start := s.Shots[0].Start()
	if s.End()-start > limits.Time.Max {
		return nil, setting.Errorf("speed", "the path would take over %s", limits.Time.Label(setting.Format(limits.Time.Max)))
	}
	return Sample(badge.Name, sequence.NewCamera(&s, sequence.Setting{Colour: badge.Colour}), start, s.End()), nil
}
