package airsim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

func (s *server) setMaterial(_ context.Context, name, material string, component int) (bool, error) {
	chosen := scene.MaterialName(strings.ToLower(material))
	if err := setting.OneOf("material", chosen, scene.MaterialNames()); err != nil {
		return false, err
	}
	return s.dress(name, component, func(inventory) (scene.Material, error) { return chosen.Material(), nil })
}

// dress covers the whole of an object, or the floor, and reports whether there is one of the name.
func (s *server) dress(
	name string, component int, get func(inventory) (scene.Material, error),
) (found bool, err error) {
	if component != 0 {
		return false, errors.New("an object has one material, so its component_id is 0")
	}
	found = s.restage(func(all inventory) *scene.Scene {
		thing, known := all.named(name)
		if !known {
			return all.Scene
		}
		var m scene.Material
		if m, err = get(all); err != nil {
			return all.Scene
		}
		if thing.Name == scene.FloorName {
			return resurrounded(all.Scene, func(around *scene.Surroundings) { around.Floor = onFloor(m, around.Floor) })
		}
		next := restyled(all.Scene, func(b scene.Body) bool { return b.Name == thing.Name }, wearing(m))
		if next == all.Scene {
			err = fmt.Errorf("%.60q is a vehicle, whose material cannot be changed", name)
		}
		return next
	})
	return found, err
}

// onFloor returns a material for the floor, which has no body to take a colour from, and no sides.
func onFloor(m, was scene.Material) scene.Material {
	const pictureWidth = 4 // m
	if was.Fitted {        // a picture's white is no colour for a floor
		was = scene.UsualSurroundings().Floor
	}
	if m.Tinted {
		m.Tinted = false
		m.Colour = was.Colour
	}
	if m.Fitted {
		m.Repeat = pictureWidth
	}
	return m
}

// wearing lays a picture by a model's own texture coordinates, if it has used them before.
func wearing(m scene.Material) func(*scene.Body) {
	mapped := func(own scene.Material) bool { return own.Texture != nil && own.Repeat == 0 && !own.Fitted }
	return func(b *scene.Body) {
		worn := m
		worn.Fitted = m.Fitted && !slices.ContainsFunc(b.Materials, mapped)
		b.Materials = slices.Repeat([]scene.Material{worn}, max(len(b.Materials), 1))
	}
}

// swapTextures has one list of textures for all objects. Like AirSim it takes each index round its list, so any
// component and any material is an object's only one.
func (s *server) swapTextures(_ context.Context, tags string, texture, _, _ int) ([]string, error) {
	wanted := strings.Split(tags, ",")
	chosen := func(b scene.Body) bool {
		lacks := func(tag string) bool {
			tag = strings.TrimSpace(tag)
			return !slices.ContainsFunc(b.Tags, func(own string) bool { return strings.EqualFold(own, tag) })
		}
		return !isLight(b) && !slices.ContainsFunc(wanted, lacks)
	}
	surfaces := scene.Surfaces()
	wear := wearing(surfaces[(texture%len(surfaces)+len(surfaces))%len(surfaces)].Material())
	names := []string{}
	s.restage(func(all inventory) *scene.Scene {
		return restyled(all.Scene, chosen, func(b *scene.Body) {
			wear(b)
			names = append(names, b.Name)
		})
	})
	return names, nil
}
