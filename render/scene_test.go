package render

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/scene"
)

func vec(x, y, z float64) r3.Vec { return r3.Vec{X: x, Y: y, Z: z} }

// Places from which the tests look upstage. The stage is 20 m each way, and the drone is 4 m above its middle.
var (
	inTheHouse  = vec(3, -28, 9)
	onTheStage  = vec(1, -8, 7)
	byTheDrone  = vec(0.1, -0.8, 4.4)
	droneCentre = vec(0, 0, 4)
)

// sight is a scene as it is drawn from an eye that looks upstage with a field of view of 90°.
type sight struct {
	*Canvas
	eye r3.Vec
}

func look(s *Scene, eye r3.Vec) sight {
	c := newCanvas(1)
	s.Draw(c, Through(sim.Shot{Position: eye, Attitude: geom.FromEuler(0, 0, math.Pi/2), FOV: math.Pi / 2}, s.Stage, screen))
	return sight{c, eye}
}

// place returns where a point must appear. It shares no code with View.
func (s sight) place(p r3.Vec) Point {
	p = r3.Sub(p, s.eye)
	return Point{640 + 640*p.X/p.Y, 360 - 640*p.Z/p.Y}
}

// painted reports whether a visible triangle of a colour covers a point, or all but covers it.
func painted(c *Canvas, at Point, colour Colour) bool {
	b := c.Batches[0]
	for indices := range slices.Chunk(b.Indices, 3) {
		corners := [3]Vertex{b.Vertices[indices[0]], b.Vertices[indices[1]], b.Vertices[indices[2]]}
		sameHue := corners[0].Fade(0) == colour.Fade(0)
		opacity := max(corners[0].A, corners[1].A, corners[2].A)
		if sameHue && opacity > 0.05 && (covers(corners, at.Add(0.1, 0.2)) || covers(corners, at.Add(-0.2, -0.1))) {
			return true
		}
	}
	return false
}

func covers(corners [3]Vertex, at Point) bool {
	var sides [3]float64
	for i, from := range corners {
		to := corners[(i+1)%3]
		sides[i] = float64(to.X-from.X)*(at.Y-float64(from.Y)) - float64(to.Y-from.Y)*(at.X-float64(from.X))
	}
	return slices.Min(sides[:]) > 0 || slices.Max(sides[:]) < 0
}

// part is something that a scene draws, and points of the world that it must cover and must leave clear.
type part struct {
	name    string
	add     func(*Scene) // nil if it is always there
	eye     r3.Vec
	colour  Colour
	on, off []r3.Vec
}

func stageParts() []part {
	return []part{
		{
			name: "grid", eye: inTheHouse, colour: gridColour,
			on:  []r3.Vec{vec(5, -7.5, 0), vec(-7, -8.5, 0), vec(2.5, -5, 0), vec(-3.5, -9, 0), vec(6.5, 9, 0)},
			off: []r3.Vec{vec(2.5, -8.5, 0), vec(11, -7.5, 0)},
		},
		{
			name: "walls", eye: inTheHouse, colour: boundsColour,
			on: []r3.Vec{
				vec(-10, 0, 0), vec(10, 0, 0), vec(0, 10, 0), vec(0, -10, 0),
				vec(-10, -10, 9), vec(10, -10, 9), vec(-10, 10, 9), vec(10, 10, 9),
				vec(-10, 0, 20), vec(10, 0, 20), vec(0, 10, 20),
			},
			off: []r3.Vec{vec(0, 10, 9), vec(10, 10, 21)},
		},
		{
			name: "front edge", eye: inTheHouse, colour: labelColour,
			on:  []r3.Vec{vec(4, -10, 0)},
			off: []r3.Vec{vec(4, 10, 0)},
		},
		{
			name: "seats", eye: vec(3, -28, 6), colour: gridColour,
			on:  []r3.Vec{vec(-5, -10-20.0/14, 0), vec(5, -10-20.0/7, 0)},
			off: []r3.Vec{vec(0.7, -10-20.0/14, 0)},
		},
		{
			name: "the word AUDIENCE", eye: vec(3, -28, 6), colour: labelColour,
			on:  []r3.Vec{vec(0.5, -10-3*20.0/28, 0)},
			off: []r3.Vec{vec(2, -10-3*20.0/28, 0)},
		},
		{
			name: "grid of the walls", eye: onTheStage, colour: gridColour,
			on:  []r3.Vec{vec(5, 10, 7), vec(2, 10, 10), vec(-10, 7, 10)},
			off: []r3.Vec{vec(2, 10, 7)},
		},
		{
			name: "X axis", eye: inTheHouse, colour: AxisColours()[0],
			on:  []r3.Vec{vec(1, 0, 0), vec(3, 0, 0)},
			off: []r3.Vec{vec(-1, 0, 0)},
		},
		{
			name: "Y axis", eye: inTheHouse, colour: AxisColours()[1],
			on:  []r3.Vec{vec(0, 1, 0)},
			off: []r3.Vec{vec(0, -1, 0)},
		},
		{
			name: "Z axis", eye: inTheHouse, colour: AxisColours()[2],
			on:  []r3.Vec{vec(0, 0, 1), vec(0, 0, 3)},
			off: []r3.Vec{vec(0, 0, 4)},
		},
	}
}

func addedParts() []part {
	red := scene.Colour{255, 0, 0}
	return []part{
		{
			name: "body", eye: inTheHouse, colour: lightened(red),
			add: func(s *Scene) {
				place := scene.Placing(vec(-5, 0, 5), geom.Identity(), vec(4, 2, 6))
				box := scene.Body{Mesh: scene.Cube(), Place: place, Colour: red}
				s.Bodies = scene.New([]scene.Body{box}).At(0, 0, nil)
			},
			on:  []r3.Vec{vec(-7, -1, 5), vec(-3, 1, 5), vec(-5, -1, 8), vec(-5, -1, 2)},
			off: []r3.Vec{vec(-5, -1, 5)},
		},
		{
			name: "next gate", eye: inTheHouse, colour: AxisColours()[1],
			add: func(s *Scene) {
				gate := func(x float64) scene.Body {
					place := scene.Placing(vec(x, 0, 9), geom.Identity(), vec(2, 2, 2))
					return scene.Body{Mesh: scene.Cube(), Place: place, Gate: vec(2, 2, 2)}
				}
				s.Snapshot.Scene = scene.New([]scene.Body{gate(-5), gate(5)})
				s.Snapshot.Drones[0].Lap.Next = 1
				s.Bodies = s.Snapshot.Scene.At(0, 0, nil)
			},
			on:  []r3.Vec{vec(5, -1, 10)},
			off: []r3.Vec{vec(-5, -1, 10)},
		},
		{
			name: "cloud", eye: inTheHouse, colour: tint(red),
			add: func(s *Scene) { s.Cloud = []Dot{{vec(4, 0, 7), red}, {vec(6, 0, 7), red}} },
			on:  []r3.Vec{vec(4, 0, 7), vec(6, 0, 7)},
			off: []r3.Vec{vec(5, 0, 7)},
		},
		{
			name: "beam", eye: vec(0, -28, 9), colour: beamColour,
			add: func(s *Scene) { s.Beams = []rig.Beam{{From: vec(0, 0, 16), To: vec(0, 0, 6), Width: 4}} },
			on:  []r3.Vec{vec(0, 0, 16.08), vec(-1, 0, 11), vec(1, 0, 11)},
			off: []r3.Vec{vec(0, 0, 11), vec(2.4, 0, 4)},
		},
		{
			name: "mark", eye: inTheHouse, colour: markColour,
			add: func(s *Scene) { s.Marks = []Mark{{vec(6, 0, 5), "H"}} },
			on:  []r3.Vec{vec(6.1, 0, 5), vec(6, 0, 2), vec(6, 0, 5.57)}, // its diamond, its stem and its name
			off: []r3.Vec{vec(7, 0, 5)},
		},
		{
			name: "ghost", eye: inTheHouse, colour: markColour,
			add: func(s *Scene) { s.Ghost = []r3.Vec{vec(-8, 0, 6), vec(-4, 0, 6), vec(-2, 0, 8)} },
			on:  []r3.Vec{vec(-6, 0, 6), vec(-3, 0, 7), vec(-2, 0, 2)},
			off: []r3.Vec{vec(-8, 0, 2)},
		},
		{
			name: "path", eye: inTheHouse, colour: lensColour,
			add: func(s *Scene) { s.Path = []r3.Vec{vec(-8, 0, 12), vec(0, 4, 12), vec(6, 4, 16)} },
			on:  []r3.Vec{vec(-4, 2, 12), vec(3, 4, 14)},
			off: []r3.Vec{vec(-1, 2, 14)},
		},
		{
			name: "trail", eye: inTheHouse, colour: noseColour,
			add: func(s *Scene) {
				s.Trail = new(Trail)
				for second, p := range []r3.Vec{vec(-9, 0, 12), vec(-8, 0, 9), vec(-4, 0, 9), vec(-2, 2, 7)} {
					s.Trail.Add(&sim.DroneState{Motion: sim.Motion{Position: p}}, float64(second))
				}
				s.Snapshot.Time = 1 + trailLife // the first piece has faded
			},
			on:  []r3.Vec{vec(-6, 0, 9), vec(-3, 1, 8)},
			off: []r3.Vec{vec(-8.5, 0, 10.5)},
		},
	}
}

func droneParts(d *sim.DroneState) []part {
	var arms, discs, thrusts []r3.Vec
	for _, r := range d.Rotors {
		hub := r3.Add(d.Position, d.Attitude.Apply(r.Position))
		hub.Z += 0.2 * d.Shape.Disc
		arms = append(arms, geom.Between(d.Position, hub, 0.4))
		discs = append(discs, r3.Add(hub, vec(d.Shape.Disc, 0, 0)))
		thrusts = append(thrusts, r3.Add(hub, vec(0, 0, 0.2*d.Shape.Size)))
	}
	size := d.Shape.Size
	sin, cos := math.Sincos(d.Camera.FOV / 2)
	topOfPicture := geom.Along(d.Camera.Position, vec(0.5*sin, cos, sin/sim.Aspect), 3.6*size)
	green := sim.Colour{0, 255, 0}
	addFleet := func(s *Scene) {
		for i := range 9 {
			other := *d
			other.Position = vec(float64(2*i-8), 0, 10)
			other.Colour = green
			s.Snapshot.Drones = append(s.Snapshot.Drones, other)
		}
	}
	ring := 1.8 * leastArm * 28 / 640 // m, at the drone's distance from the house
	return []part{
		{
			name: "arms", eye: byTheDrone, colour: droneColour,
			on:  arms,
			off: []r3.Vec{vec(0, 0, 4+2*size)},
		},
		{
			name: "propellers", eye: byTheDrone, colour: tint(d.Colour),
			on:  discs,
			off: []r3.Vec{vec(3*size, 0, 4)},
		},
		{
			name: "nose", eye: byTheDrone, colour: noseColour,
			on:  []r3.Vec{vec(0, 1.55*size, 4)},
			off: []r3.Vec{vec(0, -size, 4)},
		},
		{
			name: "frustum", eye: byTheDrone, colour: lensColour,
			on:  []r3.Vec{topOfPicture},
			off: []r3.Vec{vec(0, -size, 4)},
		},
		{
			name: "plumb line and foot", eye: inTheHouse, colour: droneColour,
			on:  []r3.Vec{vec(0, 0, 2), vec(0.6*leastArm*28/640, 0, 0)},
			off: []r3.Vec{vec(0, 0, 6)},
		},
		{
			name: "forces", eye: byTheDrone, colour: lensColour, add: func(s *Scene) { s.Forces = true },
			on:  thrusts,
			off: []r3.Vec{topOfPicture},
		},
		{
			name: "flag", eye: inTheHouse, colour: flagColour,
			add: func(s *Scene) { s.Flagged = []bool{true} },
			on:  []r3.Vec{vec(ring, 0, 4), vec(0, 0, 4+ring)},
			off: []r3.Vec{droneCentre},
		},
		{
			name: "fleet", eye: inTheHouse, colour: tint(green), add: addFleet,
			on:  []r3.Vec{vec(-8, 0, 10), vec(8, 0, 10)},
			off: []r3.Vec{vec(1, 0, 10)},
		},
	}
}

// vehicleParts are those of a vehicle that is large enough to be drawn at its real size.
func vehicleParts() []part {
	green := sim.Colour{0, 255, 0}
	add := func(s *Scene) {
		d := &s.Snapshot.Drones[0]
		d.Attitude = geom.Identity()
		d.Colour = green
		d.Shape = &sim.Shape{Size: 3, Disc: 1, Wires: [][2]r3.Vec{{vec(-2, 0, 1), vec(2, 0, 1)}}}
		d.Rotors = []sim.Rotor{
			{Position: vec(-2, 0, 0), Axis: vec(0, 0, 1), Booster: true, Speed: 0.5},
			{Position: vec(2, 0, 0), Axis: vec(0, 0, 1)},
		}
	}
	return []part{
		{
			name: "wire", eye: onTheStage, colour: tint(green), add: add,
			on:  []r3.Vec{vec(-1, 0, 5), vec(1, 0, 5)},
			off: []r3.Vec{vec(-2.5, 0, 5)},
		},
		{
			name: "flame", eye: onTheStage, colour: noseColour, add: add,
			on:  []r3.Vec{vec(-2.25, 0, 3.45), vec(-1.75, 0, 3.45)},
			off: []r3.Vec{vec(2.25, 0, 3.45)},
		},
		{
			name: "blade", eye: onTheStage, colour: droneColour, add: add,
			on:  []r3.Vec{vec(2.7, 0, 4.2)},
			off: []r3.Vec{vec(3.2, 0, 4.2)},
		},
	}
}

func TestEachPartIsDrawnWhereTheProjectionSays(t *testing.T) {
	drone := &homeScene(t).Snapshot.Drones[0]
	for _, p := range slices.Concat(stageParts(), addedParts(), droneParts(drone), vehicleParts()) {
		t.Run(p.name, func(t *testing.T) {
			s := homeScene(t)
			if p.add != nil {
				p.add(s)
			}
			seen := look(s, p.eye)
			for _, point := range p.on {
				if !painted(seen.Canvas, seen.place(point), p.colour) {
					t.Errorf("it is missing at %v", point)
				}
			}
			for _, point := range p.off {
				if painted(seen.Canvas, seen.place(point), p.colour) {
					t.Errorf("it strays to %v", point)
				}
			}
		})
	}
}

func hasColour(c *Canvas, colour Colour) bool {
	return slices.ContainsFunc(c.Batches[0].Vertices, func(v Vertex) bool { return v.Fade(0) == colour.Fade(0) })
}

func TestAnOpenStageHasAFloorAndNoWalls(t *testing.T) {
	s := homeScene(t)
	s.Open = true
	if seen := look(s, inTheHouse); hasColour(seen.Canvas, boundsColour) || !hasColour(seen.Canvas, gridColour) {
		t.Fatal("it has walls, or no floor")
	}
}

func TestADroneIsLeftOutOfItsOwnCamerasView(t *testing.T) {
	s := homeScene(t)
	if seen := look(s, s.Snapshot.Drones[0].Camera.Position); hasColour(seen.Canvas, lensColour) {
		t.Fatal("its frustum is in the picture")
	}
}

func TestThePlanShowsTheDroneOverItsPlaceOnTheFloor(t *testing.T) {
	s := homeScene(t)
	s.Snapshot.Drones[0].Position = vec(4, -6, 9)
	c := newCanvas(1)
	s.Draw(c, Plan(s.Stage, Rect{W: 220, H: 220})) // 10 pixels to a metre
	if !painted(c, Point{150, 170}, droneColour) || painted(c, Point{110, 110}, droneColour) {
		t.Fatal("it is not 4 m right of the middle and 6 m downstage")
	}
}
