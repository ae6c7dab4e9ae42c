package show

import (
	"cmp"
	"maps"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/format/mvr"
)

// Scene is what stands on the stage: a base, and the show's own objects.
type Scene struct {
	Name    string         `toml:"name" comment:"empty, concert, race, warehouse, or a TOML, OBJ or MVR file"`
	Objects []scene.Object `toml:"objects,omitempty"`
	Types   []mvr.Type     `toml:"fixture_types,omitempty"` // take the place of the rig's own

	Surroundings scene.Conditions `toml:"surroundings,omitempty"` // take the place of the base's own

	Base   *Base  `toml:"-"`
	Meshes Meshes `toml:"-"` // of the show's own objects
}

// Base is a built-in scene or a file, as it was read.
type Base struct {
	Name string
	scene.Set
	Meshes  Meshes // of the set's objects
	Bodies  []scene.Body
	Heads   []mvr.Head
	Types   []mvr.Type
	Patch   []mvr.Patched
	Skipped []string
	Doubts  []string // about the channels of the heads, which no picture needs
}

// Meshes are OBJ files, by their paths.
type Meshes map[string]*Mesh

// Mesh is an OBJ file as it was read. One that could not be read is a fault only where an object uses it.
type Mesh struct {
	Pieces       []scene.Body
	Notices      []string
	TextureBytes int64
	Err          error
}

// Notices returns a sentence for each thing in the scene's picture that was skipped or guessed.
func (s *Scene) Notices() []string {
	notices := slices.Clone(s.Base.Skipped)
	meshes := Meshes{}
	maps.Copy(meshes, s.Base.Meshes)
	maps.Copy(meshes, s.Meshes)
	for _, path := range slices.Sorted(maps.Keys(meshes)) {
		notices = append(notices, meshes[path].Notices...)
	}
	return slices.Compact(notices) // one file may be both the base and a mesh
}

// UseBase chooses the scene's base.
func (s *Show) UseBase(b *Base) {
	s.refitting(func() {
		s.Scene.Name = b.Name
		s.Scene.Base = b
	})
}

// BuildScene returns all that stands on the stage.
func (s *Show) BuildScene() (*scene.Scene, error) {
	base := s.Scene.Base
	objects := slices.Concat(base.Objects, s.Scene.Objects)
	bodies, err := scene.BuildFrom(objects, s.Physics.Seed, s.Scene.pieces)
	if err != nil {
		return nil, err
	}
	return scene.New(slices.Concat(base.Bodies, bodies)).In(s.Surroundings()), nil
}

// Surroundings returns the sky, the air and the floor: the show's own, or else the base's, or else the usual ones.
func (s *Show) Surroundings() scene.Surroundings {
	return s.Scene.Surroundings.Over(s.Scene.Base.Surroundings.Over(scene.UsualSurroundings()))
}

func (s *Scene) pieces(path string) ([]scene.Body, error) {
	mesh := cmp.Or(s.Meshes[path], s.Base.Meshes[path])
	if mesh == nil {
		return nil, &files.Error{Path: path, Problem: "has not been read"}
	}
	return mesh.Pieces, mesh.Err
}

// SameScene reports whether another show builds the same scene.
func (s *Show) SameScene(other *Show) bool {
	ours := s.Scene
	ours.Types = other.Scene.Types // which shape nothing
	return s.Physics.Seed == other.Physics.Seed && Equal(ours, other.Scene)
}

// NewWorld returns the show's world, with its scene and its targets.
func (s *Show) NewWorld() (*sim.World, error) {
	built, err := s.BuildScene()
	if err != nil {
		return nil, err
	}
	tracks, err := sequence.Tracks(s.Targets, built)
	if err != nil {
		return nil, err
	}
	w, err := sim.NewWorld(s.Settings)
	if err == nil {
		w.SetScene(built)
		w.SetTargets(tracks)
	}
	return w, err
}
