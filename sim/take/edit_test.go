package take

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// roughest returns the greatest speed and acceleration, and change of the camera's spin, between samples.
func roughest(p path) (speed, accel, spinChange float64) {
	const stride = 4 // samples, over which rounding matters less
	for i := 2 * stride; i < len(p); i++ {
		before := differenceBetween(p[i-2*stride].Pose, p[i-stride].Pose)
		after := differenceBetween(p[i-stride].Pose, p[i].Pose)
		dt := stride * stepTime
		change := after.plus(before, -1)
		speed = max(speed, geom.Length(after.position)/dt)
		accel = max(accel, geom.Length(change.position)/dt/dt)
		spinChange = max(spinChange, geom.Length(change.camera)/dt)
	}
	return speed, accel, spinChange
}

func TestTrimKeepsThePosesAndTheirTimecode(t *testing.T) {
	take := opened(flight(t, 5))
	trimmed := take.Trim(1.25, 3.5)
	start, end := trimmed.Span()
	if got, want := trimmed.path(0).at(1), take.path(0).at(2.25); start != 0 ||
		end != 2.25 || distance(got, want) > 1e-5 || trimmed.Timecode != 3601.25 {
		t.Errorf("%g to %g s at timecode %g, %g m off", start, end, trimmed.Timecode, distance(got, want))
	}
}

func TestSmoothingRemovesAWobbleWithNoDelayAndKeepsTheEnds(t *testing.T) {
	wobbly := made(6, func(t float64) r3.Vec { return r3.Add(across(t), r3.Vec{Y: 0.1 * math.Sin(6*math.Pi*t)}) })
	for s := range wobbly.Smooth(1).samples(0) {
		if off := geom.Length(r3.Sub(s.Position, across(s.Time))); off > 0.005 || math.Abs(s.Camera.Heading()-s.Time/2) > 0.01 {
			t.Fatalf("%.3f m off at %.2f s, heading %g", off, s.Time, s.Camera.Heading())
		}
	}
}

func TestAClosedLoopHasNoKinkAtItsSeam(t *testing.T) {
	take := made(10, func(t float64) r3.Vec { return r3.Vec{X: 4 * math.Cos(t*0.55), Y: 4 * math.Sin(t*0.55), Z: 4 + t/5} })
	loop := take.CloseLoop().path(0)
	_, accel, spinChange := roughest(slices.Concat(loop, loop[1:]))
	if accel > 8 || spinChange > 0.05 || distance(loop.at(2), take.path(0).at(2)) > 1e-4 {
		t.Errorf("%.1f m/s² and a change of %.2f rad/s", accel, spinChange)
	}
}

func TestAPunchReplacesOneDroneForItsTimeWithBlendedJoins(t *testing.T) {
	beside := func(t float64) r3.Vec { return r3.Add(across(t), r3.Vec{Y: 3}) }
	detour := func(t float64) r3.Vec { return r3.Vec{X: -2.9, Y: -t / 2, Z: 5} }
	punched := made(12, across, beside).Punch(made(3, detour, detour, detour), 0, 2)
	if added := made(12, across).Punch(made(3, across, detour, across), 1, 2); punched.Drones() != 2 ||
		added.Drones() != 2 || math.Abs(added.path(1).at(3).Position.Y+0.5) > 1e-4 {
		t.Errorf("%d and %d drones", punched.Drones(), added.Drones())
	}
	p := punched.path(0)
	if _, accel, spinChange := roughest(p); accel > 6 || spinChange > 0.05 {
		t.Errorf("%.1f m/s² and a change of %.2f rad/s", accel, spinChange)
	}
	for _, c := range []struct {
		drone   int
		seconds float64
		want    r3.Vec
	}{{0, 1.9, across(1.9)}, {0, 4.5, detour(2.5)}, {0, 11, across(11)}, {1, 4, beside(4)}} {
		if got := punched.path(c.drone).at(c.seconds).Position; geom.Length(r3.Sub(got, c.want)) > 1e-4 {
			t.Errorf("got %v, want %+v", got, c)
		}
	}
}

func TestEditsSurviveTakesOfOneOrTwoSamples(t *testing.T) {
	for _, take := range []*Take{made(0, across), made(stepTime, across, across)} {
		for _, edited := range []*Take{
			take.Trim(0, 0), take.Trim(5, 6), take.Smooth(5), take.CloseLoop(), take.Punch(take, 0, 0), take.Punch(take, 0, 3),
		} {
			checkFinite(t, edited)
		}
	}
}

func TestARoutePassesItsWaypointsAndJustKeepsToItsLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		route := DefaultRoute()
		draw := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "value")) }
		for i := range rapid.IntRange(2, 6).Draw(t, "count") {
			route.Waypoints = append(route.Waypoints, Waypoint{
				Place: sim.Place{Position: geom.XYZ{draw(-9, 9), draw(-9, 9), float64(1 + i)}, Heading: 90}, FOV: 90,
			})
		}
		p := must(route.Take(sim.Badge{})).path(0)
		for _, w := range route.Waypoints {
			if !slices.ContainsFunc(p, func(s sample) bool { return geom.Length(r3.Sub(s.Position, w.Position.Vec())) < 0.01 }) {
				t.Fatalf("misses %v", w.Position)
			}
		}
		speed, accel, _ := roughest(p)
		if use := max(speed/route.Speed, (accel-0.1)/route.Acceleration); use > 1 || use < 0.9 || geom.Length(p[len(p)-1].Velocity) > 1e-3 {
			t.Fatalf("%.2f m/s and %.2f m/s²", speed, accel)
		}
	})
}

func TestATimedRouteKeepsNearItsWaypointsAndTurnsTheShortWay(t *testing.T) {
	route := DefaultRoute()
	route.Timed = true
	// A quick step and then a slow one: a curve of least snap goes hundreds of metres out.
	route.Waypoints = []Waypoint{
		{Place: sim.Place{Heading: 170}, FOV: 90},
		{Place: sim.Place{Position: geom.XYZ{1}, Heading: 175}, FOV: 90, Time: 0.2},
		{Place: sim.Place{Position: geom.XYZ{2}, Heading: -170}, FOV: 90, Time: 60},
	}
	for s := range must(route.Take(sim.Badge{})).samples(0) {
		turned := geom.Degrees(geom.WrapAngle(s.Camera.Heading() - geom.Radians(170)))
		if s.Position.X < -1.0/3 || s.Position.X > 2+1.0/3 || turned < -1e-3 || turned > 20+1e-3 {
			t.Fatalf("at %g s: %+v", s.Time, s)
		}
	}
	route.Waypoints[2].Time = 0.2
	if route.Validate() != nil {
		t.Error("times that are still being typed are refused")
	} else if _, err := route.Take(sim.Badge{}); err == nil {
		t.Error("two waypoints at one time are taken")
	}
}

func TestACheckFindsEachKindOfViolationAndNothingElse(t *testing.T) {
	crossing := func(t float64) r3.Vec { return r3.Vec{X: -2.94, Y: 9 * (min(max(t, 1.06), 3.06) - 2.06), Z: 5.3} }
	rising := func(t float64) r3.Vec { return r3.Vec{X: 8, Z: 1 + 11*max(0, t-4)} }
	got := DefaultSafety().Check(t.Context(), made(6, across, crossing, rising), sim.DefaultSettings().Stage.Bounds())
	want := []Violation{
		{RuleAcceleration, 1, 1, 1.25, 37.4}, {RuleSpacing, 0, 1.875, 2.25, 0.3},
		{RuleSpacing, 1, 1.875, 2.25, 0.3}, {RuleAcceleration, 1, 3, 3.25, 37.4},
		{RuleSpeed, 2, 4, 6, 11}, {RuleAcceleration, 2, 4, 4.125, 88}, {RuleBounds, 2, 5.625, 6, 3},
	}
	for _, w := range want {
		if len(got) != len(want) || !slices.ContainsFunc(got, func(g Violation) bool {
			near := math.Abs(g.Worst/w.Worst-1) < 0.01
			g.Worst = w.Worst
			return near && g == w
		}) {
			t.Fatalf("%+v is not in %+v", w, got)
		}
	}
}
