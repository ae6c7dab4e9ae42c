package scene

import (
	"hash/maphash"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// joiner makes meshes from triangles over one list of vertices. Each mesh gets only the vertices that it
// uses, and those that coincide become one.
type joiner struct {
	vertices []r3.Vec
	first    []int32 // for each vertex, the first that is at the same point
	places   []int32 // for each vertex, its place in the mesh that is being made
	used     []int32 // the vertices of that mesh
	last     bool    // no mesh follows, and this one may take over the memory of the vertices
}

// unused is the place of every vertex between one mesh and the next.
const unused = 0

func newJoiner(vertices []r3.Vec) *joiner {
	// A map would take several times the memory of the vertices. This table holds only their numbers, from 1.
	table := make([]int32, 2*len(vertices))
	first := make([]int32, len(vertices))
	seed := maphash.MakeSeed()
	for i, v := range vertices {
		// Adding 0 makes -0 the same as 0.
		bits := [3]uint64{math.Float64bits(v.X + 0), math.Float64bits(v.Y + 0), math.Float64bits(v.Z + 0)}
		slot := int(maphash.Comparable(seed, bits) % uint64(len(table)))
		for table[slot] != 0 && vertices[table[slot]-1] != v {
			slot = (slot + 1) % len(table)
		}
		if table[slot] == 0 {
			table[slot] = int32(i + 1)
		}
		first[i] = table[slot] - 1
	}
	clear(table)
	return &joiner{vertices: vertices, first: first, places: table[:len(vertices)], used: table[len(vertices):][:0]}
}

// mesh returns nil if no triangle has an area. It takes over the memory of the triangles and of their faces,
// which may be nil. A quick mesh is built in less time and memory, and is a little slower to search.
func (j *joiner) mesh(triangles [][3]int32, faces []Face, quick bool) *Mesh {
	triangles, faces = j.withArea(triangles, faces)
	if len(triangles) == 0 {
		return nil
	}
	j.used = j.used[:0]
	for i := range triangles {
		for k, vertex := range triangles[i] {
			vertex = j.first[vertex]
			triangles[i][k] = vertex
			if j.places[vertex] == unused {
				j.places[vertex] = unused + 1
				j.used = append(j.used, vertex)
			}
		}
	}
	slices.Sort(j.used) // they keep their order
	for i, vertex := range j.used {
		j.places[vertex] = int32(i)
	}
	for i, t := range triangles {
		triangles[i] = [3]int32{j.places[t[0]], j.places[t[1]], j.places[t[2]]}
	}
	m := &Mesh{triangles: triangles, faces: faces}
	if j.last && len(j.used) > len(j.vertices)/2 {
		m.vertices = j.vertices[:len(j.used)] // each moves towards the start, over one that has been read
	} else {
		m.vertices = make([]r3.Vec, len(j.used))
	}
	for i, vertex := range j.used {
		m.vertices[i] = j.vertices[vertex]
		j.places[vertex] = unused
	}
	if quick {
		m.buildQuickTree()
	} else {
		m.buildTree()
	}
	m.findEdges()
	return m
}

// withArea drops the triangles that have none, and their faces.
func (j *joiner) withArea(triangles [][3]int32, faces []Face) ([][3]int32, []Face) {
	whole := Mesh{vertices: j.vertices}
	keptTriangles, keptFaces := triangles[:0], faces[:0]
	for i, t := range triangles {
		if r3.Norm2(whole.normal(t)) == 0 {
			continue
		}
		keptTriangles = append(keptTriangles, t)
		if faces != nil {
			keptFaces = append(keptFaces, faces[i].simplified(whole.normal(t)))
		}
	}
	return keptTriangles, keptFaces
}
