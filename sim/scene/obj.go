package scene

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const objLimit = 256 << 20 // bytes

// LoadOBJ reads a Wavefront file as it is, in metres with Z up. Each of its objects becomes a body.
func LoadOBJ(path string) ([]Body, error) {
	text, err := files.ReadText(path, objLimit)
	if err != nil {
		return nil, err
	}
	return parseOBJ(text)
}

// objReader gathers one object at a time, from vertices that all share.
type objReader struct {
	all    []r3.Vec
	name   string
	piece  builder
	known  map[int]int32 // each vertex's place in the piece
	bodies []Body
}

func parseOBJ(text files.Text) ([]Body, error) {
	r := objReader{name: strings.TrimSuffix(filepath.Base(text.Path), filepath.Ext(text.Path)), known: map[int]int32{}}
	number := 0
	var fields []string // of a statement, which a backslash continues on the next line
	for line := range strings.SplitSeq(text.Content, "\n") {
		line, _, _ = strings.Cut(line, "#")
		line, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		number++
		fields = slices.AppendSeq(fields, strings.FieldsSeq(line))
		if continued || len(fields) == 0 {
			continue
		}
		if err := r.statement(fields[0], fields[1:]); err != nil {
			return nil, text.Errorf(number, "%v", err)
		}
		fields = fields[:0]
	}
	if len(fields) > 0 {
		return nil, text.Errorf(number, "ends in the middle of a line that is continued")
	}
	r.finish()
	if len(r.bodies) == 0 {
		return nil, text.Errorf(0, "has no faces; export it as a Wavefront OBJ mesh")
	}
	return r.bodies, nil
}

func (r *objReader) statement(keyword string, fields []string) error {
	switch strings.ToLower(keyword) {
	case "v":
		return r.vertex(fields)
	case "f":
		return r.face(fields)
	case "o":
		r.finish()
		r.name = cmp.Or(strings.Join(fields, " "), r.name)
	}
	return nil
}

func (r *objReader) vertex(fields []string) (err error) {
	var v geom.XYZ
	if len(fields) < len(v) {
		return errors.New("a vertex needs x, y and z")
	}
	for i := 0; i < len(v) && err == nil; i++ {
		v[i], err = setting.ParseNumber(fields[i])
	}
	r.all = append(r.all, v.Vec())
	return cmp.Or(err, setting.Range{Min: -1e8, Max: 1e8}.Check("vertex", v[:]...))
}

// face makes a fan of triangles.
func (r *objReader) face(fields []string) error {
	var first, last int32
	for i, field := range fields {
		digits, _, _ := strings.Cut(field, "/")
		number, err := strconv.Atoi(digits)
		if number < 0 {
			number += len(r.all) + 1
		}
		if err != nil || number < 1 || number > len(r.all) {
			return fmt.Errorf("%.20q is not one of the %d vertices so far", digits, len(r.all))
		}
		corner, known := r.known[number]
		if !known {
			corner = int32(len(r.piece.vertices))
			r.known[number] = int32(len(r.piece.vertices))
			r.piece.vertices = append(r.piece.vertices, r.all[number-1])
		}
		if i == 0 {
			first = corner
		} else if i > 1 {
			r.piece.triangles = append(r.piece.triangles, [3]int32{first, last, corner})
		}
		last = corner
	}
	return nil
}

func (r *objReader) finish() {
	if mesh, err := NewMesh(r.piece.vertices, r.piece.triangles); err == nil { // else it has only lines or points
		r.bodies = append(r.bodies, Body{Name: r.name, Mesh: mesh, Place: Scaling(1), Colour: Colour{150, 160, 175}})
	}
	r.piece, r.known = builder{}, map[int]int32{}
}

// WriteOBJ writes the bodies as they are at time 0, in metres with Z up.
func (s *Scene) WriteOBJ(to io.Writer) error {
	out, first := bufio.NewWriter(to), int32(1)
	fmt.Fprintln(out, "# drone-sim scene: metres, Z up")
	for i := range s.Bodies {
		vertices, indices := s.Bodies[i].Buffers(0)
		fmt.Fprintln(out, "o", strings.Join(strings.Fields(strings.ReplaceAll(s.Bodies[i].Name, "#", "_")), " "))
		for _, v := range vertices {
			fmt.Fprintf(out, "v %.5f %.5f %.5f\n", v.X, v.Y, v.Z)
		}
		for t := range slices.Chunk(indices, 3) {
			fmt.Fprintln(out, "f", first+t[0], first+t[1], first+t[2])
		}
		first += int32(len(vertices))
	}
	return out.Flush()
}
