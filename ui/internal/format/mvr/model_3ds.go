package mvr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
)

// The chunks of a 3DS file that lead to its meshes.
const (
	mainChunk, editorChunk, objectChunk, meshChunk = 0x4D4D, 0x3D3D, 0x4000, 0x4100
	vertexChunk, faceChunk                         = 0x4110, 0x4120
)

// studio gathers all the meshes of a file into one.
type studio struct {
	vertices  []r3.Vec
	triangles [][3]int32
	first     int32 // vertex of the present mesh

	materials []scene.Material
	numbers   map[string]uint16 // in materials, by name
	groups    []faceGroup

	counting bool  // the first pass only finds the size
	size     int64 // vertices and triangles
}

// parse3DS reads a model in millimetres.
func parse3DS(content []byte, b *budget, l *looks) ([]piece, error) {
	if !bytes.HasPrefix(content, []byte("MM")) {
		return nil, errors.New("is neither glTF nor 3DS")
	}
	count := studio{counting: true}
	count.read(content, 0)
	if err := b.addModel(count.size); err != nil {
		return nil, err
	}
	var s studio
	s.read(content, 0)
	mesh, err := scene.NewFacedMesh(s.vertices, s.triangles, s.faces(l))
	if err != nil {
		return nil, err
	}
	return []piece{{mesh, s.materials, scene.Scaling(0.001)}}, nil
}

// chunks yields the ID and the body of each, and as much as there is of the last.
func chunks(b []byte) iter.Seq2[uint16, []byte] {
	const header = 6
	return func(yield func(uint16, []byte) bool) {
		for rest := b; len(rest) >= header; {
			size := int(min(max(binary.LittleEndian.Uint32(rest[2:]), header), uint32(len(rest))))
			if !yield(binary.LittleEndian.Uint16(rest), rest[header:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func (s *studio) read(b []byte, depth int) {
	const deepest = 4
	if depth > deepest {
		return
	}
	for id, body := range chunks(b) {
		switch id {
		case materialChunk:
			s.readMaterial(body)
		case mainChunk, editorChunk, meshChunk:
			s.read(body, depth+1)
		case objectChunk:
			_, afterName, _ := bytes.Cut(body, []byte{0})
			s.first = int32(len(s.vertices))
			s.read(afterName, depth+1)
		case vertexChunk:
			for v := range s.records(body, 12) {
				s.vertices = append(s.vertices, vector(v))
			}
		case faceChunk:
			first := len(s.triangles)
			for f := range s.records(body, 8) {
				corner := func(i int) int32 { return s.first + int32(binary.LittleEndian.Uint16(f[2*i:])) }
				s.triangles = append(s.triangles, [3]int32{corner(0), corner(1), corner(2)})
			}
			if count := len(s.triangles) - first; count > 0 {
				s.readGroups(body[2+8*count:], first)
			}
		}
	}
}

// records gives as many of the records after a 16-bit count as are whole. The first pass only counts them.
func (s *studio) records(b []byte, size int) iter.Seq[[]byte] {
	var whole []byte
	if len(b) >= 2 {
		count := min(int(binary.LittleEndian.Uint16(b)), (len(b)-2)/size)
		s.size += int64(count)
		if !s.counting {
			whole = b[2:][:count*size]
		}
	}
	return slices.Chunk(whole, size)
}

// vector reads three numbers of 32 bits.
func vector(b []byte) r3.Vec {
	at := func(i int) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))) }
	return r3.Vec{X: at(0), Y: at(1), Z: at(2)}
}
