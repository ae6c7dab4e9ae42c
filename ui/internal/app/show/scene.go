package show

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/format/mvr"
)

const maxSensors = 1000

// Scene is what stands on the stage: a base, and the show's own objects.
type Scene struct {
	Name    string         `toml:"name" comment:"empty, concert, race, warehouse, or a TOML, OBJ or MVR file"`
	Objects []scene.Object `toml:"objects,omitempty"`
	Base    *Base          `toml:"-"`
}

// Base is a built-in scene or a file, as it was read. It never changes.
type Base struct {
	Name string
	scene.Set
	Bodies  []scene.Body
	Heads   []dmx.Head
	Skipped []string
}

// LoadBase reads a built-in scene, or a file whose path may be relative to dir.
func LoadBase(name, dir string) (b *Base, err error) {
	b = &Base{Name: name}
	if filepath.Ext(name) == "" {
		b.Name = strings.ToLower(name)
		err = setting.OneOf("scene.name", b.Name, scene.Builtin())
	} else if !filepath.IsAbs(name) {
		b.Name, err = filepath.Abs(filepath.Join(dir, name))
	}
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".mvr":
		var rig mvr.Rig
		rig, err = mvr.Load(b.Name)
		b.Bodies, b.Heads, b.Skipped = rig.Bodies, rig.Heads, rig.Skipped
	case ".obj":
		b.Bodies, err = scene.LoadOBJ(b.Name)
	default:
		b.Set, err = scene.LoadSet(b.Name)
	}
	if len(b.Bodies) > 0 {
		box, least := scene.New(b.Bodies).Bounds(), Default().Stage.Size
		for i, size := range [...]float64{2 * max(-box.Min.X, box.Max.X), 2 * max(-box.Min.Y, box.Max.Y), box.Max.Z} {
			b.Stage[i] = geom.Clamp(2*math.Ceil(size/2+1), least[i]/2, sim.SettingLimits().StageSize.Max)
		}
	}
	return b, err
}

// usualStage returns the size that suits the vehicle and the scene.
func (s *Show) usualStage() geom.XYZ {
	plain := sim.DefaultSettings().Stage.Size
	vehicle, set := cmp.Or(sim.DescribeVehicle(s.Vehicle.Name).Stage, plain), s.Scene.Base.Stage
	for i := range set {
		if set[i] < 1 || vehicle != plain {
			set[i] = max(set[i], vehicle[i])
		}
	}
	return set
}

// refitting makes a change. A stage that had the usual size before it has the usual size after it.
func (s *Show) refitting(change func()) {
	usual := s.Stage.Size == s.usualStage() && s.Stage.Home == nil
	change()
	if usual {
		s.Stage.Size = s.usualStage()
	}
}

// UseBase chooses the scene's base.
func (s *Show) UseBase(b *Base) {
	s.refitting(func() {
		s.Scene.Name = b.Name
		s.Scene.Base = b
	})
}

// BuildScene returns all that stands on the stage. It reads the objects' files.
func (s *Show) BuildScene() (*scene.Scene, error) {
	bodies, err := scene.Build(slices.Concat(s.Scene.Base.Objects, s.Scene.Objects), s.Physics.Seed)
	if err != nil {
		return nil, err
	}
	return scene.New(slices.Concat(s.Scene.Base.Bodies, bodies)), nil
}

// NewWorld returns the show's world, with its scene.
func (s *Show) NewWorld() (*sim.World, error) {
	built, err := s.BuildScene()
	if err != nil {
		return nil, err
	}
	w, err := sim.NewWorld(s.Settings)
	if err == nil {
		w.SetScene(built)
	}
	return w, err
}

// OpenLayers reads the layers' textures.
func (s *Show) OpenLayers() (layers []*sensor.Annotation, err error) {
	layers = make([]*sensor.Annotation, len(s.Layers))
	for i := 0; i < len(layers) && err == nil; i++ {
		layers[i], err = s.Layers[i].Open()
	}
	return layers, err
}

// Moment lets the show's sensors read a snapshot.
func (s *Show) Moment(now *sim.Snapshot) *sensor.Moment {
	return &sensor.Moment{Snapshot: now, Noise: s.Physics.Noise, Seed: s.Physics.Seed, Origin: s.Origin}
}

func (s *Show) validateSensors() error {
	taken := map[string]bool{}
	unique := func(kind, name string) error {
		defer func() { taken[kind+strings.ToLower(name)] = true }()
		if taken[kind+strings.ToLower(name)] {
			return setting.Errorf("name", "there are two %ss named %q", kind, name)
		}
		return nil
	}
	return cmp.Or(
		setting.Each("layers", s.Layers, maxSensors, func(l sensor.Layer) error { return cmp.Or(l.Validate(), unique("layer", l.Name)) }),
		setting.Each("sensors", s.Sensors, maxSensors, func(spec sensor.Spec) error {
			if spec.Layer != "" && !slices.ContainsFunc(s.Layers, func(l sensor.Layer) bool { return l.Name == spec.Layer }) {
				return setting.Errorf("layer", "no layer is named %q", spec.Layer)
			}
			if spec.Drone > s.Fleet.Count {
				return setting.Errorf("drone", "the sensor %s is on drone %d, and there are only %d", spec.Name, spec.Drone, s.Fleet.Count)
			}
			return cmp.Or(spec.Validate(), unique("sensor", spec.Name))
		}),
		setting.In("origin", s.Origin.Validate()),
	)
}

// nameSensors names those that a file has not, by their kind.
func (s *Show) nameSensors() {
	count := map[sensor.Kind]int{}
	for i := range s.Sensors {
		if spec := &s.Sensors[i]; spec.Name == "" {
			count[spec.Kind]++
			if count[spec.Kind] > 1 {
				spec.Name = fmt.Sprint("_", count[spec.Kind])
			}
			spec.Name = string(spec.Kind) + spec.Name
		}
	}
}
