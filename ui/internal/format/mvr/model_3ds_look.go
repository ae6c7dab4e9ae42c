package mvr

import (
	"bytes"
	"encoding/binary"

	"drone-sim/sim/scene"
)

// The chunks of a 3DS file that lead to its colours.
const (
	materialChunk, nameChunk, diffuseChunk = 0xAFFF, 0xA000, 0xA020
	floatColourChunk, byteColourChunk      = 0x0010, 0x0011
	groupChunk                             = 0x4130 // the faces that have a material
)

// faceGroup is the triangles of one mesh that have a material.
type faceGroup struct {
	material   string
	first, end int    // the triangles of that mesh
	members    []byte // a count, and numbers of 16 bits within the mesh
}

func (s *studio) readMaterial(b []byte) {
	var name []byte
	var colour *scene.Colour
	for id, body := range chunks(b) {
		switch id {
		case nameChunk:
			name, _, _ = bytes.Cut(body, []byte{0})
		case diffuseChunk:
			colour = readColour(body)
		}
	}
	if colour == nil || len(s.materials) > maxMaterials {
		return
	}
	if s.materials == nil {
		s.materials = []scene.Material{scene.PlainMaterial()}
		s.numbers = map[string]uint16{}
	}
	s.numbers[string(name)] = uint16(len(s.materials))
	s.materials = append(s.materials, scene.Material{Colour: *colour, Gloss: scene.PlainMaterial().Gloss})
}

// readColour returns nil if there is none.
func readColour(b []byte) *scene.Colour {
	for id, body := range chunks(b) {
		if id == byteColourChunk && len(body) >= 3 {
			return new(scene.Colour(body))
		}
		if id == floatColourChunk && len(body) >= 12 {
			v := vector(body)
			return new(scene.Finish{Colour: [3]float64{v.X, v.Y, v.Z}}.Material().Colour)
		}
	}
	return nil
}

// readGroups takes the chunks that follow the faces of a mesh, whose triangles are the last from the first on.
func (s *studio) readGroups(b []byte, first int) {
	for id, body := range chunks(b) {
		name, members, _ := bytes.Cut(body, []byte{0})
		if id == groupChunk && len(members) > 2 && len(s.groups) < scene.MaxFaces {
			s.groups = append(s.groups, faceGroup{string(name), first, len(s.triangles), members})
		}
	}
}

// faces returns nil for a model that has no colours, or no room for them.
func (s *studio) faces(l *looks) []scene.Face {
	if s.materials == nil || s.groups == nil || !l.admit(int64(len(s.triangles))) {
		return nil
	}
	faces := make([]scene.Face, len(s.triangles))
	for _, group := range s.groups {
		material := s.numbers[group.material]
		for member := range s.records(group.members, 2) {
			if i := group.first + int(binary.LittleEndian.Uint16(member)); i < group.end {
				faces[i].Material = material
			}
		}
	}
	return faces
}
