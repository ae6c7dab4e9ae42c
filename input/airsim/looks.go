package airsim

import (
	"drone-sim/input/internal/rpc"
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
