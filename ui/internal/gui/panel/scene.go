package panel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/gui/widget"
)

func (p *Stage) describeScene(f *widget.Form, c *Context) {
	f.Heading("Scene")
	if name := c.draft.Scene.Name; widget.Choice(f, "", &name, scene.Builtin()) {
		c.OpenScene(name)
	} else if !slices.Contains(scene.Builtin(), name) {
		f.Note("%s, with %d objects.", baseName(name), len(c.Snapshot.Scene.Bodies))
	}
	if typed := ""; f.Entry("Your rig", &typed, "an MVR or OBJ path, or drop it") && typed != "" {
		c.OpenScene(fullPath(typed, ".mvr"))
	}
	f.Toggle("Fly through objects", &c.draft.Flight.FlyThrough)
}

func (p *Stage) describeObjects(f *widget.Form, c *Context) {
	const most = 200 // a longer list is a file's business
	objects := &c.draft.Scene.Objects
	f.Heading("Your objects")
	for i := range min(most, len(*objects)) {
		o := &(*objects)[i]
		if !f.Item(&p.object, i, cmp.Or(o.Name, string(o.Shape)), string(o.Shape)) {
			continue
		}
		f.Entry("Name", &o.Name, "")
		widget.Fields(f, "Middle", o.Position[:], limits.Place)
		widget.Fields(f, "Size", o.Size[:], setting.Range{Max: limits.StageSize.Max, Unit: "m"})
		widget.Fields(f, "About X, Y, Z", o.Rotation[:], limits.Heading)
		if f.Really("Delete") != "" {
			*objects, p.object = slices.Delete(*objects, i, i+1), widget.List{}
			break
		}
	}
	var o scene.Object
	o.SetDefaults()
	o.Shape = "choose a shape"
	if !widget.Select(f, "Add ahead", &o.Shape, []scene.Shape{"box", "cylinder", "truss", "gate"}) {
		return
	}
	here := c.Here()
	o.Name, o.Position = fmt.Sprint(o.Shape, " ", len(*objects)+1), here.Position
	o.Size = cmp.Or(map[scene.Shape]geom.XYZ{"truss": {6, 0.3, 0.3}, "gate": {2, 0.15, 2}}[o.Shape], geom.XYZ{1, 1, 1})
	sin, cos := math.Sincos(geom.Radians(here.Heading))
	o.Position[0], o.Position[1] = geom.Round(o.Position[0]+3*cos, 0), geom.Round(o.Position[1]+3*sin, 0)
	p.object.Open(len(*objects))
	*objects = append(*objects, o)
}
