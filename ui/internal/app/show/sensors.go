package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

const maxSensors = 1000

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

// UseShading gives every camera one shading, whatever it states itself.
func (s *Show) UseShading(shading sensor.Shading) {
	s.Shading = shading
	s.Sensors = slices.Clone(s.Sensors)
	for i := range s.Sensors {
		s.Sensors[i].Shading = ""
	}
}

func (s *Show) validateSensors() error {
	taken := map[string]bool{}
	unique := func(kind, name string) error {
		key := kind + strings.ToLower(name)
		if taken[key] {
			return setting.Errorf("name", "there are two %ss named %q", kind, name)
		}
		taken[key] = true
		return nil
	}
	return cmp.Or(
		setting.OneOf("shading", cmp.Or(s.Shading, sensor.Lit), sensor.Shadings()),
		setting.Each("layers", s.Layers, maxSensors, func(l sensor.Layer) error {
			return cmp.Or(l.Validate(), unique("layer", l.Name))
		}),
		setting.Each("sensors", s.Sensors, maxSensors, func(spec sensor.Spec) error {
			named := func(l sensor.Layer) bool { return l.Name == spec.Layer }
			if spec.Layer != "" && !slices.ContainsFunc(s.Layers, named) {
				return setting.Errorf("layer", "no layer is named %q", spec.Layer)
			}
			if spec.Drone > s.Fleet.Count {
				return setting.Errorf("drone", "the sensor %s is on drone %d, and there are only %d",
					spec.Name, spec.Drone, s.Fleet.Count)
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
