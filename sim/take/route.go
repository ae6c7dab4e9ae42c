package take

import (
	"cmp"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const maxWaypoints = 100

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
			return cmp.Or(w.Validate(), world.FOV.Check("fov", w.FOV), world.Tilt.Check("tilt", w.Tilt), limits.Time.Check("time", w.Time))
		}),
	)
}

// The coordinates of a route.
const (
	headingAxis = iota + 3 // after X, Y and Z
	tiltAxis
	fovAxis
	routeAxes
)

type knot [routeAxes]float64

func (k knot) position() r3.Vec { return r3.Vec{X: k[0], Y: k[1], Z: k[2]} }

// Take returns the minimum-snap flight through the waypoints, from rest to rest.
func (r Route) Take(badge sim.Badge) (*Take, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if len(r.Waypoints) < 2 {
		return nil, setting.Errorf("waypoints", "a path needs two or more waypoints")
	}
	knots := r.knots()
	spans, err := r.spans(knots)
	if err != nil {
		return nil, err
	}
	s, err := fitSpline(knots, spans)
	if err != nil {
		return nil, err
	}
	start := r.Waypoints[0].Time
	if !r.Timed {
		start = 0
		s.stretch(r.slowness(s))
	}
	if s.length() > limits.Time.Max {
		return nil, setting.Errorf("speed", "the path would take over %s", limits.Time.Label(setting.Format(limits.Time.Max)))
	}
	var p path
	for step, steps := 0.0, math.Ceil(s.length()/stepTime-1e-6); step <= steps; step++ {
		p = append(p, sample{start + step*stepTime, s.pose(step*stepTime, badge.Colour)})
	}
	return &Take{tracks: []track{p.packed(badge.Name)}}, nil
}

// knots returns the waypoints in radians, turning the short way from each to the next.
func (r Route) knots() []knot {
	knots, heading := make([]knot, len(r.Waypoints)), 0.0
	for i, w := range r.Waypoints {
		heading += geom.WrapAngle(geom.Radians(w.Heading) - heading)
		knots[i] = knot{w.Position[0], w.Position[1], w.Position[2], heading, geom.Radians(w.Tilt), geom.Radians(w.FOV)}
	}
	return knots
}

// spans returns the seconds between the waypoints: as given, or as a first guess from the limits.
func (r Route) spans(knots []knot) ([]float64, error) {
	const shortest = 0.1 // s
	spans := make([]float64, len(knots)-1)
	for i := range spans {
		spans[i] = r.Waypoints[i+1].Time - r.Waypoints[i].Time
		if r.Timed && spans[i] < shortest-1e-9 {
			return nil, setting.Errorf("waypoints."+strconv.Itoa(i+2)+".time",
				"waypoint %d must come at least %v s after waypoint %d", i+2, shortest, i+1)
		}
		if r.Timed {
			continue
		}
		from, to := knots[i], knots[i+1]
		distance := geom.Length(r3.Sub(to.position(), from.position()))
		turn := max(math.Abs(to[headingAxis]-from[headingAxis]), math.Abs(to[tiltAxis]-from[tiltAxis]), math.Abs(to[fovAxis]-from[fovAxis]))
		spans[i] = max(0.5, distance/r.Speed, math.Sqrt(2*distance/r.Acceleration), turn/geom.Radians(r.Turn))
		if i == 0 || i == len(spans)-1 {
			spans[i] *= 1.8 // to leave rest, or come to it
		}
	}
	return spans, nil
}

// slowness returns the factor on its times at which a spline just keeps to the limits.
func (r Route) slowness(s spline) float64 {
	const probes = 200 // in each span
	factor, start := 0.2, 0.0
	for _, span := range s.spans {
		for i := range probes {
			rate := s.at(start+span*float64(i)/probes, 1)
			accel := s.at(start+span*float64(i)/probes, 2)
			turn := max(math.Hypot(rate[headingAxis], rate[tiltAxis]), math.Abs(rate[fovAxis]))
			factor = max(factor, geom.Length(rate.position())/r.Speed,
				math.Sqrt(geom.Length(accel.position())/r.Acceleration), turn/geom.Radians(r.Turn))
		}
		start += span
	}
	return 1.001 * factor // a peak may lie between two probes
}

// pose tilts the airframe as its acceleration demands, and keeps the camera's horizon level.
func (s spline) pose(seconds float64, colour sim.Colour) sim.Pose {
	k, world := s.at(seconds, 0), sim.SettingLimits()
	facing := geom.FromEuler(0, 0, k[headingAxis])
	thrust := facing.Undo(r3.Add(s.at(seconds, 2).position(), r3.Vec{Z: geom.Gravity}))
	return sim.Pose{
		Position: k.position(), Velocity: s.at(seconds, 1).position(), Colour: colour, Focus: defaultFocus,
		Attitude: geom.FromEuler(math.Atan2(-thrust.Y, math.Hypot(thrust.X, thrust.Z)), math.Atan2(thrust.X, thrust.Z), k[headingAxis]),
		Camera:   geom.FromEuler(0, -geom.Clamp(k[tiltAxis], -math.Pi/2, math.Pi/2), k[headingAxis]),
		FOV:      geom.Clamp(k[fovAxis], geom.Radians(world.FOV.Min), geom.Radians(world.FOV.Max)),
	}
}
