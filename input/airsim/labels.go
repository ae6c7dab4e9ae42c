package airsim

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// labelling is what clients have set, beside the scene's own IDs and the layers.
type labelling struct {
	floorID    int
	vehicleIDs map[string]int // by name; moments share it, so it is replaced and never changed
	filters    map[detector]filter
}

func findLayer(layers []*sensor.Annotation, name string) (*sensor.Annotation, error) {
	if i := slices.IndexFunc(layers, func(l *sensor.Annotation) bool { return l.Name == name }); i >= 0 {
		return layers[i], nil
	}
	return nil, fmt.Errorf("there is no annotation layer named %.60q", name)
}

func (s *server) labelMethods() rpc.Methods {
	names := func(_ inventory, b scene.Body) string { return b.Name }
	poses := func(inNED bool) func(inventory, scene.Body) pose {
		return func(all inventory, b scene.Body) pose { return all.pose(b, inNED) }
	}
	return rpc.Methods{
		"simSetSegmentationObjectID": s.setID,
		"simGetSegmentationObjectID": func(_ context.Context, name string) (int, error) {
			if b, known := s.inventory().named(name); known {
				return b.ID, nil
			}
			return -1, nil
		},
		"simListInstanceSegmentationObjects": func(context.Context) ([]string, error) { return list(s, "", names) },
		"simListInstanceSegmentationPoses": func(_ context.Context, inNED, _ bool) ([]pose, error) {
			return list(s, "", poses(inNED))
		},
		"simGetInstanceSegmentationColorMap": func(context.Context) ([]vector, error) {
			return list(s, "", func(_ inventory, b scene.Body) vector {
				c := sensor.IDColour(b.ID)
				return vector{float64(c[0]), float64(c[1]), float64(c[2])}
			})
		},
		"simListAnnotationObjects": func(_ context.Context, layer string) ([]string, error) {
			return list(s, layer, names)
		},
		"simListAnnotationPoses": func(_ context.Context, layer string, inNED, _ bool) ([]pose, error) {
			return list(s, layer, poses(inNED))
		},
		"simSetAnnotationObjectID": func(
			_ context.Context, layer, name string, id int, isPattern bool,
		) (bool, error) {
			return s.label(layer, sensor.ColourLayer, name, isPattern, sensor.Member{Colour: sensor.IDColour(id)})
		},
		"simSetAnnotationObjectColor": func(
			_ context.Context, layer, name string, r, g, b uint8, isPattern bool,
		) (bool, error) {
			return s.label(layer, sensor.ColourLayer, name, isPattern, sensor.Member{Colour: scene.Colour{r, g, b}})
		},
		"simSetAnnotationObjectValue": func(
			_ context.Context, layer, name string, value float64, isPattern bool,
		) (bool, error) {
			return s.label(layer, sensor.GreyLayer, name, isPattern, sensor.Member{Value: value})
		},
		"simSetAnnotationObjectTextureByPath":    s.labelByTexture,
		"simEnableAnnotationObjectTextureByPath": s.enableTextures,

		"simGetAnnotationObjectID": labelOf(s, func(m *sensor.Member) int { return sensor.ColourID(m.Colour) }),
		"simGetAnnotationObjectColor": labelOf(s, func(m *sensor.Member) string {
			return fmt.Sprintf("%d,%d,%d", m.Colour[0], m.Colour[1], m.Colour[2])
		}),
		"simGetAnnotationObjectValue":       labelOf(s, func(m *sensor.Member) float64 { return m.Value }),
		"simGetAnnotationObjectTexturePath": labelOf(s, func(m *sensor.Member) string { return m.Texture }),
	}
}

// list describes the members of a layer, or everything for no name.
func list[T any](s *server, layerName string, describe func(inventory, scene.Body) T) ([]T, error) {
	all, items := s.inventory(), []T{}
	layer, err := findLayer(all.layers, layerName)
	if err != nil && layerName != "" {
		return nil, err
	}
	for _, b := range all.things {
		if layer == nil || layer.Member(b.Name, b.Tags) != nil {
			items = append(items, describe(all, b))
		}
	}
	return items, nil
}

// setID reports whether anything matched.
func (s *server) setID(_ context.Context, name string, id int, isPattern bool) (bool, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	all := s.inventory()
	matches, err := matcher(all.listedName(name, isPattern), isPattern)
	if err != nil {
		return false, err
	}
	id = max(0, id) % sensor.IDs

	next := restyled(all.Scene, func(b scene.Body) bool { return matches(b.Name) }, func(b *scene.Body) {
		b.ID = id
		s.numbered[b.Name] = true
	})
	inScene := next != all.Scene
	matched, floorID := inScene, all.FloorID
	if matches(scene.FloorName) {
		matched, floorID = true, id
	}
	vehicleIDs := map[string]int{}
	s.world(func(*sim.World) { maps.Copy(vehicleIDs, s.labels.vehicleIDs) })
	for i := range all.Drones {
		if name := all.Drones[i].Name; matches(name) {
			matched, vehicleIDs[name] = true, id
		}
	}
	s.world(func(w *sim.World) {
		s.labels.floorID, s.labels.vehicleIDs = floorID, vehicleIDs
		if inScene {
			w.SetScene(next)
		}
	})
	return matched, nil
}

// forgetIDs is for a new scene, whose bodies come with IDs of their own.
func (s *server) forgetIDs() {
	s.editing.Lock()
	defer s.editing.Unlock()
	clear(s.numbered)
	s.world(func(*sim.World) { s.labels.floorID, s.labels.vehicleIDs = 0, nil })
}

// label makes whatever matches a member of a layer, and reports whether anything does.
func (s *server) label(
	layerName string, kind sensor.LayerKind, name string, isPattern bool, m sensor.Member,
) (bool, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	all := s.inventory()
	name = all.listedName(name, isPattern)
	m.Pattern, m.AnySpelling = name, isPattern
	if !isPattern {
		m.Pattern = regexp.QuoteMeta(name)
	}
	if err := s.addMembers(all.layers, layerName, kind, m); err != nil {
		return false, err
	}
	matches, _ := matcher(name, isPattern) // opening the layer has checked it
	return slices.ContainsFunc(all.things, func(b scene.Body) bool { return matches(b.Name) }), nil
}

// addMembers replaces those of a layer that have the same patterns. The caller holds s.editing.
func (s *server) addMembers(
	layers []*sensor.Annotation, layerName string, kind sensor.LayerKind, members ...sensor.Member,
) error {
	old, err := findLayer(layers, layerName)
	if err != nil {
		return err
	}
	if old.Kind != kind {
		return fmt.Errorf("%s is a %s layer", layerName, old.Kind)
	}
	replaced := func(earlier sensor.Member) bool {
		return slices.ContainsFunc(members, func(m sensor.Member) bool { return m.Pattern == earlier.Pattern })
	}
	edited := old.Layer
	edited.Members = append(slices.DeleteFunc(slices.Clone(old.Members), replaced), members...)
	layer, err := edited.Open()
	if err != nil {
		return err
	}
	layers = slices.Clone(layers)
	layers[slices.Index(layers, old)] = layer
	s.world(func(*sim.World) { s.Layers = layers })
	return nil
}

// labelOf makes a method that reads an object's label.
func labelOf[T any](s *server, read func(*sensor.Member) T) any {
	return func(_ context.Context, layerName, name string) (value T, err error) {
		all := s.inventory()
		layer, err := findLayer(all.layers, layerName)
		if err != nil {
			return value, err
		}
		if b, known := all.named(name); known && layer.Member(b.Name, b.Tags) != nil {
			return read(layer.Member(b.Name, b.Tags)), nil
		}
		return value, fmt.Errorf("%.60q is not in the layer %s", name, layerName)
	}
}
