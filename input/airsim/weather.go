package airsim

import (
	"context"
	"fmt"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// weatherEnabled is the parameter that follows the amounts, and stands for simEnableWeather.
const weatherEnabled = 8

// amounts returns those of some weather, in the order of AirSim's WeatherParameter.
func amounts(w *scene.Weather) [weatherEnabled]*float64 {
	return [...]*float64{&w.Rain, &w.Wet, &w.Snow, &w.FallenSnow, &w.Leaves, &w.FallenLeaves, &w.Dust, &w.Fog}
}

func (s *server) enableWeather(_ context.Context, on bool) error {
	s.changeWeather(func() { s.looks.weatherOn = on })
	return nil
}

// setWeather does nothing while the weather is off, as in AirSim, but says so.
func (s *server) setWeather(ctx context.Context, parameter int, amount float64) error {
	if parameter < 0 || parameter > weatherEnabled {
		return fmt.Errorf("the weather parameter must be from 0 to %d", weatherEnabled)
	}
	if parameter == weatherEnabled {
		return s.enableWeather(ctx, amount > 0)
	}
	s.changeWeather(func() {
		if !s.looks.weatherOn && amount > 0 {
			s.Log("simSetWeatherParameter has no effect until simEnableWeather(True) is called")
			amount = 0
		}
		*amounts(&s.looks.weather)[parameter] = geom.Clamp(amount, 0, 1)
	})
	return nil
}

func (s *server) changeWeather(change func()) {
	s.restage(func(all inventory) *scene.Scene {
		change()
		var shown scene.Weather
		if s.looks.weatherOn {
			shown = s.looks.weather
		}
		return resurrounded(all.Scene, func(around *scene.Surroundings) { around.Weather = shown })
	})
}
