package cockpit

import (
	"fmt"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// ghost is the best lap so far, to fly against.
type ghost struct {
	lap       sim.Lap // at the last tick
	now, best []trace
}

type trace struct {
	seconds  float64 // into the lap
	position r3.Vec
}

// follow notes where a drone is, and returns the best lap's last moments up to that time into it.
func (g *ghost) follow(d *sim.DroneState, seconds float64) (tail []r3.Vec) {
	const (
		most   = 60 * 600 // ten minutes of frames
		length = 1.5      // s
	)
	if d.Lap.Best != g.lap.Best {
		g.best = nil
		if d.Lap.Best == d.Lap.Last && d.Lap.Done == g.lap.Done+1 {
			g.best = g.now
		}
	}
	if d.Lap.Began != g.lap.Began {
		g.now = nil
	}
	g.lap = d.Lap
	seconds -= d.Lap.Began
	if d.Lap.Running && len(g.now) < most {
		g.now = append(g.now, trace{seconds, d.Position})
	}
	after := func(seconds float64) int {
		return sort.Search(len(g.best), func(i int) bool { return g.best[i].seconds > seconds })
	}
	next := after(seconds)
	if !d.Lap.Running || next == 0 || next == len(g.best) {
		return nil
	}
	for _, t := range g.best[after(seconds-length):next] {
		tail = append(tail, t.position)
	}
	a := g.best[next-1]
	b := g.best[next]
	return append(tail, geom.Between(a.position, b.position, (seconds-a.seconds)/(b.seconds-a.seconds)))
}

func describeLap(lap sim.Lap, gates int, seconds float64) string {
	if !lap.Running {
		return "Fly through the green gate to start a lap"
	}
	text := fmt.Sprintf("Lap %d   %.1f s   gate %d of %d", lap.Done+1, seconds-lap.Began, lap.Next+1, gates)
	if lap.Done > 0 {
		text += fmt.Sprintf("   last %.2f   best %.2f", lap.Last, lap.Best)
	}
	return text
}
