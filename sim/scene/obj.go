package scene

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// The limits of an OBJ file.
const (
	objLimit     = 256 << 20 // bytes
	maxStatement = 1 << 20   // bytes in a line, with those that continue it
	maxVertices  = 12_000_000
	maxTriangles = 12_000_000
)

// Model is an OBJ file as it was read.
type Model struct {
	Bodies  []Body
	Notices []string // a sentence for each material or texture that cannot be used
	Sources []string // the other paths that it depends on, whether or not a file is there
}

// LoadOBJ returns the bodies of [ReadOBJ].
func LoadOBJ(path string) ([]Body, error) {
	model, err := ReadOBJ(path, &TextureBudget{})
	return model.Bodies, err
}

// ReadOBJ reads a Wavefront file as it is, in metres with Z up, with its materials. Each of its objects becomes
// a body. Those past the most that a scene may have become part of the last body, whose name says so.
func ReadOBJ(path string, budget *TextureBudget) (Model, error) {
	file, err := files.Open(path, objLimit)
	if err != nil {
		return Model{}, err
	}
	defer file.Close()
	return parseOBJ(path, file, budget)
}

// objReader gathers the triangles of a file, over vertices that all of its objects share.
type objReader struct {
	vertices  []r3.Vec
	triangles [][3]int32
	pieces    []piece
	merged    int    // how many objects have been added to the last piece
	name      string // of the object that is being read
	begun     bool   // that object has a face
	corners   []int32
	cutter    faceCutter
	look      objLook
}

// piece is the triangles of one body.
type piece struct {
	name       string
	first, end int
}

func parseOBJ(path string, file io.Reader, budget *TextureBudget) (Model, error) {
	r := objReader{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	if line, err := r.read(file); err != nil {
		return Model{}, &files.Error{Path: path, Line: line, Problem: err.Error()}
	}
	library := newMaterialReader(path, budget)
	materials, maps := library.read(&r.look)
	faces := r.look.finish(len(r.triangles), maps)
	r.look = objLook{}
	r.collectGarbage()
	bodies := r.bodies(faces, materials)
	r.collectGarbage()
	if len(bodies) == 0 {
		return Model{}, &files.Error{Path: path, Problem: "has no faces; export it as a Wavefront OBJ mesh"}
	}
	return Model{Bodies: bodies, Notices: library.report(), Sources: library.tried}, nil
}

// collectGarbage lets the next stage of a large file use the memory of the last. Go would wait until the
// heap had doubled.
func (r *objReader) collectGarbage() {
	if len(r.triangles) > manyTriangles {
		runtime.GC()
	}
}

// read takes one line at a time, so the text is never in memory. It returns the line of its error.
func (r *objReader) read(file io.Reader) (number int, err error) {
	tooLong := fmt.Errorf("the line is longer than the limit of %d MB", maxStatement>>20)
	lines := files.Lines(file, maxStatement)
	var fields []string // of a statement, which a backslash continues on the next line
	length := 0
	for lines.Scan() {
		number++
		line := lines.Text()
		if strings.ContainsRune(line, 0) {
			return number, errors.New("this is not text; export it as a Wavefront OBJ mesh")
		}
		line, _, _ = strings.Cut(line, "#")
		if length += len(line); length > maxStatement {
			return number, tooLong
		}
		var continued bool
		if fields, continued = appendFields(fields, line); continued {
			continue
		}
		if err := r.statement(fields, lines.Bytes(), number); err != nil {
			return number, err
		}
		fields = fields[:0]
		length = 0
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return number + 1, tooLong
	case len(fields) > 0 && lines.Err() == nil:
		return number, errors.New("ends in the middle of a line that is continued")
	}
	return 0, lines.Err()
}

// naming are the statements that end in a name or a path. A backslash at their end is part of that.
var naming = []string{"o", "g", "usemtl", "mtllib"}

// appendFields adds the words of a line to a statement, and reports whether the next line continues it.
func appendFields(fields []string, line string) (all []string, continued bool) {
	all = slices.AppendSeq(fields, strings.FieldsSeq(line))
	if len(all) == len(fields) {
		return all, false
	}
	last, continued := strings.CutSuffix(all[len(all)-1], `\`)
	if !continued || slices.Contains(naming, strings.ToLower(all[0])) {
		return all, false
	}
	all = all[:len(all)-1]
	if last != "" {
		all = append(all, last)
	}
	return all, true
}

// statement takes the words of one, and its last line as that is written.
func (r *objReader) statement(fields []string, text []byte, line int) error {
	if len(fields) == 0 {
		return nil
	}
	keyword := strings.TrimPrefix(fields[0], "\ufeff") // files that were joined keep their byte-order marks
	switch strings.ToLower(keyword) {
	case "v":
		return r.vertex(fields[1:])
	case "f":
		return r.face(fields[1:], line)
	case "vn":
		r.look.addNormal(fields[1:])
	case "vt":
		r.look.addPoint(fields[1:], line)
	case "usemtl":
		_, r.look.material = cutWord(string(text)) // with any #, which is common in such a name
	case "mtllib":
		_, names := cutWord(string(text))
		r.look.addLibraries(names)
	case "o":
		// The format states no encoding, and many exporters write an old Windows code page.
		r.name = cmp.Or(strings.ToValidUTF8(strings.Join(fields[1:], " "), "\ufffd"), r.name)
		r.begun = false
	}
	return nil
}

func (r *objReader) vertex(fields []string) (err error) {
	var v geom.XYZ
	if len(fields) < len(v) {
		return errors.New("a vertex needs x, y and z")
	}
	if len(r.vertices) == maxVertices {
		return fmt.Errorf("the file has more than the limit of %d vertices", maxVertices)
	}
	for i := 0; i < len(v) && err == nil; i++ {
		v[i], err = setting.ParseNumber(fields[i])
	}
	r.vertices = append(withRoom(r.vertices, 1, maxVertices), v.Vec())
	return cmp.Or(err, setting.Range{Min: -1e8, Max: 1e8}.Check("vertex", v[:]...))
}

func (r *objReader) face(fields []string, line int) (err error) {
	r.corners = r.corners[:0]
	for _, field := range fields {
		digits, _, _ := strings.Cut(field, "/")
		number, err := strconv.Atoi(digits)
		if number < 0 {
			number += len(r.vertices) + 1
		}
		if err != nil || number < 1 || number > len(r.vertices) {
			return fmt.Errorf("%.20q is not one of the %d vertices so far", digits, len(r.vertices))
		}
		r.corners = append(r.corners, int32(number-1))
	}
	if len(r.corners) < 3 {
		return nil // a line or a point
	}
	if len(r.triangles)+len(r.corners)-2 > maxTriangles {
		return fmt.Errorf("the file has more than the limit of %d triangles", maxTriangles)
	}
	r.begin()
	r.triangles = withRoom(r.triangles, len(r.corners)-2, maxTriangles)
	r.triangles, err = r.cutter.appendTriangles(r.triangles, r.vertices, r.corners)
	r.pieces[len(r.pieces)-1].end = len(r.triangles)
	r.look.addFace(fields, r.cutter.cuts, len(r.triangles), line)
	return err
}

// withRoom returns a list that can take more items, up to the most. The small steps by which append grows a
// long list would leave four times its size behind.
func withRoom[T any](list []T, more, most int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return append(make([]T, 0, min(most, 3*len(list)+more)), list...)
}

// begin gives an object its piece, at its first face.
func (r *objReader) begin() {
	switch {
	case r.begun:
	case len(r.pieces) == maxBodies:
		r.merged++
	default:
		r.pieces = append(r.pieces, piece{name: r.name, first: len(r.triangles)})
	}
	r.begun = true
}

// bodies takes a face for each triangle, or none.
func (r *objReader) bodies(faces []Face, materials []Material) []Body {
	if r.merged > 0 {
		r.pieces[len(r.pieces)-1].name += fmt.Sprintf(" and %d more", r.merged)
	}
	bodies := make([]Body, 0, len(r.pieces))
	joiner := newJoiner(r.vertices)
	for i, p := range r.pieces {
		joiner.last = i == len(r.pieces)-1
		var own []Face
		if faces != nil {
			own = faces[p.first:p.end]
		}
		mesh := joiner.mesh(r.triangles[p.first:p.end], own, len(r.triangles) > manyTriangles)
		if mesh != nil { // else no face of it has an area
			bodies = append(bodies, Body{
				Name: p.name, Mesh: mesh, Place: Scaling(1), Colour: Colour{150, 160, 175}, Materials: materials,
			})
		}
	}
	return bodies
}

// objMarks replaces what starts a comment or continues a line.
var objMarks = strings.NewReplacer("#", "_", `\`, "_", "\x00", "_")

// WriteOBJ writes the bodies as they are at time 0, in metres with Z up.
func (s *Scene) WriteOBJ(to io.Writer) error {
	out, first := bufio.NewWriter(to), int32(1)
	fmt.Fprintln(out, "# drone-sim scene: metres, Z up")
	for i := range s.Bodies {
		vertices, indices := s.Bodies[i].Buffers(0)
		fmt.Fprintln(out, "o", strings.Join(strings.Fields(objMarks.Replace(s.Bodies[i].Name)), " "))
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
