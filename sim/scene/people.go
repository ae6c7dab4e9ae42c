package scene

import (
	"cmp"
	"fmt"
	"math"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// turning is how long a person takes at each waypoint, in seconds.
const turning = 0.6

// people walk from each waypoint to the one before or after it, so they keep to the line that joins them.
func (w *workshop) people(o *Object, frame Transform) {
	const legs, slowest = 24, 1e-9 // m/s, so that a walk takes a finite time
	height := o.size().Z
	room := (0.25 + farthestAside) * height
	within := nowhere
	for _, p := range o.Waypoints {
		grow(&within, r3.Sub(p.Vec(), r3.Vec{X: room, Y: room}), r3.Add(p.Vec(), r3.Vec{X: room, Y: room, Z: height}))
	}
	walkers := &company{line: o.Waypoints, frame: frame}
	for number := 1; number <= o.count(0); number++ {
		if w.random.Float64() >= o.Chance {
			continue
		}
		stops := w.stroll(o.Waypoints, legs)
		speed := max(cmp.Or(o.Speed, 1.3), slowest) * (0.8 + 0.4*w.random.Float64())
		r := newRoute(stops, speed, height)
		r.start = r.total * w.random.Float64()
		b := w.move(o, fmt.Sprint(" ", number), person(), frame, within, r.place)
		b.aside = walkers.join(r)

		// Looks draw no random number, which would change the walks that follow.
		looks := int(r.start * 1000)
		b.Materials = outfit(looks)
		style := style{longHair: scatter(looks, 0, 0) > 0.3}
		if len(o.Holding) > 0 {
			style.prop = o.Holding[(number-1)%len(o.Holding)]
		}
		poses := w.poses
		b.Pose = func(seconds float64) *Mesh { return poses.mesh(style, r.stride(seconds)) }
	}
}

// stroll returns a walk that ends next to where it began.
func (w *workshop) stroll(waypoints []geom.XYZ, legs int) (stops []r3.Vec) {
	const turnBack = 0.25
	at, step := w.random.IntN(len(waypoints)), 1
	for range legs {
		stops = append(stops, waypoints[at].Vec())
		if w.random.Float64() < turnBack {
			step = -step
		}
		if at+step < 0 || at+step == len(waypoints) {
			step = -step
		}
		at += step
	}
	for i := legs - 2; i > 0; i-- {
		stops = append(stops, stops[i])
	}
	return stops
}

// route is a walk that repeats. Each leg is a turn on the spot, and then a straight line to the next stop.
type route struct {
	stops   []r3.Vec
	ends    []float64 // s at which each leg ends
	facings []float64 // rad

	speed, height float64 // of the walker
	start, total  float64 // s
}

func newRoute(stops []r3.Vec, speed, height float64) *route {
	r := &route{stops: stops, speed: speed, height: height}
	for i, from := range stops {
		way := r3.Sub(stops[(i+1)%len(stops)], from)
		r.total += turning + geom.Length(way)/speed
		r.ends = append(r.ends, r.total)
		r.facings = append(r.facings, math.Atan2(way.Y, way.X))
	}
	return r
}

// progress is how far a walker has come on one leg.
type progress struct {
	from, to       r3.Vec
	before, turn   float64 // rad: the facing on the leg before, and the change to this one's
	turned, walked float64 // shares of the time for each; the first goes on past 1
}

func (r *route) at(seconds float64) progress {
	now := math.Mod(r.start+math.Abs(seconds), r.total)
	leg := sort.SearchFloat64s(r.ends, now)
	began := 0.0
	if leg > 0 {
		began = r.ends[leg-1]
	}
	before := r.facings[(leg+len(r.stops)-1)%len(r.stops)]
	return progress{
		from: r.stops[leg], to: r.stops[(leg+1)%len(r.stops)],
		before: before, turn: geom.WrapAngle(r.facings[leg] - before),
		turned: (now - began) / turning,
		walked: geom.Clamp((now-began-turning)/(r.ends[leg]-began-turning), 0, 1),
	}
}

func (r *route) position(seconds float64) r3.Vec {
	p := r.at(seconds)
	return geom.Between(p.from, p.to, p.walked)
}

func (r *route) place(seconds float64) Transform {
	p := r.at(seconds)
	facing := p.before + p.turn*geom.Smooth(p.turned)
	return Placing(geom.Between(p.from, p.to, p.walked), yawed(facing), r3.Vec{X: r.height, Y: r.height, Z: r.height})
}

func (r *route) stride(seconds float64) stride {
	p := r.at(seconds)
	if p.turned <= 1 {
		return turnStride(p.turn, p.turned)
	}
	length := geom.Length(geom.Flat(r3.Sub(p.to, p.from)))
	return walkStride(length/r.height, r.speed/r.height, p.walked)
}
