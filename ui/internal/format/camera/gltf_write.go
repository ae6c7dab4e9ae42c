package camera

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/format/gltf"
)

// bufferLimit is the most bytes of keys and shapes. They are all kept in memory, since the JSON comes first.
const bufferLimit = 1 << 30

var errTooLarge = fmt.Errorf("the file would pass the limit of %d MB; use a lower frame rate, or trim it", bufferLimit>>20)

// What a view holds.
const (
	forKeys     = 0
	forVertices = 34962
	forCorners  = 34963
)

// accessorTypes names an element by how many numbers it has.
var accessorTypes = map[int]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}

// WriteGLB writes the film as binary glTF.
func (f *Film) WriteGLB(to io.Writer) error {
	w, err := f.asGLTF()
	if err != nil {
		return err
	}
	document, err := json.Marshal(&w.outDocument)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(to)
	return cmp.Or(gltf.Pack(out, document, w.parts), out.Flush())
}

// WriteGLTF writes the film as glTF in JSON, with its buffer inside.
func (f *Film) WriteGLTF(to io.Writer) error {
	w, err := f.asGLTF()
	if err != nil {
		return err
	}
	w.Buffers[0].URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(slices.Concat(w.parts...))
	return json.NewEncoder(to).Encode(&w.outDocument)
}

// gltfWriter builds a document and its buffer.
type gltfWriter struct {
	outDocument
	film      *Film
	parts     [][]byte // of the buffer
	shapes    map[*Shape]outPrimitive
	materials map[sim.Colour]int
	meshes    map[colouredShape]int
}

type colouredShape struct {
	shape  *Shape
	colour sim.Colour
}

func (f *Film) asGLTF() (*gltfWriter, error) {
	if err := cmp.Or(f.check(), f.checkPrecision()); err != nil {
		return nil, err
	}
	w := &gltfWriter{
		film: f, shapes: map[*Shape]outPrimitive{}, materials: map[sim.Colour]int{}, meshes: map[colouredShape]int{},
	}
	w.Asset = outAsset{Version: "2.0", Generator: generator}
	w.Scenes[0] = outScene{Name: f.Title, Nodes: []int{w.addCamera()}}
	w.Animations[0].Name = f.Title
	advance := f.progress()
	for _, group := range f.Groups {
		parent := outNode{Name: group.Name}
		for i := range group.Objects {
			parent.Children = append(parent.Children, w.addObject(&group.Objects[i]))
			if w.Buffers[0].ByteLength > bufferLimit {
				return nil, errTooLarge
			}
			if err := advance(); err != nil {
				return nil, err
			}
		}
		w.Scenes[0].Nodes = append(w.Scenes[0].Nodes, appendTo(&w.Nodes, parent))
	}
	return w, nil
}

// checkPrecision says if the last frames are so late that a cut between two of them has no room in 32 bits.
func (f *Film) checkPrecision() error {
	const stepsInAFrame = 16
	end := float32(float64(f.Last) / f.Rate)
	if step := float64(after(end) - end); step*stepsInAFrame > 1/f.Rate {
		return fmt.Errorf("glTF cannot tell frames apart at %.6g a second as late as %.0f s; "+
			"use a lower frame rate, trim it, or export USD", f.Rate, end)
	}
	return nil
}

// after returns the next time that 32 bits can hold.
func after(seconds float32) float32 { return math.Nextafter32(seconds, math.MaxFloat32) }

// appendTo returns the index that an item gets.
func appendTo[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func (w *gltfWriter) addCamera() (node int) {
	f := w.film
	position, rotation, zoom := f.cameraCurves()
	node = w.addNode(f.Title+" camera", position, rotation, geom.Identity())
	w.Nodes[node].Camera = new(0)
	w.Nodes[node].Extras = &outExtras{FrameRate: f.Rate, FirstFrame: f.First, LastFrame: f.Last, Shots: f.Shots}
	if len(position) == 1 { // an animation must have a channel
		w.animate(outTarget{Node: &node, Path: "translation"}, position, 3)
	}
	for i := range zoom {
		zoom[i].value[0] = 2 * math.Atan(math.Tan(zoom[i].value[0]/2)/f.Aspect)
	}
	w.Cameras[0] = outCamera{
		Name: w.Nodes[node].Name, Type: "perspective",
		Perspective: outPerspective{AspectRatio: f.Aspect, YFOV: zoom[0].value[0], ZNear: nearest, ZFar: farthest},
	}
	if len(zoom) > 1 {
		w.ExtensionsUsed = []string{pointerExtension} // and not required, so that other readers skip only the zoom
		pointer := map[string]outPointer{pointerExtension: {"/cameras/0/perspective/yfov"}}
		w.animate(outTarget{Path: "pointer", Extensions: pointer}, zoom, 1)
	}
	return node
}

func (w *gltfWriter) addObject(o *Object) (node int) {
	position, rotation := w.film.objectCurves(o)
	// An object's own frame has Y up too, so that a program with Z up gets our axes back.
	node = w.addNode(o.Name, position, rotation, gltf.FromWorld().Inverse())
	if o.Shape != nil {
		w.Nodes[node].Mesh = new(w.mesh(o))
		w.Nodes[node].Scale = value{o.Scale.X, o.Scale.Z, o.Scale.Y}.appendTo(nil, 3)
	}
	return node
}

// addNode turns two curves into the file's frame, and adds a node that follows them. Its own axes are turned further.
func (w *gltfWriter) addNode(name string, position, rotation curve, further geom.Rotation) (node int) {
	yUp := gltf.FromWorld()
	for i, k := range position {
		position[i].value = pointValue(yUp.Apply(k.value.point()))
	}
	for i, k := range rotation {
		rotation[i].value = gltf.Quaternion(yUp.Mul(k.value.rotation()).Mul(further))
	}
	node = appendTo(&w.Nodes, outNode{
		Name: name, Translation: position[0].value.appendTo(nil, 3), Rotation: rotation[0].value.appendTo(nil, 4),
	})
	if len(position) > 1 {
		w.animate(outTarget{Node: &node, Path: "translation"}, position, 3)
	}
	if len(rotation) > 1 {
		w.animate(outTarget{Node: &node, Path: "rotation"}, rotation, 4)
	}
	return node
}

// appendTo adds the value's first parts to some numbers.
func (v value) appendTo(numbers []float32, width int) []float32 {
	for _, part := range v[:width] {
		numbers = append(numbers, float32(geom.Round(part, 9)))
	}
	return numbers
}

// animate adds a channel, whose values each have some numbers.
func (w *gltfWriter) animate(target outTarget, c curve, width int) {
	times := make([]float32, len(c))
	values := make([]float32, 0, width*len(c))
	for i, k := range c {
		times[i] = float32(k.frame / w.film.Rate)
		if i > 0 {
			times[i] = max(times[i], after(times[i-1])) // the two keys of a late cut
		}
		values = k.value.appendTo(values, width)
	}
	clip := &w.Animations[0]
	sampler := appendTo(&clip.Samplers, outSampler{
		Input: w.addNumbers(times, 1, forKeys), Output: w.addNumbers(values, width, forKeys), Interpolation: linearKeys,
	})
	clip.Channels = append(clip.Channels, outChannel{Sampler: sampler, Target: target})
}

// mesh returns that of an object's shape in its colour.
func (w *gltfWriter) mesh(o *Object) int {
	look := colouredShape{o.Shape, o.Colour}
	if _, known := w.meshes[look]; !known {
		primitive := w.primitive(o.Shape)
		primitive.Material = w.material(o.Colour)
		w.meshes[look] = appendTo(&w.Meshes, outMesh{Name: o.Name, Primitives: [1]outPrimitive{primitive}})
	}
	return w.meshes[look]
}

func (w *gltfWriter) primitive(s *Shape) outPrimitive {
	if _, known := w.shapes[s]; !known {
		yUp := gltf.FromWorld()
		var vertices []float32
		for _, vertex := range s.Vertices {
			vertices = pointValue(yUp.Apply(vertex)).appendTo(vertices, 3)
		}
		corners := outAccessor{
			BufferView: addView(w, s.Corners, forCorners), ComponentType: gltf.Uint32, Count: len(s.Corners), Type: "SCALAR",
		}
		w.shapes[s] = outPrimitive{
			Attributes: map[string]int{"POSITION": w.addNumbers(vertices, 3, forVertices)},
			Indices:    appendTo(&w.Accessors, corners),
		}
	}
	return w.shapes[s]
}

func (w *gltfWriter) material(c sim.Colour) int {
	if _, known := w.materials[c]; !known {
		light := linear(c)
		w.materials[c] = appendTo(&w.Materials, outMaterial{
			Name: fmt.Sprintf("#%x", c[:]), DoubleSided: true,
			PBR: outPBR{Colour: [4]float64{light[0], light[1], light[2], 1}},
		})
	}
	return w.materials[c]
}

// addNumbers returns a new accessor, whose elements each have some of the numbers.
func (w *gltfWriter) addNumbers(numbers []float32, width, use int) int {
	a := outAccessor{
		BufferView: addView(w, numbers, use), ComponentType: gltf.Float32, Count: len(numbers) / width,
		Type: accessorTypes[width],
		Min:  slices.Repeat([]float64{math.Inf(1)}, width), Max: slices.Repeat([]float64{math.Inf(-1)}, width),
	}
	for i, number := range numbers {
		a.Min[i%width] = min(a.Min[i%width], float64(number))
		a.Max[i%width] = max(a.Max[i%width], float64(number))
	}
	return appendTo(&w.Accessors, a)
}

func addView[T float32 | int32](w *gltfWriter, numbers []T, use int) int {
	part, _ := binary.Append(nil, binary.LittleEndian, numbers) // they have a fixed size, so it cannot fail
	view := outView{ByteOffset: w.Buffers[0].ByteLength, ByteLength: len(part), Target: use}
	w.parts = append(w.parts, part)
	w.Buffers[0].ByteLength += len(part)
	return appendTo(&w.BufferViews, view)
}
