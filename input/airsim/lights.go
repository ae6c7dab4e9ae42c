package airsim

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

const maxLights = 1000 // in the settings, and in a scene to which one is added

var errManyLights = fmt.Errorf("there may be up to %d lights", maxLights)

// lightAssets are the angles across the lights that can be spawned.
var lightAssets = map[string]float64{"PointLightBP": pointLight, "SpotLightBP": usualSpot}

func isLight(b scene.Body) bool { return b.Light != nil }

// withLights returns the scene with more lights as scenery, and gives each a name that is new.
func (s *server) withLights(all inventory, lights []lightSettings) *scene.Scene {
	const size = 0.03 // m: Unreal's lights have no body, and a camera at the middle of this one sees past it
	names := newNameIndex(all.Scene, nil)
	for i := range all.Drones {
		names.claim(all.Drones[i].Name)
	}
	bulbs := make([]scene.Body, len(lights))
	for i := range lights {
		l := &lights[i]
		l.name = names.claim(l.name)
		l.light.Axis = r3.Vec{Y: 1} // north, until it is turned
		s.looks.units[l.name] = l.unit
		bulbs[i] = scene.Bulb(l.name, placed(scene.Scaling(size), l.pose, all.origin), l.colour, l.light)
	}
	return all.Scene.WithMoreScenery(bulbs)
}

func (s *server) withStatedLights(all inventory) *scene.Scene {
	var headlamps []scene.Headlamp
	for _, l := range s.Settings.looks.headlamps {
		at := l.pose.over(sensor.Pose{}, r3.Vec{})
		l.light.Axis = onBody.Undo(at.Attitude.Apply(r3.Vec{X: 1}))
		headlamps = append(headlamps, scene.Headlamp{
			Name: l.name, Vehicle: l.vehicle, Offset: onBody.Undo(at.Position), Colour: l.colour, Light: l.light,
		})
	}
	return s.withLights(all, slices.Clone(s.Settings.looks.worldLights)).WithHeadlamps(headlamps)
}

// spawnLight adds one with an angle across it, and returns the name that it got.
func (s *server) spawnLight(name string, angle float64, at pose) (_ string, err error) {
	const household = 800 // lumens
	light := scene.Light{Intensity: lumens.intensity(household, angle), Angle: angle, Beamless: true}
	added := []lightSettings{{name: name, pose: at, colour: scene.Colour{255, 255, 255}, light: light, unit: lumens}}
	s.restage(func(all inventory) *scene.Scene {
		others := slices.DeleteFunc(slices.Clone(all.Scene.Scenery), func(b scene.Body) bool { return !isLight(b) })
		if place := placed(scene.Scaling(1), at, all.origin); !place.Usable() {
			err = errUnusable
		} else if len(others) >= maxLights {
			err = errManyLights
		} else {
			return s.withLights(all, added)
		}
		return all.Scene
	})
	return added[0].name, err
}

// lightNamed returns a test for the light that has any spelling of a name.
func (all inventory) lightNamed(name string) func(scene.Body) bool {
	name = all.listedName(name, false)
	return func(b scene.Body) bool { return isLight(b) && b.Name == name }
}

// moveLight reports whether there is one of the name. It stands still from then on.
func (s *server) moveLight(name string, to pose) (found bool, err error) {
	found = s.restage(func(all inventory) *scene.Scene {
		return restyled(all.Scene, all.lightNamed(name), func(b *scene.Body) {
			if place := placed(b.At(all.SceneTime()), to, all.origin); place.Usable() {
				b.Place, b.Motion = place, nil
			} else {
				err = errUnusable
			}
		})
	})
	return found, err
}

// destroyLight reports whether there was one of the name.
func (s *server) destroyLight(name string) bool {
	return s.restage(func(all inventory) *scene.Scene {
		kept := slices.DeleteFunc(slices.Clone(all.Scene.Scenery), all.lightNamed(name))
		if len(kept) == len(all.Scene.Scenery) {
			return all.Scene
		}
		delete(s.looks.units, all.listedName(name, false))
		return all.Scene.WithScenery(kept)
	})
}

func (s *server) changeWorldLight(name string, change func(*scene.Light, lightUnit)) bool {
	return s.restage(func(all inventory) *scene.Scene {
		return restyled(all.Scene, all.lightNamed(name), func(b *scene.Body) {
			b.Light = new(*b.Light)
			change(b.Light, s.looks.units[b.Name])
		})
	})
}

func (s *server) setWorldLightIntensity(_ context.Context, name string, amount float64) (bool, error) {
	return s.changeWorldLight(name, dimmer(amount)), nil
}

func (s *server) showWorldLight(_ context.Context, name string, on bool) (bool, error) {
	return s.changeWorldLight(name, toggle(on)), nil
}

func (s *server) changeHeadlamp(vehicle, name string, change func(*scene.Light, lightUnit)) (bool, error) {
	vehicle, err := with(s, vehicle, func(v visit) (string, error) { return v.drone.Name(), nil })
	if err != nil {
		return false, err
	}
	return s.restage(func(all inventory) *scene.Scene {
		headlamps := slices.Clone(all.Scene.Headlamps()) // in the order of the settings
		i := slices.IndexFunc(headlamps, func(h scene.Headlamp) bool { return h.Vehicle == vehicle && h.Name == name })
		if i < 0 {
			return all.Scene
		}
		change(&headlamps[i].Light, s.Settings.looks.headlamps[i].unit)
		return all.Scene.WithHeadlamps(headlamps)
	}), nil
}

func (s *server) setHeadlampIntensity(_ context.Context, vehicle, name string, amount float64) (bool, error) {
	return s.changeHeadlamp(vehicle, name, dimmer(amount))
}

func (s *server) showHeadlamp(_ context.Context, vehicle, name string, on bool) (bool, error) {
	return s.changeHeadlamp(vehicle, name, toggle(on))
}

func dimmer(amount float64) func(*scene.Light, lightUnit) {
	return func(l *scene.Light, unit lightUnit) { l.Intensity = unit.intensity(amount, l.Angle) }
}

func toggle(on bool) func(*scene.Light, lightUnit) {
	return func(l *scene.Light, _ lightUnit) { l.Off = !on }
}
