package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Almanac moves the sun as it moves over a place on Earth, whose north is +Y.
type Almanac struct {
	Latitude, Longitude float64 // °
	Date                float64 // s from the start of 1970, in UTC
	Since               float64 // s on the scene's clock at which it is that date
	Speed               float64 // s of the date for each of the scene's
	Interval            float64 // s of the scene's from one move of the sun to the next; 0 for a smooth one
}

// DateAt returns the date by which the sun stands at a time of the scene.
func (a *Almanac) DateAt(seconds float64) float64 {
	elapsed := seconds - a.Since
	if a.Interval > 0 {
		elapsed -= math.Mod(elapsed, a.Interval)
	}
	return a.Date + a.Speed*elapsed
}

// toSun follows the Astronomical Almanac's short formulas, which are good to 0.01° from 1950 to 2050.
func (a *Almanac) toSun(seconds float64) r3.Vec {
	const noonOf2000, day = 946_728_000, 86400 // s
	days := (a.DateAt(seconds) - noonOf2000) / day
	anomaly := geom.Radians(357.528 + 0.9856003*days)
	longitude := geom.Radians(280.46 + 0.9856474*days + 1.915*math.Sin(anomaly) + 0.02*math.Sin(2*anomaly))
	obliquity := geom.Radians(23.439 - 4e-7*days)
	sidereal := geom.Radians(280.46061837 + 360.98564736629*days + a.Longitude)

	onEcliptic := r3.Vec{X: math.Cos(longitude), Y: math.Sin(longitude)}
	amongStars := r3.Rotate(onEcliptic, obliquity, r3.Vec{X: 1})
	// Here X is where the meridian meets the equator, Y is east and Z is the pole.
	local := r3.Rotate(amongStars, -sidereal, r3.Vec{Z: 1})
	sin, cos := math.Sincos(geom.Radians(a.Latitude))
	return r3.Vec{X: local.Y, Y: cos*local.Z - sin*local.X, Z: sin*local.Z + cos*local.X}
}

// ToSun returns the unit direction of the sun at a time of the scene.
func (s Surroundings) ToSun(seconds float64) r3.Vec {
	if s.Almanac != nil {
		return s.Almanac.toSun(seconds)
	}
	const noonElevation = 58 * math.Pi / 180
	sin, cos := math.Sincos((s.Hour - 6) * math.Pi / 12)
	return r3.Vec{X: cos, Y: -sin * math.Cos(noonElevation), Z: sin * math.Sin(noonElevation)}
}
