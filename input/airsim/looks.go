package airsim

import (
	"slices"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/scene"
)

// looks is what clients have said of the lit picture, beside what the scene holds. The editing lock guards it.
type looks struct {
	weatherOn bool
	weather   scene.Weather        // also while it is off
	units     map[string]lightUnit // of the world's lights, by name
	textures  map[digest]keptTexture
}

// lookSettings are what a settings.json says of it.
type lookSettings struct {
	timeOfDay   timeOfDay
	worldLights []lightSettings
	headlamps   []lightSettings
}

func (s *Settings) readLooks(root object) {
	s.looks.timeOfDay = readTimeOfDay(root.object("TimeOfDay"))
	s.looks.worldLights = readLights(root.object("WorldLights"), "")
	vehicles := root.object("Vehicles")
	for _, member := range s.Fleet {
		lights := vehicles.object(member.Name).object("Lights")
		s.looks.headlamps = append(s.looks.headlamps, readLights(lights, member.Name)...)
	}
	if len(s.looks.worldLights)+len(s.looks.headlamps) > maxLights {
		root.fail("WorldLights", errManyLights.Error())
	}
}

func (s *server) lookMethods() rpc.Methods {
	return rpc.Methods{
		"simSetTimeOfDay":                 s.setTimeOfDay,
		"simEnableWeather":                s.enableWeather,
		"simSetWeatherParameter":          s.setWeather,
		"simSetLightIntensity":            s.setWorldLightIntensity,
		"simSetWorldLightIntensity":       s.setWorldLightIntensity,
		"simSetWorldLightVisibility":      s.showWorldLight,
		"simSetVehicleLightIntensity":     s.setHeadlampIntensity,
		"simSetVehicleLightVisibility":    s.showHeadlamp,
		"simSetObjectMaterial":            s.setMaterial,
		"simSetObjectMaterialFromTexture": s.setTexture,
		"simSwapTextures":                 s.swapTextures,
	}
}

// furnish gives a scene that is new to the server the sun and the lights of the settings, and no weather.
func (s *server) furnish() {
	s.restage(func(all inventory) *scene.Scene {
		s.looks = looks{units: map[string]lightUnit{}, textures: map[digest]keptTexture{}}
		next, stated := all.Scene, &s.Settings.looks
		if len(stated.worldLights)+len(stated.headlamps) > 0 {
			next = s.withStatedLights(all)
		}
		if stated.timeOfDay.enabled {
			next = stated.timeOfDay.over(next, s.Origin, all.Moment)
		}
		return next
	})
}

// restage replaces the scene by one that is made off the world's lock, and reports whether that is another.
func (s *server) restage(remake func(all inventory) *scene.Scene) bool {
	s.editing.Lock()
	defer s.editing.Unlock()
	all := s.inventory()
	next := remake(all)
	if next != all.Scene {
		s.world(func(w *sim.World) { w.SetScene(next) })
	}
	return next != all.Scene
}

// restyled returns a scene with a change to each body and piece of scenery that is chosen. If none is, it is the same.
func restyled(was *scene.Scene, chosen func(scene.Body) bool, change func(*scene.Body)) *scene.Scene {
	changed := func(bodies []scene.Body) []scene.Body {
		bodies = slices.Clone(bodies)
		for i := range bodies {
			if chosen(bodies[i]) {
				change(&bodies[i])
			}
		}
		return bodies
	}
	next := was
	if slices.ContainsFunc(was.Bodies, chosen) {
		next = next.Holding(changed(was.Bodies))
	}
	if slices.ContainsFunc(was.Scenery, chosen) {
		next = next.WithScenery(changed(was.Scenery))
	}
	return next
}

// resurrounded returns a scene with a change to its surroundings.
func resurrounded(was *scene.Scene, change func(*scene.Surroundings)) *scene.Scene {
	around := was.Surroundings()
	change(&around)
	return was.In(around)
}
