package render

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// The most lines that the bodies get in a view, and in the plan.
const (
	lineBudget = 5000
	planBudget = 700
)

var fixtureColour = RGB(0xffd24a)

// sighted is a body that is in view.
type sighted struct {
	*scene.Placed
	pixels float64 // across it
	scale  float64 // pixels for each unit of its mesh
}

// bodies draws feature edges. The more there are, the longer one must look to be drawn, so that a large rig
// stays readable and quick.
func (p pen) bodies(s *Scene) {
	if s.Bodies == nil {
		return
	}
	var seen []sighted
	for b := range s.Bodies.Bodies() {
		middle, radius := p.local(b.Bounds.Center()), geom.Length(b.Bounds.Size())/2
		perMetre := p.pixelsPerMetre(max(middle.X-radius, middle.X/2))
		around := p.Area.Inset(-2*radius*perMetre, -2*radius*perMetre)
		if p.plan || middle.X > -radius && (middle.X < 2*radius || around.Contains(p.flatten(middle))) {
			stretch := b.Place.Scale()
			seen = append(seen, sighted{b, 2 * radius * perMetre, perMetre * max(stretch.X, stretch.Y, stretch.Z)})
		}
	}
	shortest, budget := 2.0, lineBudget
	if p.plan {
		budget = planBudget
	}
	for countLines(seen, shortest) > budget {
		shortest *= 1.2
	}
	crowding := float64(countLines(seen, shortest)) / float64(budget)
	strength := geom.Lerp(0.95, 0.2, math.Sqrt(crowding)) // many lines add up
	for _, b := range seen {
		colour, width := lightened(b.Colour).Fade(strength), 1.0
		if b.fixture() {
			colour = fixtureColour
		}
		lap := s.Snapshot.Drones[s.Chosen].Lap
		if b.Gate != (r3.Vec{}) && s.Snapshot.Scene.Gates[lap.Next].Index == b.Index {
			colour, width = AxisColours()[1], 2
		}
		for _, edge := range b.edges(shortest) {
			p.line(b.Place.Point(edge[0]), b.Place.Point(edge[1]), width, colour)
		}
	}
	p.distantFixtures(seen, shortest)
}

// nextGate outlines the gate that the chosen drone is to fly through, if there is one.
func (p pen) nextGate(s *Scene) {
	gates := s.Snapshot.Scene.Gates
	if len(gates) == 0 {
		return
	}
	gate := &gates[s.Snapshot.Drones[s.Chosen].Lap.Next]
	for _, edge := range gate.Mesh.Edges {
		p.line(gate.Place.Point(edge[0]), gate.Place.Point(edge[1]), 2, AxisColours()[1])
	}
}

// distantFixtures draws a dot for each fixture that has lost edges, since they are what a designer looks for.
func (p pen) distantFixtures(seen []sighted, shortest float64) {
	const most = 2000
	for i, drawn := 0, 0; i < len(seen) && drawn < most; i++ {
		if b := &seen[i]; b.fixture() && len(b.edges(shortest)) < len(b.Mesh.Edges) {
			if at, visible := p.Project(b.Bounds.Center()); visible {
				p.canvas.Fill(Rect{at.X - 1.5, at.Y - 1.5, 3, 3}, fixtureColour)
				drawn++
			}
		}
	}
}

func (b *sighted) fixture() bool { return slices.Contains(b.Tags, "fixture") }

// lightened makes a dark body's lines visible.
func lightened(c scene.Colour) Colour {
	return tint(scene.Colour{70 + c[0]/10*7, 74 + c[1]/10*7, 80 + c[2]/10*7})
}

// edges returns those that look longer than some pixels, and no more than the body has room for.
func (b *sighted) edges(shortest float64) [][2]r3.Vec {
	edges := b.Mesh.Edges[:min(len(b.Mesh.Edges), int(min(6*b.pixels/shortest, lineBudget)))]
	tooShort := func(i int) bool { return geom.Length(r3.Sub(edges[i][0], edges[i][1]))*b.scale < shortest }
	return edges[:sort.Search(len(edges), tooShort)]
}

func countLines(seen []sighted, shortest float64) (count int) {
	for i := range seen {
		count += len(seen[i].edges(shortest))
	}
	return count
}

// Dot is a point of a cloud.
type Dot struct {
	Position r3.Vec
	Colour   scene.Colour
}

func (p pen) cloud(dots []Dot) {
	for i := 0; i < len(dots) && !p.plan; i++ {
		if at, visible := p.Project(dots[i].Position); visible {
			p.canvas.Fill(Rect{at.X - 1, at.Y - 1, 2, 2}, tint(dots[i].Colour).Fade(0.6))
		}
	}
}
