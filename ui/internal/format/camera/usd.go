package camera

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"drone-sim/sim/geom"
)

// unitsInAMetre makes the stage one of centimetres. USD gives a lens in tenths of the stage's unit, which are then
// the millimetres that some programs take them for on any stage.
const unitsInAMetre = 100

// usdWriter writes the lines of a USDA file.
type usdWriter struct {
	out    *bufio.Writer // which keeps its first error
	depth  int           // of brackets
	film   *Film
	shapes map[*Shape]string // the path of each
}

// WriteUSDA writes the film as a USD stage in text, with Z up. Its time codes are frames.
func (f *Film) WriteUSDA(to io.Writer) error {
	if err := f.check(); err != nil {
		return err
	}
	w := &usdWriter{out: bufio.NewWriter(to), film: f, shapes: map[*Shape]string{}}
	w.header()
	w.begin("Xform", "World", f.Title)
	w.camera()
	w.sharedShapes()
	advance := f.progress()
	for _, group := range f.Groups {
		w.begin("Xform", group.Name, "")
		names := identifiers{}
		for i := range group.Objects {
			w.object(names.claim(group.Objects[i].Name, group.Name), &group.Objects[i])
			if err := cmp.Or(w.out.Flush(), advance()); err != nil {
				return err
			}
		}
		w.close("}")
	}
	w.close("}")
	return w.out.Flush()
}

func (w *usdWriter) indent() {
	for range w.depth {
		_ = w.out.WriteByte('\t')
	}
}

func (w *usdWriter) line(format string, args ...any) {
	w.indent()
	fmt.Fprintf(w.out, format+"\n", args...)
}

func (w *usdWriter) open(format string, args ...any) {
	w.line(format, args...)
	w.depth++
}

func (w *usdWriter) close(bracket string) {
	w.depth--
	w.line("%s", bracket)
}

// begin opens a prim. People see it by a name, unless that is empty.
func (w *usdWriter) begin(kind, identifier, name string) {
	if name == "" {
		w.open("def %s %s {", kind, quoted(identifier))
	} else {
		w.open("def %s %s (displayName = %s) {", kind, quoted(identifier), quoted(name))
	}
}

func (w *usdWriter) header() {
	w.line("#usda 1.0")
	w.open("(")
	w.line(`defaultPrim = "World"`)
	w.line("doc = %s", quoted("Written by "+generator))
	w.line(`upAxis = "Z"`)
	w.line("metersPerUnit = %v", 1.0/unitsInAMetre)
	w.line("framesPerSecond = %v", w.film.Rate)
	w.line("timeCodesPerSecond = %v", w.film.Rate)
	w.line("startTimeCode = %d", w.film.First)
	w.line("endTimeCode = %d", w.film.Last)
	w.close(")")
}

// camera gives no distance of focus, which would turn on depth of field in Blender.
func (w *usdWriter) camera() {
	f := w.film
	position, rotation, zoom := f.cameraCurves()
	w.begin("Camera", "Camera", f.Title+" camera")
	w.line("float2 clippingRange = (%v, %v)", nearest*unitsInAMetre, farthest*unitsInAMetre)
	w.line("float horizontalAperture = %v", geom.FullFrame)
	w.line("float verticalAperture = %v", float32(geom.FullFrame/f.Aspect))
	w.attribute("float focalLength", zoom, appendFocalLength)
	w.attribute("double3 xformOp:translate", position, appendPoint)
	w.attribute("quatf xformOp:orient", rotation, appendQuaternion)
	w.line(`uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient"]`)
	if len(f.Shots) > 0 {
		w.open("custom string shot.timeSamples = {")
		for _, shot := range f.Shots {
			w.line("%d: %s,", shot.Frame, quoted(shot.Name))
		}
		w.close("}")
	}
	w.close("}")
}

// sharedShapes writes each shape once, under a class, which is not drawn.
func (w *usdWriter) sharedShapes() {
	w.open(`class "Shapes" {`)
	for _, group := range w.film.Groups {
		for _, o := range group.Objects {
			if o.Shape != nil && w.shapes[o.Shape] == "" {
				identifier := fmt.Sprint("Shape_", len(w.shapes)+1)
				w.shapes[o.Shape] = "/World/Shapes/" + identifier
				w.shape(identifier, o.Shape)
			}
		}
	}
	w.close("}")
}

func (w *usdWriter) shape(identifier string, s *Shape) {
	var points, corners []string
	least := pointValue(s.Vertices[0])
	most := least
	for _, vertex := range s.Vertices {
		point := pointValue(vertex)
		points = append(points, string(appendPoint(nil, point)))
		for i := range point {
			least[i] = min(least[i], point[i])
			most[i] = max(most[i], point[i])
		}
	}
	for _, corner := range s.Corners {
		corners = append(corners, strconv.Itoa(int(corner)))
	}
	w.begin("Mesh", identifier, "")
	w.line("uniform bool doubleSided = 1")
	w.line(`uniform token subdivisionScheme = "none"`)
	w.line("float3[] extent = [%s, %s]", appendPoint(nil, least), appendPoint(nil, most))
	w.line("int[] faceVertexCounts = [%s]", strings.Join(slices.Repeat([]string{"3"}, len(corners)/3), ", "))
	w.line("int[] faceVertexIndices = [%s]", strings.Join(corners, ", "))
	w.line("point3f[] points = [%s]", strings.Join(points, ", "))
	w.close("}")
}

func (w *usdWriter) object(identifier string, o *Object) {
	order := `"xformOp:translate", "xformOp:orient"`
	if o.Shape == nil {
		w.begin("Xform", identifier, o.Name)
	} else {
		const mesh = "def Mesh %s (displayName = %s; prepend references = <%s>) {"
		w.open(mesh, quoted(identifier), quoted(o.Name), w.shapes[o.Shape])
		light := linear(o.Colour)
		w.line("color3f[] primvars:displayColor = [%s]", appendTuple(nil, 5, light[:]...))
		w.line("float3 xformOp:scale = %s", appendTuple(nil, 9, o.Scale.X, o.Scale.Y, o.Scale.Z))
		order += `, "xformOp:scale"`
	}
	position, rotation := w.film.objectCurves(o)
	w.attribute("double3 xformOp:translate", position, appendPoint)
	w.attribute("quatf xformOp:orient", rotation, appendQuaternion)
	w.line("uniform token[] xformOpOrder = [%s]", order)
	w.close("}")
}

// attribute writes a curve. Its first value is also the one for a program that asks at no time.
func (w *usdWriter) attribute(declaration string, c curve, appendValue func([]byte, value) []byte) {
	w.line("%s = %s", declaration, appendValue(nil, c[0].value))
	if len(c) == 1 {
		return
	}
	w.open("%s.timeSamples = {", declaration)
	var sample []byte
	for _, k := range c {
		sample = append(appendNumber(sample[:0], k.frame, 2), ": "...)
		sample = append(appendValue(sample, k.value), ",\n"...)
		w.indent()
		_, _ = w.out.Write(sample)
	}
	w.close("}")
}

func appendNumber(text []byte, number float64, decimals int) []byte {
	return strconv.AppendFloat(text, geom.Round(number, decimals), 'f', -1, 64)
}

func appendTuple(text []byte, decimals int, numbers ...float64) []byte {
	text = append(text, '(')
	for i, number := range numbers {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = appendNumber(text, number, decimals)
	}
	return append(text, ')')
}

func appendPoint(text []byte, p value) []byte {
	return appendTuple(text, 4, p[0]*unitsInAMetre, p[1]*unitsInAMetre, p[2]*unitsInAMetre)
}

// appendQuaternion puts w first, as USD does.
func appendQuaternion(text []byte, q value) []byte {
	return appendTuple(text, 7, q[3], q[0], q[1], q[2])
}

func appendFocalLength(text []byte, fov value) []byte {
	return appendNumber(text, geom.FocalLength(fov[0], geom.FullFrame), 6)
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// quoted returns any text as a string of one line. Letters of every script stay as they are.
func quoted(text string) string {
	oneLine := strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "_"), unicode.IsControl), " ")
	return `"` + escapes.Replace(oneLine) + `"`
}

// identifiers counts how often each has been asked for, among the children of one prim.
type identifiers map[string]int

var notInIdentifier = regexp.MustCompile(`\W+`)

// claim returns a free identifier that is like a name. It is in ASCII, which is all that older programs accept.
// A prefix stands in for a first letter that is not.
func (taken identifiers) claim(name, prefix string) string {
	wanted := strings.Trim(notInIdentifier.ReplaceAllString(name, "_"), "_")
	if wanted == "" || unicode.IsDigit(rune(wanted[0])) {
		wanted = strings.TrimSuffix(prefix+"_"+wanted, "_")
	}
	identifier := wanted
	for taken[identifier] > 0 {
		taken[wanted]++
		identifier = fmt.Sprint(wanted, "_", taken[wanted])
	}
	taken[identifier]++
	return identifier
}
