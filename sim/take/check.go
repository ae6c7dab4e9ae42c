package take

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

// Limits are the accepted ranges of this package's settings.
type Limits struct{ Spacing, Speed, Acceleration, Time setting.Range }

// SettingLimits returns the ranges that the Validate methods enforce, for controls that edit them.
func SettingLimits() Limits { return limits }

var limits = Limits{
	Spacing:      setting.Range{Max: 20, Unit: "m"},
	Speed:        setting.Range{Min: 0.1, Max: 100, Unit: "m/s"},
	Acceleration: setting.Range{Min: 0.1, Max: 100, Unit: "m/s²"},
	Time:         setting.Range{Max: 3600, Unit: "s"},
}

// Safety is what a flight should keep to. Start from [DefaultSafety].
type Safety struct {
	Spacing      float64 `toml:"spacing" comment:"m between drones at least"`
	Speed        float64 `toml:"speed" comment:"m/s at most"`
	Acceleration float64 `toml:"acceleration" comment:"m/s2 at most"`
}

// DefaultSafety returns limits that the default flight feel and formations keep to.
func DefaultSafety() Safety { return Safety{Spacing: 1, Speed: 10, Acceleration: 20} }

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Safety) Validate() error {
	return cmp.Or(
		limits.Spacing.Check("spacing", s.Spacing),
		limits.Speed.Check("speed", s.Speed),
		limits.Acceleration.Check("acceleration", s.Acceleration),
	)
}

// Rule is something that a flight can break.
type Rule string

// The rules.
const (
	RuleSpacing      Rule = "spacing"
	RuleSpeed        Rule = "speed"
	RuleAcceleration Rule = "acceleration"
	RuleBounds       Rule = "bounds"
	RuleScenery      Rule = "scenery"
)

// Violation is a time for which one drone breaks a rule.
type Violation struct {
	Rule     Rule
	Drone    int
	From, To float64 // s
	Worst    float64 // the least distance, the highest speed or acceleration, or how far outside; in SI units
}

// Finding is a violation, with the object that the drone passes through if its rule is [RuleScenery].
type Finding struct {
	Violation
	Object string
}

// maxViolations is how many a check lists before it stops.
const maxViolations = 10000

// checkInterval is the time between the poses that are checked. Drones are taken to fly straight between them.
const checkInterval = 0.125 // s

// findings joins the breaches of one rule by one drone that follow each other.
type findings struct {
	all    []Finding
	latest map[offence]int // index in all
}

type offence struct {
	rule   Rule
	drone  int
	object string
}

func (f *findings) add(v Finding) {
	what := offence{v.Rule, v.Drone, v.Object}
	i, known := f.latest[what]
	if !known || f.all[i].To < v.From-2*checkInterval {
		f.latest[what], f.all = len(f.all), append(f.all, v)
	} else if same := &f.all[i]; v.Rule == RuleSpacing {
		same.To, same.Worst = v.To, min(same.Worst, v.Worst)
	} else {
		same.To, same.Worst = v.To, max(same.Worst, v.Worst)
	}
}

// Check returns the first 10,000 violations of a take, in order of time, or those so far if the context ends.
func (s Safety) Check(ctx context.Context, t *Take, bounds r3.Box) []Violation {
	var violations []Violation
	for _, found := range s.CheckAmong(ctx, t, bounds, &scene.Scene{}) {
		violations = append(violations, found.Violation)
	}
	return violations
}

// CheckAmong is [Safety.Check] that also finds where a drone's middle passes through a body of a scene.
func (s Safety) CheckAmong(ctx context.Context, t *Take, bounds r3.Box, scenery *scene.Scene) []Finding {
	found, cursors := findings{latest: map[offence]int{}}, t.Cursors()
	legs, velocities := make([]leg, len(cursors)), make([]r3.Vec, len(cursors))
	start, end := t.Span()
	moving := make([]bool, len(cursors))
	for from := start; len(found.all) < maxViolations && ctx.Err() == nil; from += checkInterval {
		to := min(from+checkInterval, end)
		note := func(rule Rule, drone int, value float64) {
			found.add(Finding{Violation: Violation{Rule: rule, Drone: drone, From: from, To: to, Worst: value}})
		}
		for i := range cursors {
			a, b := cursors[i].At(from), cursors[i].At(to)
			velocity := r3.Scale(1/max(to-from, 1e-9), r3.Sub(b.Position, a.Position))
			flown := a.Jumps == b.Jumps && to-from > checkInterval/2
			legs[i] = leg{i, a.Position, b.Position}
			if a.Jumps != b.Jumps {
				legs[i].from = b.Position
			}
			if speed := geom.Length(velocity); flown && speed > s.Speed {
				note(RuleSpeed, i, speed)
			}
			accel := geom.Length(r3.Sub(velocity, velocities[i])) / checkInterval
			if flown && moving[i] && accel > s.Acceleration {
				note(RuleAcceleration, i, accel)
			}
			if out := max(outside(a.Position, bounds), outside(b.Position, bounds)); out > 1e-3 {
				note(RuleBounds, i, out)
			}
			passage := scene.Passage{From: legs[i].from, To: b.Position, Start: from, End: to}
			scenery.Pierced(passage, func(body *scene.Body) {
				violation := Violation{Rule: RuleScenery, Drone: i, From: from, To: to}
				found.add(Finding{Violation: violation, Object: body.Name})
			})
			velocities[i], moving[i] = velocity, flown
		}
		closePairs(legs, s.Spacing, func(drone int, distance float64) { note(RuleSpacing, drone, distance) })
		if to >= end {
			break
		}
	}
	return found.all
}

func outside(p r3.Vec, bounds r3.Box) float64 { return geom.Length(r3.Sub(p, geom.Inside(p, bounds))) }

// Breaches returns, for each drone of a snapshot, whether it is too close, too fast or out of bounds now.
func (s Safety) Breaches(now *sim.Snapshot) []bool {
	breaches, legs := make([]bool, len(now.Drones)), make([]leg, len(now.Drones))
	for i := range now.Drones {
		d := &now.Drones[i]
		breaches[i] = geom.Length(d.Velocity) > s.Speed || !now.Open && outside(d.Position, now.Bounds) > 1e-3
		legs[i] = leg{i, d.Position, d.Position}
	}
	closePairs(legs, s.Spacing, func(drone int, _ float64) { breaches[drone] = true })
	return breaches
}

// leg is one drone's straight flight over an interval.
type leg struct {
	drone    int
	from, to r3.Vec
}

// closePairs reports both drones of each pair that comes closer than a distance. It reorders the legs.
func closePairs(legs []leg, least float64, report func(drone int, distance float64)) {
	// Along any direction, legs that are far apart cannot be close. A slanted one suits grids and walls alike.
	slant := r3.Unit(r3.Vec{X: 1, Y: math.Sqrt2, Z: math.Phi})
	low := func(l leg) float64 { return min(r3.Dot(l.from, slant), r3.Dot(l.to, slant)) }
	slices.SortFunc(legs, func(a, b leg) int { return cmp.Compare(low(a), low(b)) })
	for i, a := range legs {
		reach := max(r3.Dot(a.from, slant), r3.Dot(a.to, slant)) + least
		for _, b := range legs[i+1:] {
			if low(b) >= reach {
				break
			}
			apart := r3.Sub(b.from, a.from)
			closing := r3.Sub(r3.Sub(b.to, a.to), apart)
			when := geom.Clamp(-r3.Dot(apart, closing)/max(r3.Norm2(closing), 1e-18), 0, 1)
			nearest := geom.Along(apart, closing, when)
			if distance := geom.Length(nearest); distance < least-1e-3 {
				report(a.drone, distance)
				report(b.drone, distance)
			}
		}
	}
}
