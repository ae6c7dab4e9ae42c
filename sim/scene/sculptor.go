package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// sculptor gathers the triangles of rounded solids, each with its normals and its material.
type sculptor struct {
	material uint16 // of what is added next

	vertices  []r3.Vec
	triangles [][3]int32
	faces     []Face
}

// ring is an ellipse round a solid. From across to deep is anticlockwise, seen from the next ring.
// With no radii it is a point, which closes the solid.
type ring struct {
	middle       r3.Vec
	across, deep r3.Vec // radii
}

// solid is [sculptor.skin] with a flat lid on each end that is not a point.
func (s *sculptor) solid(sides int, rings []ring) {
	first := int32(len(s.vertices))
	s.skin(sides, rings)
	last := int32(len(s.vertices) - sides)
	for i := int32(2); i < int32(sides); i++ {
		if !rings[0].isPoint() {
			s.triangle(first, first+i, first+i-1)
		}
		if !rings[len(rings)-1].isPoint() {
			s.triangle(last, last+i-1, last+i)
		}
	}
}

func (r *ring) isPoint() bool { return r.across == r3.Vec{} }

// skin stretches a smooth surface with some sides over some rings. An open end must lie inside another solid, or
// meet another skin, since a triangle is not drawn from behind.
func (s *sculptor) skin(sides int, rings []ring) {
	first := len(s.triangles)
	start := int32(len(s.vertices))
	for _, r := range rings {
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(sides))
			s.vertices = append(s.vertices, geom.Along(geom.Along(r.middle, r.across, cos), r.deep, sin))
		}
	}
	corner := func(ring, side int) int32 {
		if rings[ring].isPoint() {
			side = 0
		}
		return start + int32(ring*sides+side%sides)
	}
	for r := range len(rings) - 1 {
		for i := range sides {
			s.triangle(corner(r, i), corner(r, i+1), corner(r+1, i+1))
			s.triangle(corner(r, i), corner(r+1, i+1), corner(r+1, i))
		}
	}
	s.smooth(first, start)
}

func (s *sculptor) triangle(a, b, c int32) {
	if a != b && b != c && c != a {
		s.triangles = append(s.triangles, [3]int32{a, b, c})
		s.faces = append(s.faces, Face{Material: s.material})
	}
}

// smooth gives the corners of the triangles from one on the mean normal there. They use the vertices from one on.
func (s *sculptor) smooth(firstTriangle int, firstVertex int32) {
	whole := Mesh{vertices: s.vertices}
	normals := make([]r3.Vec, len(s.vertices)-int(firstVertex))
	for _, t := range s.triangles[firstTriangle:] {
		normal := whole.normal(t)
		for k, vertex := range t {
			// Weighing by the angle at the corner makes no difference between the ways to cut a square.
			at := s.vertices[vertex]
			cosine := r3.Cos(r3.Sub(s.vertices[t[(k+1)%3]], at), r3.Sub(s.vertices[t[(k+2)%3]], at))
			weight := math.Acos(geom.Clamp(cosine, -1, 1)) / geom.Length(normal)
			normals[vertex-firstVertex] = geom.Along(normals[vertex-firstVertex], normal, weight)
		}
	}
	for i := firstTriangle; i < len(s.triangles); i++ {
		for k, vertex := range s.triangles[i] {
			s.faces[i].Normals[k] = faceNormal(normals[vertex-firstVertex])
		}
	}
}

// faceNormal returns a direction as a [Face] keeps it.
func faceNormal(direction r3.Vec) [3]float32 {
	n := r3.Unit(direction)
	return [3]float32{float32(n.X), float32(n.Y), float32(n.Z)}
}

// profile is the outline of a turned solid, as radii and heights. It runs out along the bottom, and up the side.
type profile [][2]float64

// lathe turns a profile about the Z of a transform.
func (s *sculptor) lathe(t Transform, sides int, outline profile) {
	rings := make([]ring, len(outline))
	for i, p := range outline {
		rings[i] = ring{t.Point(r3.Vec{Z: p[1]}), r3.Scale(p[0], t.X), r3.Scale(p[0], t.Y)}
	}
	s.skin(sides, rings)
}

// ball adds the sphere of radius 1, as a transform stretches it.
func (s *sculptor) ball(t Transform, sides, bands int) {
	outline := profile{{0, -1}}
	for i := 1; i < bands; i++ {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(bands))
		outline = append(outline, [2]float64{sin, -cos})
	}
	s.lathe(t, sides, append(outline, [2]float64{0, 1}))
}

// knot is a point on the middle line of a tube, and the radius there.
type knot struct {
	at     r3.Vec
	radius float64
}

// tube returns the rings of a limb or a pipe through some knots, of which no two are at one point.
func tube(knots ...knot) []ring {
	rings := make([]ring, len(knots))
	across := geom.Facing(r3.Sub(knots[1].at, knots[0].at)).Apply(r3.Vec{Y: 1})
	for i, k := range knots {
		var along r3.Vec
		if i > 0 {
			along = r3.Unit(r3.Sub(k.at, knots[i-1].at))
		}
		if i+1 < len(knots) {
			along = r3.Add(along, r3.Unit(r3.Sub(knots[i+1].at, k.at)))
		}
		along = r3.Unit(along)
		across = r3.Unit(geom.Along(across, along, -r3.Dot(across, along))) // so that it does not twist
		rings[i] = ring{k.at, r3.Scale(k.radius, across), r3.Scale(k.radius, r3.Cross(along, across))}
	}
	return rings
}

// slice is a level cut through a solid: its height, how far along X its middle lies, and its radii along X and Y.
type slice struct{ z, x, deep, wide float64 }

func (c slice) in(t Transform) ring {
	return ring{t.Point(r3.Vec{X: c.x, Z: c.z}), r3.Scale(c.deep, t.X), r3.Scale(c.wide, t.Y)}
}

// loft returns the rings of some slices, from the lowest up.
func loft(t Transform, slices ...slice) []ring {
	rings := make([]ring, len(slices))
	for i, c := range slices {
		rings[i] = c.in(t)
	}
	return rings
}

// dye gives a material to the triangles from one on whose middles pass a test.
func (s *sculptor) dye(first int, material uint16, where func(middle r3.Vec) bool) {
	for i := first; i < len(s.triangles); i++ {
		t := s.triangles[i]
		if where(r3.Triangle{s.vertices[t[0]], s.vertices[t[1]], s.vertices[t[2]]}.Centroid()) {
			s.faces[i].Material = material
		}
	}
}

// box adds the unit cube, as a transform places it.
func (s *sculptor) box(t Transform) {
	vertices, indices := (&Body{Mesh: Cube(), Place: t}).Buffers(0)
	start := int32(len(s.vertices))
	s.vertices = append(s.vertices, vertices...)
	for i := 0; i < len(indices); i += 3 {
		s.triangle(start+indices[i], start+indices[i+1], start+indices[i+2])
	}
}

// mesh returns one that is only seen by sensors, and so has no edges to draw.
func (s *sculptor) mesh() *Mesh {
	m, _ := NewFacedMesh(s.vertices, s.triangles, s.faces) // they are made by code, and tested
	m.closed = true
	m.Edges = nil
	return m
}
