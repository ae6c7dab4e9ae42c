package panel

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/widget"
)

func describeScene(f *widget.Form, c *Context) {
	f.Heading("Scene")
	if name := c.draft.Scene.Name; widget.Choice(f, "", &name, scene.Builtin()) {
		c.Use(assets.SceneFile, name)
	}
	if f.FileButton("Your rig", fileOrPrompt(c.draft.Scene.Name)) {
		c.choose("Choose an MVR rig, an OBJ mesh or a scene", assets.SceneFile, c.draft.Scene.Name)
	}
	if show.IsFile(c.draft.Scene.Name) {
		f.Note("The stage has %d objects.", len(c.Snapshot.Scene.Bodies))
	}
	f.Toggle("Fly through objects", &c.draft.Flight.FlyThrough)
}

func (p *Stage) describeObjects(f *widget.Form, c *Context) {
	const most = 200 // a longer list is a file's business
	objects := &c.draft.Scene.Objects
	f.Heading("Your objects")
	for i := range indexes(objects) {
		if i == most {
			break
		}
		f.Within("object", func() { p.describeObject(f, c, i) })
	}
	if more := len(*objects) - most; more > 0 {
		f.Note("The show's file has %d more.", more)
	}
	shape := scene.Shape("choose a shape")
	if widget.Select(f, "Add ahead", &shape, []scene.Shape{"box", "cylinder", "truss", "gate", lightShape}) {
		added := objectAhead(shape, c.Flight.Here().Place)
		if shape == lightShape {
			added = lightAhead(c.Flight.Here().Place, c.Flight.Sighted())
		}
		added.Name = fmt.Sprint(shape, " ", len(*objects)+1)
		c.name("Add " + added.Name)
		p.object.Open(len(*objects))
		*objects = append(*objects, added)
	}
}

func (p *Stage) describeObject(f *widget.Form, c *Context, index int) {
	objects := &c.draft.Scene.Objects
	o := &(*objects)[index]
	title := cmp.Or(o.Name, string(o.Shape))
	if o.Name == "" && o.File != "" {
		title = filepath.Base(o.File)
	}
	if !f.Item(&p.object, index, title, string(o.Shape)) {
		return
	}
	if f.Entry("Name", &o.Name, "") {
		c.name("Rename " + title)
	}
	if widget.Fields(f, "Middle", o.Position[:], limits.Place) {
		c.name("Move " + title)
	}
	if o.Shape == lightShape {
		c.about(f, title, func() { describeLight(f, o) })
	} else {
		describeBulk(f, c, o, title)
	}
	if f.Push("Delete") {
		c.name("Delete " + title)
		*objects = slices.Delete(*objects, index, index+1)
		p.object = widget.List{}
	}
}

func describeBulk(f *widget.Form, c *Context, o *scene.Object, title string) {
	if widget.Fields(f, "Size", o.Size[:], setting.Range{Max: limits.StageSize.Max, Unit: "m"}) {
		c.name("Resize " + title)
	}
	if widget.Fields(f, "About X, Y, Z", o.Rotation[:], limits.Heading) {
		c.name("Turn " + title)
	}
}

// firstSizes are those of new objects that are not a metre each way.
var firstSizes = map[scene.Shape]geom.XYZ{"truss": {6, 0.3, 0.3}, "gate": {2, 0.15, 2}}

// objectAhead returns a new object in front of a place, on whole metres.
func objectAhead(shape scene.Shape, from sim.Place) (o scene.Object) {
	const distance = 3 // m
	o.SetDefaults()
	o.Shape = shape
	o.Size = cmp.Or(firstSizes[shape], geom.XYZ{1, 1, 1})
	sin, cos := math.Sincos(geom.Radians(from.Heading))
	o.Position = from.Position
	o.Position[0] = geom.Round(o.Position[0]+distance*cos, 0)
	o.Position[1] = geom.Round(o.Position[1]+distance*sin, 0)
	return o
}
