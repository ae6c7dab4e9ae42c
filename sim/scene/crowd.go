package scene

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// tempo is the beats a second to which crowds and drummers move.
const tempo = 2

// cheer is what someone in a crowd does with the arms.
type cheer struct {
	raised  [2]bool
	filming bool // a phone is held up in the right hand
}

// cheers are as common as they are in this list.
var cheers = [...]cheer{
	{}, {}, {}, {}, {}, {},
	{raised: [2]bool{left: true}}, {raised: [2]bool{right: true}},
	{raised: [2]bool{true, true}}, {raised: [2]bool{true, true}},
	{raised: [2]bool{right: true}, filming: true},
}

// cheerPhases is how many poses an arm passes through as it swings one way.
const cheerPhases = 6

// cheering holds the meshes of every cheer. They are few and small.
var cheering = sync.OnceValue(func() (meshes [len(cheers)][cheerPhases]*Mesh) {
	for i, c := range cheers {
		for phase := range cheerPhases {
			if i > 0 && c == cheers[i-1] {
				meshes[i][phase] = meshes[i-1][phase]
			} else {
				meshes[i][phase] = c.mesh(float64(phase) / (cheerPhases - 1))
			}
		}
	}
	return meshes
})

// atEase is the mesh of someone in a crowd who does nothing.
var atEase = sync.OnceValue(func() *Mesh { return cheer{}.mesh(0) })

var shirts = []Colour{
	{30, 30, 34}, {40, 42, 50}, {210, 208, 204}, {130, 134, 140},
	{150, 44, 44}, {48, 78, 130}, {60, 92, 70}, {196, 150, 70},
}

// crowd fills its size with rows of people who face its +Y. They stand closest at the front.
func (w *workshop) crowd(o *Object, frame Transform) {
	size := o.size()
	columns, rows := o.count(0), o.count(1)
	number := 0
	for cell := range columns * rows {
		if w.random.Float64() >= o.Chance {
			continue
		}
		row := cell / columns
		across := (float64(cell%columns) + 0.4*float64(row%2) + 0.6*w.random.Float64()) / float64(columns)
		back := (float64(row) + 0.2 + 0.6*w.random.Float64()) / float64(rows)
		at := r3.Vec{X: (across - 0.5) * size.X, Y: (0.5 - back*(0.7+0.3*back)) * size.Y}
		facing := math.Pi/2 + 0.6*(across-0.5) + 0.5*(w.random.Float64()-0.5)
		height := size.Z * (0.9 + 0.17*w.random.Float64())
		girth := height * (0.95 + 0.2*w.random.Float64())
		number++
		w.spectator(o, number, frame.After(Placing(at, yawed(facing), r3.Vec{X: girth, Y: girth, Z: height})))
	}
}

// spectator adds someone who bobs and sways, nearly in time with the rest.
func (w *workshop) spectator(o *Object, number int, rest Transform) {
	b := w.add(o, fmt.Sprint(" ", number), atEase(), rest)
	b.Materials = outfit(w.random.IntN(1 << 20))
	if shirt := w.random.IntN(len(shirts) + 2); shirt < len(shirts) {
		b.Colour = shirts[shirt]
	}
	late := 0.3 * w.random.Float64()        // beats
	swayed := w.random.Float64()            // turns
	bob := 0.005 + 0.015*w.random.Float64() // heights
	b.Motion = func(seconds float64) Transform {
		beats := tempo*seconds - late
		// The feet stay where they are.
		place := rest
		place.Z = geom.Along(r3.Scale(1+bob*wave(beats), rest.Z), rest.Y, 0.025*wave(beats/4+swayed))
		return place
	}
	b.Place = b.Motion(0)
	cheer := w.random.IntN(len(cheers))
	b.Pose = func(seconds float64) *Mesh {
		swing := 0.5 + 0.5*wave((tempo*seconds-late)/2)
		return cheering()[cheer][int(math.Round(swing*(cheerPhases-1)))]
	}
}

// mesh returns a [figure] with few triangles, whose arms have swung forward by a share.
func (c cheer) mesh(swing float64) *Mesh {
	s := sculptor{material: skinPart}
	whole := Scaling(1)
	s.skin(7, loft(whole, slice{z: 0.8}, slice{0.895, 0.006, 0.05, 0.042}, slice{0.955, 0.004, 0.06, 0.051},
		slice{0.99, 0, 0.039, 0.034}, slice{z: 1}))
	s.dye(0, hairPart, func(middle r3.Vec) bool { return middle.Z > 0.955 || middle.Z > 0.895 && middle.X < 0.015 })
	s.material = shirtPart
	s.solid(6, loft(whole, slice{0.5, 0, 0.066, 0.098}, slice{0.795, 0, 0.07, 0.1}, slice{z: 0.875}))
	for _, h := range hands {
		at := func(x, y, z, radius float64) knot { return knot{r3.Vec{X: x, Y: y * h.sign(), Z: z}, radius} }
		s.material = trousersPart
		s.solid(4, tube(at(0, 0.044, 0.53, 0.06), at(0.005, 0.065, 0, 0.034)))

		shoulder := at(0, 0.072, 0.79, 0.036)
		elbow := at(-0.01, 0.135, 0.64, 0.03)
		fingers := at(0.07+0.02*swing, 0.115, 0.47+0.02*swing, 0.02)
		if c.raised[h] {
			elbow = at(0.04+0.02*swing, 0.18, 0.94, 0.029)
			fingers = at(0.03+0.1*swing, 0.14, 1.15-0.02*swing, 0.02)
		}
		if c.filming && h == right {
			elbow = at(0.1, 0.13, 0.89, 0.029)
			fingers = at(0.18, 0.07+0.01*swing, 1.05, 0.02)
			s.material = phonePart
			s.box(block(r3.Add(fingers.at, r3.Vec{X: -0.01, Z: 0.022}), r3.Vec{X: 0.006, Y: 0.07, Z: 0.036}))
		}
		arm := tube(shoulder, elbow, fingers)
		if c.raised[h] { // it is seen against the stage, and so has a hand
			wrist := knot{geom.Between(elbow.at, fingers.at, 0.68), 0.016}
			palm := knot{geom.Between(elbow.at, fingers.at, 0.88), 0.028}
			arm = tube(shoulder, elbow, wrist, palm, knot{at: fingers.at})
		}
		s.material = skinPart
		first := len(s.faces)
		s.solid(4, arm)
		for i := range 2 * 4 { // the sleeve
			s.faces[first+i].Material = shirtPart
		}
	}
	return s.mesh()
}
