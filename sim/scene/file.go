package scene

import (
	"cmp"
	"embed"
	"path/filepath"
	"slices"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const version = 2

//go:embed builtin
var builtin embed.FS

// Builtin returns the names of the scenes that are always there.
func Builtin() []string { return []string{"empty", "concert", "race", "warehouse", "blocks"} }

// Set is a scene file.
type Set struct {
	Stage   geom.XYZ `toml:"stage"` // the size of a stage that suits it; zeros for any
	Objects []Object `toml:"objects"`

	Surroundings Conditions `toml:"surroundings"`
}

// Build returns its scene, in its surroundings. It reads the files of its objects.
func (s Set) Build(seed int64) (*Scene, error) {
	bodies, err := Build(s.Objects, seed)
	if err != nil {
		return nil, err
	}
	return New(bodies).In(s.Surroundings.Over(UsualSurroundings())), nil
}

// LoadSet reads a built-in scene, or a TOML file.
func LoadSet(name string) (set Set, err error) {
	text := files.Text{Path: name}
	if slices.Contains(Builtin(), name) {
		content, _ := builtin.ReadFile("builtin/" + name + ".toml") // they are embedded, and tested
		text.Content = string(content)
	} else if text, err = files.ReadText(name, files.TOMLLimit); err != nil {
		return set, err
	}
	if err := files.DecodeTOML(text, version, &set); err != nil {
		return set, err
	}
	for _, file := range Files(set.Objects) {
		if !filepath.IsAbs(*file) {
			*file = filepath.Join(filepath.Dir(name), *file)
		}
	}
	return set, text.Locate(cmp.Or(
		setting.Range{Max: 10000, Unit: "m"}.Check("stage", set.Stage[:]...),
		CheckObjects("objects", set.Objects),
		setting.In("surroundings", set.Surroundings.Validate()),
	))
}

// Files returns where some objects keep the paths of their files.
func Files(objects []Object) (paths []*string) {
	for i := range objects {
		if objects[i].File != "" {
			paths = append(paths, &objects[i].File)
		}
		paths = append(paths, Files(objects[i].Choices)...)
	}
	return paths
}

// CloneObjects returns a copy of some objects that shares no memory with them.
func CloneObjects(objects []Object) []Object {
	objects = slices.Clone(objects)
	for i := range objects {
		o := &objects[i]
		o.Tags = slices.Clone(o.Tags)
		o.Count = slices.Clone(o.Count)
		o.Waypoints = slices.Clone(o.Waypoints)
		o.Holding = slices.Clone(o.Holding)
		o.Step = copied(o.Step)
		o.Aim = copied(o.Aim)
		o.Choices = CloneObjects(o.Choices)
	}
	return objects
}
