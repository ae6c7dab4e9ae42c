package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/scene"
)

var (
	gridColour   = RGB(0x4a5a70)
	boundsColour = RGB(0x6f86a6)
	labelColour  = RGB(0x8fa0b8)
	droneColour  = RGB(0xeef3fa)
	noseColour   = RGB(0xffb020)
	lensColour   = RGB(0x3cc8f0)
	markColour   = RGB(0xc792ff)
	flagColour   = RGB(0xff4d4d)
	beamColour   = RGB(0xffe9a8)
)

// AxisColours returns the colours of X, Y and Z.
func AxisColours() [3]Colour { return [3]Colour{RGB(0xff6b6b), RGB(0x5fd98a), RGB(0x62a8ff)} }

// Scene is everything that a view shows.
type Scene struct {
	Snapshot *sim.Snapshot
	Stage    r3.Box
	Open     bool           // only the floor of the stage is drawn
	Chosen   int            // the drone that is drawn in full, however many there are
	Flagged  []bool         // the drones to ring in red; it may be short
	Path     []r3.Vec       // that the chosen one is to fly
	Ghost    []r3.Vec       // where the best lap has just been, and last where it is
	Bodies   *scene.Instant // nil for none
	Cloud    []Dot
	Trail    *Trail
	Marks    []Mark
	Beams    []rig.Beam
	Forces   bool // the thrust and torque of each rotor, in place of the camera
	Bare     bool // there are no axes, marks, trail or path, as in a camera's picture
	Overlay  bool // it lies over a solid picture, which has the floor, the bodies and the beams
}

// Mark is a named point.
type Mark struct {
	Position r3.Vec
	Name     string
}

// Draw adds the scene to a canvas. A drone whose camera is the view's eye is left out.
func (s *Scene) Draw(canvas *Canvas, view View) {
	p := pen{canvas, &view}
	if !s.Overlay {
		p.grid(s.Stage)
		p.backdrop(s.Stage)
	}
	if !s.Open {
		p.walls(s.Stage, s.Overlay)
	}
	if !s.Bare {
		p.axes(s.Stage)
	}
	if s.Overlay {
		p.nextGate(s)
	} else {
		p.bodies(s)
		for _, beam := range s.Beams {
			p.beam(beam)
		}
	}
	p.cloud(s.Cloud)
	p.ghost(s.Ghost, s.Stage.Min.Z)
	if !s.Bare {
		p.aids(s)
	}
	p.fleet(s)
}

// aids draws the marks, and where the chosen drone has been and is to go.
func (p pen) aids(s *Scene) {
	for _, mark := range s.Marks {
		p.mark(mark, s.Stage.Min.Z)
	}
	p.trail(s.Trail, s.Snapshot.Time)
	for i := 1; i < len(s.Path); i++ {
		p.line(s.Path[i-1], s.Path[i], 1, lensColour.Fade(0.55))
	}
}

// gridStep returns a round spacing, 1, 2 or 5 times a power of ten, that gives at most 25 cells.
func gridStep(length float64) float64 {
	least := length / 25
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

func (p pen) grid(stage r3.Box) {
	low, high := stage.Min, stage.Max
	step := gridStep(max(high.X-low.X, high.Y-low.Y))
	line := func(index float64, a, b r3.Vec) {
		if math.Mod(index, 5) == 0 {
			p.line(a, b, 1, gridColour)
		} else if !p.plan {
			p.line(a, b, 1, gridColour.Fade(0.4))
		}
	}
	for i := math.Ceil(low.X / step); i*step <= high.X; i++ {
		line(i, r3.Vec{X: i * step, Y: low.Y, Z: low.Z}, r3.Vec{X: i * step, Y: high.Y, Z: low.Z})
	}
	for i := math.Ceil(low.Y / step); i*step <= high.Y; i++ {
		line(i, r3.Vec{X: low.X, Y: i * step, Z: low.Z}, r3.Vec{X: high.X, Y: i * step, Z: low.Z})
	}
}

// walls draws the bounds, and unless their edges are enough, rows of seats on the audience's side.
func (p pen) walls(stage r3.Box, edgesOnly bool) {
	low, high, up := stage.Min, stage.Max, r3.Vec{Z: stage.Size().Z}
	floor := [...]r3.Vec{
		low,
		{X: high.X, Y: low.Y, Z: low.Z},
		{X: high.X, Y: high.Y, Z: low.Z},
		{X: low.X, Y: high.Y, Z: low.Z},
	}
	p.loop(1.5, boundsColour, floor[:]...)
	p.line(floor[0], floor[1], 2.5, labelColour)
	if p.plan {
		return
	}
	for i, corner := range floor {
		p.line(corner, r3.Add(corner, up), 1, boundsColour.Fade(0.55))
		p.line(r3.Add(corner, up), r3.Add(floor[(i+1)%4], up), 1, boundsColour.Fade(0.55))
	}
	if edgesOnly {
		return
	}
	if stage.Contains(p.eye) {
		p.wallGrid(floor, up)
	}
	if p.elevation() { // the seats would lie on the floor's line
		return
	}
	const seats = 14
	out := r3.Vec{Y: -stage.Size().X / 28}
	for row := 2.0; row <= 4; row++ {
		from, to := geom.Along(floor[0], out, row), geom.Along(floor[1], out, row)
		for seat := 0.0; seat < seats; seat++ {
			if math.Abs(seat+0.5-seats/2) > 2 {
				left := geom.Between(from, to, (seat+0.2)/seats)
				right := geom.Between(from, to, (seat+0.8)/seats)
				p.line(left, right, 2, gridColour.Fade(0.8))
			}
		}
	}
	p.label(geom.Along(geom.Between(floor[0], floor[1], 0.5), out, 3), 0, "AUDIENCE", labelColour)
}

// wallGrid gives an eye inside the stage something to see when it does not look at the floor.
func (p pen) wallGrid(floor [4]r3.Vec, up r3.Vec) {
	const cells = 4
	colour := gridColour.Fade(0.6)
	for i, from := range floor {
		to := floor[(i+1)%4]
		for share := 1.0 / cells; share < 1; share += 1.0 / cells {
			foot := geom.Between(from, to, share)
			p.line(foot, r3.Add(foot, up), 1, colour)
			p.line(geom.Along(from, up, share), geom.Along(to, up, share), 1, colour)
		}
	}
}

func (p pen) axes(stage r3.Box) {
	length := min(stage.Size().X, stage.Size().Y) / 8
	for i, tip := range [...]r3.Vec{{X: length}, {Y: length}, {Z: length}} {
		if endOn := p.flat && math.Abs(p.attitude.Undo(tip).X) > length/2; endOn {
			continue
		}
		p.arrow(r3.Vec{}, tip, 1.5, AxisColours()[i].Fade(0.85))
		p.label(r3.Scale(1.2, tip), 0, "XYZ"[i:i+1], AxisColours()[i])
	}
}

func (p pen) mark(m Mark, floor float64) {
	p.line(m.Position, r3.Vec{X: m.Position.X, Y: m.Position.Y, Z: floor}, 1, markColour.Fade(0.25))
	if at, visible := p.Project(m.Position); visible {
		p.canvas.Polygon([]Point{at.Add(0, -4), at.Add(4, 0), at.Add(0, 4), at.Add(-4, 0)}, markColour)
		p.label(m.Position, -13, m.Name, markColour)
	}
}

func (p pen) ghost(tail []r3.Vec, floor float64) {
	for i := 1; i < len(tail); i++ {
		p.line(tail[i-1], tail[i], 2.5, markColour.Fade(float64(i)/float64(len(tail))))
	}
	if len(tail) > 0 {
		p.mark(Mark{tail[len(tail)-1], "Best lap"}, floor)
	}
}

// beam draws a head, and the two edges of its light that the eye sees.
func (p pen) beam(b rig.Beam) {
	along, toEye := r3.Sub(b.To, b.From), r3.Sub(p.eye, b.To)
	if p.plan {
		toEye = r3.Vec{Z: 1}
	}
	if side := r3.Cross(along, toEye); geom.Length(side) > 1e-9 {
		side = r3.Scale(b.Width/2/geom.Length(side), side)
		p.line(b.From, r3.Add(b.To, side), 1, beamColour.Fade(0.35))
		p.line(b.From, r3.Sub(b.To, side), 1, beamColour.Fade(0.35))
	}
	if at, visible := p.Project(b.From); visible {
		p.canvas.Fill(Rect{at.X - 3, at.Y - 3, 6, 6}, beamColour)
	}
}

// Trail is where a drone has been lately. The zero value is empty.
type Trail struct {
	points []trailPoint
	jumps  int
}

type trailPoint struct {
	position r3.Vec
	time     float64
}

const trailLife = 6.0 // s

// Add notes a drone at a time, in seconds. A jump starts the trail anew.
func (t *Trail) Add(d *sim.DroneState, seconds float64) {
	const spacing = 1.0 / 30 // s
	if count := len(t.points); d.Jumps != t.jumps || count > 0 && seconds < t.points[count-1].time {
		t.points, t.jumps = t.points[:0], d.Jumps
	}
	for len(t.points) > 0 && seconds-t.points[0].time > trailLife {
		t.points = t.points[1:]
	}
	point, count := trailPoint{d.Position, seconds}, len(t.points)
	if count >= 2 && t.points[count-1].time-t.points[count-2].time < spacing {
		t.points[count-1] = point // the tip follows the drone
	} else {
		t.points = append(t.points, point)
	}
}

func (p pen) trail(t *Trail, now float64) {
	for i := 1; t != nil && i < len(t.points); i++ {
		youth := geom.Clamp(1-(now-t.points[i].time)/trailLife, 0, 1)
		p.line(t.points[i-1].position, t.points[i].position, 2, noseColour.Fade(0.75*youth))
	}
}
