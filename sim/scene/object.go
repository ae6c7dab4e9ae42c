package scene

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const (
	maxObjects = 10000
	maxBodies  = 100000
)

// Shape is a kind of object.
type Shape string

// shapes returns every kind.
func shapes() []Shape {
	solid := []Shape{
		"box", "cylinder", "sphere", "cone", "truss", "gate", "mesh",
		"people", "stack", "pick", "door", "conveyor", "arm",
	}
	return append(solid, sceneryShapes...)
}

// sceneryShapes are never solid.
var sceneryShapes = []Shape{"light", "crowd", "drums", "trees"}

// usualSizes are those of an object that gives none.
var usualSizes = map[Shape]geom.XYZ{
	"truss": {3, 0.3, 0.3}, "gate": {2, 0.15, 2}, "people": {0.25, 0.45, 1.75}, "stack": {0.6, 0.4, 0.4},
	"door": {1, 0.05, 2.1}, "conveyor": {6, 0.8, 0.8}, "arm": {2, 0.2, 1},
	"light": {0.36, 0.36, 0.36}, "crowd": {10, 5, 1.75}, "trees": {10, 10, 10},
}

// Object is a thing as a person describes it. docs/scenes.md explains the keys.
type Object struct {
	Name      string     `toml:"name"`
	Shape     Shape      `toml:"shape"`
	Position  geom.XYZ   `toml:"position"`
	Rotation  geom.XYZ   `toml:"rotation"`
	Size      geom.XYZ   `toml:"size"`
	Colour    Colour     `toml:"colour"`
	Tags      []string   `toml:"tags,omitempty"`
	File      string     `toml:"file,omitempty"`
	Count     []int      `toml:"count,omitempty"`
	Chance    float64    `toml:"chance"`
	Speed     float64    `toml:"speed,omitempty"`
	Waypoints []geom.XYZ `toml:"waypoints,omitempty"`
	Choices   []Object   `toml:"choices,omitempty"`

	Scenery  bool         `toml:"scenery,omitempty"`
	Material MaterialName `toml:"material,omitempty"`
	Copies   int          `toml:"copies,omitempty"`
	Step     *geom.XYZ    `toml:"step,omitempty"`
	Holding  []Prop       `toml:"holding,omitempty"`

	Intensity float64   `toml:"intensity,omitempty"`
	Angle     float64   `toml:"angle,omitempty"`
	Aim       *geom.XYZ `toml:"aim,omitempty"`
	Sweep     float64   `toml:"sweep,omitempty"`
}

func (o *Object) isScenery() bool { return o.Scenery || slices.Contains(sceneryShapes, o.Shape) }

// SetDefaults gives the values of the keys that a file leaves out.
func (o *Object) SetDefaults() {
	o.Shape = "box"
	o.Colour = Colour{150, 160, 175}
	o.Chance = 1
}

// The accepted ranges of an object.
var (
	places = setting.Range{Min: -1e5, Max: 1e5, Unit: "m"}
	sizes  = setting.Range{Min: 0.001, Max: 1e4, Unit: "m"}
)

func (o *Object) size() r3.Vec { return cmp.Or(o.Size, usualSizes[o.Shape], geom.XYZ{1, 1, 1}).Vec() }

// CheckObjects returns a [setting.Error] under a key for the first value that is not accepted.
func CheckObjects(key string, objects []Object) error {
	return setting.Each(key, objects, maxObjects, Object.validate)
}

func (o Object) validate() error {
	size := geom.XYZOf(o.size())
	switch {
	case o.Shape == "mesh" && o.File == "":
		return setting.Errorf("file", "a mesh needs an OBJ file")
	case o.Shape == "people" && len(o.Waypoints) < 2:
		return setting.Errorf("waypoints", "people need two or more to walk between")
	case o.Shape == "pick" && len(o.Choices) == 0:
		return setting.Errorf("choices", "a pick needs objects to choose from")
	case o.Copies > 1 && o.Step == nil:
		return setting.Errorf("copies", "need a step from each to the next")
	case slices.ContainsFunc(o.Choices, func(choice Object) bool { return choice.Copies > 1 }):
		return setting.Errorf("choices", "cannot have copies; give them to the pick")
	case o.Aim != nil && *o.Aim == o.Position:
		return setting.Errorf("aim", "is where the light is; give a point to shine at")
	}
	return cmp.Or(
		setting.CheckName("name", o.Name), setting.OneOf("shape", o.Shape, shapes()),
		places.Check("position", o.Position[:]...), sizes.Check("size", size[:]...),
		setting.Range{Min: -360, Max: 360, Unit: "°"}.Check("rotation", o.Rotation[:]...),
		setting.Range{Max: 1}.Check("chance", o.Chance), setting.Range{Max: 10}.Check("speed", o.Speed),
		setting.Each("count", o.Count, 3, func(n int) error {
			return setting.Range{Min: 1, Max: 40}.Check("count", float64(n))
		}),
		setting.Each("waypoints", o.Waypoints, 1000, func(p geom.XYZ) error { return places.Check("place", p[:]...) }),
		CheckObjects("choices", o.Choices),
		o.validateLook(),
	)
}

func (o *Object) validateLook() error {
	step := *cmp.Or(o.Step, &geom.XYZ{})
	aim := *cmp.Or(o.Aim, &geom.XYZ{})
	return cmp.Or(
		setting.OneOf("material", cmp.Or(o.Material, plain), MaterialNames()),
		setting.Range{Min: 1, Max: 100}.Check("copies", float64(cmp.Or(o.Copies, 1))),
		setting.Range{Min: -1000, Max: 1000, Unit: "m"}.Check("step", step[:]...),
		setting.Each("holding", o.Holding, 40, func(p Prop) error { return setting.OneOf("prop", p, props()) }),
		setting.Range{Max: 100}.Check("intensity", o.Intensity),
		setting.Range{Min: 1, Max: 360, Unit: "°"}.Check("angle", cmp.Or(o.Angle, 1)),
		places.Check("aim", aim[:]...),
		setting.Range{Min: -90, Max: 90, Unit: "°"}.Check("sweep", o.Sweep),
	)
}

// count returns how many there are along an axis.
func (o *Object) count(axis int) int {
	if axis < len(o.Count) {
		return o.Count[axis]
	}
	return 1
}

// workshop turns objects into bodies.
type workshop struct {
	bodies []Body
	meshes map[meshKey]*Mesh
	pieces func(file string) ([]Body, error)
	random *rand.Rand
	poses  *poses
}

type meshKey struct {
	shape Shape
	size  r3.Vec
}

// Build returns the bodies of some valid objects, and reads their files. The same seed gives the same bodies.
func Build(objects []Object, seed int64) ([]Body, error) {
	read := map[string][]Body{}
	return BuildFrom(objects, seed, func(file string) (pieces []Body, err error) {
		if read[file] == nil {
			read[file], err = LoadOBJ(file)
		}
		return read[file], err
	})
}

// BuildFrom is [Build] that reads nothing: a function gives the bodies of each mesh's file.
func BuildFrom(objects []Object, seed int64, pieces func(file string) ([]Body, error)) ([]Body, error) {
	w := workshop{meshes: map[meshKey]*Mesh{}, pieces: pieces, poses: new(poses)}
	// Scenery is counted apart, so that it changes no name and no random number of what is solid.
	const sceneryStreams = 1 << 32
	var solids, sceneries uint64
	for _, o := range objects {
		if o.isScenery() {
			w.random = rand.New(rand.NewPCG(uint64(seed), sceneryStreams+sceneries))
			sceneries++
			o.Name = cmp.Or(o.Name, fmt.Sprint("scenery ", string(o.Shape), " ", sceneries))
		} else {
			w.random = rand.New(rand.NewPCG(uint64(seed), solids))
			solids++
			o.Name = cmp.Or(o.Name, fmt.Sprint(string(o.Shape), " ", solids))
		}
		if err := w.buildCopies(o); err != nil {
			return nil, err
		}
	}
	return w.bodies, nil
}

func (w *workshop) buildCopies(o Object) error {
	for i := range max(o.Copies, 1) {
		one := o
		if o.Copies > 1 {
			one.Name = fmt.Sprint(o.Name, " ", i+1)
			one.Position = geom.XYZOf(geom.Along(o.Position.Vec(), o.Step.Vec(), float64(i)))
		}
		if err := w.build(one, Scaling(1)); err != nil {
			return err
		}
		if len(w.bodies) > maxBodies {
			return setting.Errorf("objects", "make more than %d bodies", maxBodies)
		}
	}
	return nil
}

func (w *workshop) build(o Object, parent Transform) error {
	turn := geom.FromDegrees(o.Rotation)
	frame, size := parent.After(Placing(o.Position.Vec(), turn, r3.Vec{X: 1, Y: 1, Z: 1})), o.size()
	ownChance := slices.Contains([]Shape{"stack", "people", "door", "crowd", "trees"}, o.Shape)
	if !ownChance && w.random.Float64() >= o.Chance {
		return nil
	}
	switch o.Shape {
	case "box":
		w.add(&o, "", Cube(), frame.After(block(r3.Vec{}, size)))
	case "cylinder":
		w.add(&o, "", Cylinder(), frame.After(block(r3.Vec{}, size)))
	case "sphere":
		w.add(&o, "", Sphere(), frame.After(block(r3.Vec{}, size)))
	case "cone":
		w.add(&o, "", Cone(), frame.After(block(r3.Vec{}, size)))
	case "truss":
		w.add(&o, "", w.sized(o.Shape, size, truss), frame)
	case "gate":
		w.add(&o, "", w.sized(o.Shape, size, gate), frame).Gate = size
	case "mesh":
		return w.addFile(&o, frame.After(block(r3.Vec{}, size)))
	case "pick":
		choice := o.Choices[w.random.IntN(len(o.Choices))]
		choice.Name = strings.TrimSpace(o.Name + " " + choice.Name)
		choice.Tags = slices.Concat(o.Tags, choice.Tags)
		choice.Scenery = choice.Scenery || o.Scenery
		choice.Material = cmp.Or(choice.Material, o.Material)
		return w.build(choice, frame)
	case "stack":
		w.stack(&o, frame)
	case "people":
		w.people(&o, frame)
	case "door":
		w.door(&o, frame)
	case "conveyor":
		w.conveyor(&o, frame)
	case "arm":
		w.arm(&o, frame)
	case "light":
		w.light(&o, parent, frame)
	case "crowd":
		w.crowd(&o, frame)
	case "trees":
		w.trees(&o, frame)
	case "drums":
		w.drums(&o, frame.After(block(r3.Vec{}, size)))
	}
	return nil
}

// block returns the transform that makes the unit cube a box.
func block(middle, size r3.Vec) Transform { return Placing(middle, geom.Identity(), size) }

func (w *workshop) add(o *Object, suffix string, mesh *Mesh, place Transform) *Body {
	w.bodies = append(w.bodies, Body{
		Name: o.Name + suffix, Mesh: mesh, Place: place, Colour: o.Colour, Tags: o.Tags,
		Materials: materials[o.Material], Scenery: o.isScenery(),
	})
	return &w.bodies[len(w.bodies)-1]
}

func (w *workshop) sized(shape Shape, size r3.Vec, build func(r3.Vec) *Mesh) *Mesh {
	key := meshKey{shape, size}
	if w.meshes[key] == nil {
		w.meshes[key] = build(size)
	}
	return w.meshes[key]
}

func (w *workshop) addFile(o *Object, place Transform) error {
	pieces, err := w.pieces(o.File)
	worn := fileMaterials(pieces, materials[o.Material])
	for _, piece := range pieces {
		suffix := "/" + piece.Name
		if len(pieces) == 1 {
			suffix = ""
		}
		w.add(o, suffix, piece.Mesh, place).Materials = worn
	}
	return err
}
