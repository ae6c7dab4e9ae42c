package assets

import (
	"math"
	"path/filepath"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/mvr"
)

// base reads a built-in scene, or the file with a full path.
func (l *Library) base(name string) (*show.Base, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".mvr":
		return l.rigs.get(name, readMVR)
	case ".obj":
		return l.rigs.getWithSources(name, readOBJ)
	case "":
		if err := setting.OneOf("scene.name", name, scene.Builtin()); err != nil {
			return nil, err
		}
	}
	set, err := scene.LoadSet(name)
	if err != nil {
		return nil, err
	}
	return &show.Base{Name: name, Set: set, Meshes: l.meshesOf(set.Objects)}, nil
}

func readMVR(path string) (*show.Base, error) {
	rig, err := mvr.Load(path)
	if err != nil {
		return nil, err
	}
	base := baseOf(path, rig.Bodies)
	base.Heads = rig.Heads
	base.Types = rig.Types
	base.Patch = rig.Patch
	base.Skipped = rig.Skipped
	base.Doubts = rig.Doubts
	return base, nil
}

func readOBJ(path string) (*show.Base, []string, error) {
	model, err := scene.ReadOBJ(path, &scene.TextureBudget{})
	if err != nil {
		return nil, nil, err
	}
	base := baseOf(path, model.Bodies)
	base.Skipped = model.Notices
	return base, model.Sources, nil
}

// baseOf returns a base of some bodies, with a stage that has room round them.
func baseOf(path string, bodies []scene.Body) *show.Base {
	base := &show.Base{Name: path, Bodies: bodies}
	if len(bodies) == 0 {
		return base
	}
	box := scene.New(bodies).Bounds()
	needed := geom.XYZ{2 * max(-box.Min.X, box.Max.X), 2 * max(-box.Min.Y, box.Max.Y), box.Max.Z}
	usual := sim.DefaultSettings().Stage.Size
	for i, size := range needed {
		base.Stage[i] = geom.Clamp(2*math.Ceil(size/2+1), usual[i]/2, sim.SettingLimits().StageSize.Max)
	}
	return base
}

// meshesOf reads the files of some objects. It returns nil if they have none.
func (l *Library) meshesOf(objects []scene.Object) show.Meshes {
	paths := scene.Files(objects)
	if len(paths) == 0 {
		return nil
	}
	meshes := show.Meshes{}
	var budget scene.TextureBudget
	for _, path := range paths {
		if meshes[*path] == nil {
			meshes[*path] = l.mesh(*path, &budget)
		}
	}
	return meshes
}

// mesh charges its textures to a budget, even if it had been read before.
func (l *Library) mesh(path string, budget *scene.TextureBudget) *show.Mesh {
	before := budget.Bytes
	mesh, err := l.meshes.getWithSources(path, func(path string) (*show.Mesh, []string, error) {
		model, err := scene.ReadOBJ(path, budget)
		mesh := &show.Mesh{Pieces: model.Bodies, Notices: model.Notices, TextureBytes: budget.Bytes - before}
		return mesh, model.Sources, err
	})
	if err != nil {
		return &show.Mesh{Err: err}
	}
	budget.Bytes = before + mesh.TextureBytes
	return mesh
}
