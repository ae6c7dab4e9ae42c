package scene

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// builder gathers the triangles of a solid, and the lines that draw it.
type builder struct {
	vertices  []r3.Vec
	triangles [][3]int32
	lines     [][2]r3.Vec
}

// prism adds a closed prism with some sides along the Z of a transform, from -0.5 to 0.5, as wide as 1.
func (b *builder) prism(t Transform, sides int32) {
	const radius = 0.5
	first := int32(len(b.vertices))
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(sides))
		if sides == 4 { // exactly
			sin, cos = math.Copysign(1, sin), math.Copysign(1, cos)
		}
		b.vertices = append(b.vertices, t.Point(r3.Vec{X: radius * cos, Y: radius * sin, Z: -0.5}),
			t.Point(r3.Vec{X: radius * cos, Y: radius * sin, Z: 0.5}))
		here, next := first+2*i, first+2*((i+1)%sides)
		b.triangles = append(b.triangles, [3]int32{here, next, next + 1}, [3]int32{here, next + 1, here + 1})
		if i >= 2 {
			b.triangles = append(b.triangles, [3]int32{first, here, here - 2}, [3]int32{first + 1, here - 1, here + 1})
		}
	}
}

// bar adds a square tube, which is drawn as one line.
func (b *builder) bar(from, to r3.Vec, width float64) {
	along := r3.Sub(to, from)
	t := Placing(geom.Between(from, to, 0.5), geom.Facing(along), r3.Vec{X: geom.Length(along), Y: width, Z: width})
	b.prism(t, 4)
	b.lines = append(b.lines, [2]r3.Vec{from, to})
}

func (b *builder) mesh() *Mesh {
	m, _ := NewMesh(b.vertices, b.triangles) // sizes have been checked
	m.closed = true
	if b.lines != nil {
		m.Edges = b.lines
		m.sortEdges()
	}
	return m
}

// Cube returns the mesh of size 1 about the origin.
func Cube() *Mesh { return cube() }

var cube = sync.OnceValue(func() *Mesh {
	var b builder
	b.prism(Scaling(1), 4)
	m := b.mesh()
	m.cube = true
	return m
})

// Cylinder returns the upright mesh that fits in [Cube].
func Cylinder() *Mesh { return cylinder() }

var cylinder = sync.OnceValue(func() *Mesh {
	const sides = 24
	var b builder
	b.prism(Scaling(1), sides)
	for i := 0; i < 2*sides; i += 2 * sides / 4 {
		b.lines = append(b.lines, [2]r3.Vec{b.vertices[i], b.vertices[i+1]})
	}
	for i := range 2 * sides {
		if i%4 < 2 {
			b.lines = append(b.lines, [2]r3.Vec{b.vertices[i], b.vertices[(i+4)%(2*sides)]})
		}
	}
	m := b.mesh()
	m.roundOff()
	return m
})

// roundOff gives the upright sides of a mesh the normals of a cylinder about Z.
func (m *Mesh) roundOff() {
	m.faces = make([]Face, len(m.triangles))
	for i, t := range m.triangles {
		if m.normal(t).Z != 0 {
			continue
		}
		for k, vertex := range t {
			m.faces[i].Normals[k] = faceNormal(geom.Flat(m.vertices[vertex]))
		}
	}
}

// truss returns a box truss along X.
func truss(size r3.Vec) *Mesh {
	var b builder
	tube := min(size.Y, size.Z) / 6
	corner := func(x float64, i int) r3.Vec {
		return r3.Vec{
			X: x * size.X, Y: (size.Y - tube) / 2 * [...]float64{1, 1, -1, -1}[i%4],
			Z: (size.Z - tube) / 2 * [...]float64{1, -1, -1, 1}[i%4],
		}
	}
	for i := range 4 {
		b.bar(corner(-0.5, i), corner(0.5, i), tube)
	}
	bays := geom.Clamp(math.Round(size.X/max(size.Y, size.Z)/1.5), 1, 200)
	for i := range 4 {
		for bay := range int(bays) {
			b.bar(corner(float64(bay)/bays-0.5, i+bay%2), corner(float64(bay+1)/bays-0.5, i+1-bay%2), tube/2)
		}
	}
	return b.mesh()
}

// gate returns a frame, as thick as size.Y, round an opening that is flown through along Y.
func gate(size r3.Vec) *Mesh {
	post := r3.Vec{X: size.Y, Y: size.Y, Z: size.Z}
	bar := r3.Vec{X: size.X + 2*size.Y, Y: size.Y, Z: size.Y}
	var b builder
	for _, side := range [...]float64{-0.5, 0.5} {
		b.prism(Placing(r3.Vec{X: side * (size.X + size.Y)}, geom.Identity(), post), 4)
		b.prism(Placing(r3.Vec{Z: side * (size.Z + size.Y)}, geom.Identity(), bar), 4)
	}
	return b.mesh()
}

// person returns what is solid of a figure of height 1 that stands on the origin and faces +X.
var person = sync.OnceValue(func() *Mesh {
	var b builder
	for _, limb := range [...][2]r3.Vec{
		{{Y: 0.055, Z: 0.24}, {X: 0.09, Y: 0.08, Z: 0.48}}, {{Y: -0.055, Z: 0.24}, {X: 0.09, Y: 0.08, Z: 0.48}},
		{{Z: 0.665}, {X: 0.13, Y: 0.26, Z: 0.37}}, {{X: 0.01, Z: 0.935}, {X: 0.11, Y: 0.1, Z: 0.13}},
	} {
		b.prism(Placing(limb[0], geom.Identity(), limb[1]), 4)
	}
	return b.mesh()
})

// Focus returns the point that a camera would look at: the top of a person's chest, and the middle of anything else.
func (m *Mesh) Focus() r3.Vec {
	if m == person() {
		return r3.Vec{Z: 0.85}
	}
	return m.tree[0].Center()
}
