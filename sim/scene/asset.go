package scene

import (
	"maps"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// roundSides is how many sides a sphere or a cone has.
const roundSides = 24

// assets make the bodies that can be asked for by name. The plain shapes have Unreal's names and sizes.
var assets = map[string]func() Body{
	"Cube":            bare(Cube),
	"Cylinder":        bare(Cylinder),
	"Sphere":          bare(Sphere),
	"Cone":            bare(Cone),
	"Plane":           bare(plate),
	"1M_Cube_Chamfer": bare(chamferedCube),
	"Truss":           bare(sync.OnceValue(func() *Mesh { return truss(usualSizes["truss"].Vec()) })),
	"Gate":            bare(sync.OnceValue(func() *Mesh { return gate(usualSizes["gate"].Vec()) })),
	"Carton":          dressed(Cube, Colour{190, 150, 100}, materials["cardboard"]),
	"Person":          dressed(bystander, Colour{70, 120, 190}, outfit(0)),
	"Tree":            dressed(outlined(broadleaf, 6), Colour{80, 124, 60}, treeMaterials),
	"Drums":           dressed(outlined(kit, 1), Colour{170, 30, 30}, kitMaterials),
}

// Assets returns the names that [Asset] knows, in the order of the alphabet.
func Assets() []string { return slices.Sorted(maps.Keys(assets)) }

// Asset returns a body with no name at the origin, in its natural size.
func Asset(name string) (b Body, known bool) {
	if assets[name] == nil {
		return b, false
	}
	b = assets[name]()
	b.Place = Scaling(1)
	return b, true
}

func bare(mesh func() *Mesh) func() Body { return dressed(mesh, Colour{200, 200, 200}, nil) }

func dressed(mesh func() *Mesh, colour Colour, worn []Material) func() Body {
	return func() Body { return Body{Mesh: mesh(), Colour: colour, Materials: worn} }
}

var bystander = outlined(func() *Mesh { return figure(style{}, upright()) }, usualSizes["people"][2])

// outlined returns a sculptor's mesh at a scale, with edges for the wireframe.
func outlined(model func() *Mesh, scale float64) func() *Mesh {
	return sync.OnceValue(func() *Mesh {
		from := model()
		vertices := make([]r3.Vec, len(from.vertices))
		for i, v := range from.vertices {
			vertices[i] = r3.Scale(scale, v)
		}
		m, _ := NewFacedMesh(vertices, from.triangles, from.faces) // which were a mesh already
		m.closed = from.closed
		return m
	})
}

// Sphere returns the round mesh that fits in [Cube].
func Sphere() *Mesh { return sphere() }

var sphere = sync.OnceValue(func() *Mesh {
	var s sculptor
	s.ball(Scaling(0.5), roundSides, roundSides/2)
	m := s.mesh()
	for _, axis := range [...]r3.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		m.Edges = append(m.Edges, hoop(axial(r3.Vec{}, axis))...)
	}
	return m
})

// Cone returns the mesh that fits in [Cube], with its point at the top.
func Cone() *Mesh { return cone() }

var cone = sync.OnceValue(func() *Mesh {
	const tip = 1e-3 // a radius, so that each side has a normal of its own there
	var s sculptor
	s.solid(roundSides, loft(Scaling(1), slice{-0.5, 0, 0.5, 0.5}, slice{0.5, 0, tip, tip}))
	m := s.mesh()
	m.Edges = hoop(standing(r3.Vec{Z: -0.5}, geom.Identity()))
	for _, side := range m.Edges[:hoopSides] {
		m.Edges = append(m.Edges, [2]r3.Vec{side[0], {Z: 0.5}})
	}
	m.sortEdges()
	return m
})

const hoopSides = 12

// hoop returns the lines of a circle as wide as 1, about the Z of a transform.
func hoop(t Transform) (lines [][2]r3.Vec) {
	corner := func(i int) r3.Vec {
		return t.Point(yawed(2 * math.Pi * float64(i) / hoopSides).Apply(r3.Vec{X: 0.5}))
	}
	for i := range hoopSides {
		lines = append(lines, [2]r3.Vec{corner(i), corner(i + 1)})
	}
	return lines
}

// plate is a square metre, 1 cm thick.
var plate = sync.OnceValue(func() *Mesh {
	var b builder
	b.prism(block(r3.Vec{}, r3.Vec{X: 1, Y: 1, Z: 0.01}), 4)
	return b.mesh()
})

// chamferedCube is four level octagons. The first and the last shrink to squares.
var chamferedCube = sync.OnceValue(func() *Mesh {
	const face = 0.46 // half the width of what is left of a face
	var b builder
	for _, level := range [...]struct{ z, out float64 }{{-0.5, face}, {-face, 0.5}, {face, 0.5}, {0.5, face}} {
		out := level.out
		for _, corner := range [...][2]float64{
			{out, -face}, {out, face}, {face, out}, {-face, out},
			{-out, face}, {-out, -face}, {-face, -out}, {face, -out},
		} {
			b.vertices = append(b.vertices, r3.Vec{X: corner[0], Y: corner[1], Z: level.z})
		}
	}
	for here := range int32(24) {
		next := here/8*8 + (here+1)%8
		b.triangles = append(b.triangles, [3]int32{here, next, next + 8}, [3]int32{here, next + 8, here + 8})
	}
	b.triangles = append(b.triangles, [][3]int32{{0, 4, 2}, {0, 6, 4}, {24, 26, 28}, {24, 28, 30}}...)
	return b.mesh()
})
