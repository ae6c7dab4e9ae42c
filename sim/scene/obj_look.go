package scene

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/setting"
)

// objLook gathers how the triangles of an OBJ file look. No fault in that refuses the file. The zero value is ready.
type objLook struct {
	normals [][3]float32
	points  [][2]float32 // on a texture, from its bottom left corner
	faces   []Face       // one for each triangle, up to the last that is not plain
	dropped bool         // the file is too large to keep them
	broken  int          // the first line with a corner or a point that cannot be used; 0 for none

	libraries []string
	material  string         // of the faces that follow
	uses      []use          // what a face's material counts, from 1
	numbers   map[use]uint16 // of those
	corners   []objCorner    // of the face that is being read
}

// use is a material on faces that have places on a texture, or on those that have none.
type use struct {
	name   string
	mapped bool
}

// objCorner holds indices from 0, or -1 for none.
type objCorner struct{ point, normal int }

// libraryName finds each name in a list that has spaces between names, and also within them.
var libraryName = regexp.MustCompile(`(?i)([^\s"].*?\.mtl)(?:["\s]|$)`)

func (l *objLook) addLibraries(list string) {
	names := libraryName.FindAllStringSubmatch(list, maxLibraries+1)
	if names == nil && list != "" {
		names = [][]string{{list, list}} // which will be refused with a notice
	}
	for _, match := range names {
		if len(l.libraries) <= maxLibraries && !slices.Contains(l.libraries, match[1]) {
			l.libraries = append(l.libraries, match[1])
		}
	}
}

// addNormal takes what is no number as no direction, since exporters write "nan" for a face with no area.
func (l *objLook) addNormal(fields []string) {
	var normal [3]float32
	if !l.hasRoom(len(l.normals) / 3) {
		return
	}
	if len(fields) < len(normal) || !parseSingles(normal[:], fields) {
		normal = [3]float32{}
	}
	l.normals = append(withRoom(l.normals, 1, 3*MaxFaces+3), normal)
}

func (l *objLook) addPoint(fields []string, line int) {
	var point [2]float32
	if !l.hasRoom(len(l.points) / 3) {
		return
	}
	if !parseSingles(point[:], fields) {
		l.fault(line)
	}
	l.points = append(withRoom(l.points, 1, 3*MaxFaces+3), point)
}

// parseSingles reads as many numbers as there are, and as there is room for.
func parseSingles(into []float32, fields []string) bool {
	for i := range min(len(into), len(fields)) {
		value, err := setting.ParseNumber(fields[i])
		if err != nil {
			return false
		}
		into[i] = float32(value)
	}
	return true
}

func (l *objLook) fault(line int) {
	if l.broken == 0 {
		l.broken = line
	}
}

// hasRoom drops the whole look once the file is known to have more triangles than may keep it.
func (l *objLook) hasRoom(triangles int) bool {
	if triangles > MaxFaces {
		*l = objLook{dropped: true}
	}
	return !l.dropped
}

// addFace gives a look to the last triangles of the file so far. They were cut from a face at some of its corners.
func (l *objLook) addFace(fields []string, cuts [][3]int, triangles, line int) {
	plain := l.material == "" && len(l.normals) == 0
	if plain && l.faces == nil || !l.hasRoom(triangles) {
		return
	}
	smooth, mapped := l.readCorners(fields, line)
	if !smooth && l.material == "" {
		return
	}
	material := l.number(use{l.material, mapped})
	l.faces = withRoom(l.faces, triangles-len(l.faces), MaxFaces)[:triangles]
	for i, cut := range cuts {
		face := &l.faces[triangles-len(cuts)+i]
		face.Material = material
		var normals [3]r3.Vec
		for k, at := range cut {
			if mapped {
				face.UV[k] = l.points[l.corners[at].point]
			}
			if smooth {
				n := l.normals[l.corners[at].normal]
				normals[k] = r3.Vec{X: float64(n[0]), Y: float64(n[1]), Z: float64(n[2])}
			}
		}
		face.SetNormals(normals)
	}
}

// readCorners reports whether every corner has a normal, and whether every one has a place on a texture.
func (l *objLook) readCorners(fields []string, line int) (smooth, mapped bool) {
	index := func(digits string, count int) int {
		if digits == "" || count == 0 {
			return -1
		}
		number, err := strconv.Atoi(digits)
		if number < 0 {
			number += count + 1
		}
		if err != nil || number < 1 || number > count {
			l.fault(line)
			return -1
		}
		return number - 1
	}
	smooth, mapped = true, true
	l.corners = l.corners[:0]
	for _, field := range fields {
		_, rest, _ := strings.Cut(field, "/")
		point, normal, _ := strings.Cut(rest, "/")
		corner := objCorner{index(point, len(l.points)), index(normal, len(l.normals))}
		smooth = smooth && corner.normal >= 0
		mapped = mapped && corner.point >= 0
		l.corners = append(l.corners, corner)
	}
	return smooth, mapped
}

// number returns that of a use, or 0 for no material and past the limit.
func (l *objLook) number(u use) uint16 {
	number, known := l.numbers[u]
	if known || u.name == "" || len(l.uses) == maxMaterials {
		return number
	}
	if l.numbers == nil {
		l.numbers = map[use]uint16{}
	}
	l.uses = append(l.uses, u)
	l.numbers[u] = uint16(len(l.uses))
	return l.numbers[u]
}

// finish returns a face for each triangle, or nil if all are plain. It takes a map for each material.
func (l *objLook) finish(triangles int, maps []mtlMap) []Face {
	anyLook := maps != nil || slices.ContainsFunc(l.faces, func(f Face) bool { return f.Smooth() })
	if !anyLook {
		return nil
	}
	faces := make([]Face, triangles) // and none of the room that was left for more
	copy(faces, l.faces)
	for i := 0; i < len(faces) && maps != nil; i++ {
		face := &faces[i]
		m := &maps[face.Material]
		for k, point := range face.UV {
			face.SetUV(k, float64(point[0])*m.scale[0]+m.offset[0], 1-(float64(point[1])*m.scale[1]+m.offset[1]))
		}
	}
	return faces
}
