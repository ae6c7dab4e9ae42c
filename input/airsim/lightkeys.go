package airsim

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

// lightUnit is Cosys-AirSim's IntensityUnit.
type lightUnit int

const (
	candelas lightUnit = iota
	lumens
	exposureValue
)

// intensity converts an amount of the unit, for a beam with an angle across it.
func (u lightUnit) intensity(amount, angle float64) float64 {
	const candelasInOne, strongest = 100, 1e4
	switch u {
	case candelas:
	case lumens:
		amount /= 2 * math.Pi * (1 - math.Cos(angle/2))
	case exposureValue:
		amount = math.Exp2(amount)
	}
	return geom.Clamp(amount/candelasInOne, 0, strongest)
}

// The angles across Unreal's lights, in radians.
const (
	usualSpot  = 88 * math.Pi / 180
	pointLight = 2 * math.Pi
)

// lightSettings are those of a light in the world or on a vehicle.
type lightSettings struct {
	name, vehicle string
	pose          pose
	colour        scene.Colour
	light         scene.Light
	unit          lightUnit
}

func readLights(lights object, vehicle string) (all []lightSettings) {
	for _, name := range lights.keys() {
		l := readLight(lights.object(name))
		l.name = name
		l.vehicle = vehicle
		all = append(all, l)
	}
	return all
}

func readLight(o object) (l lightSettings) {
	const spot, point, rectangle = 0, 1, 2
	number := func(key string, usual, least, most float64) float64 {
		return readIn(o, key, usual, setting.Range{Min: least, Max: most})
	}
	place := func(key string) float64 { return number(key, 0, -1e5, 1e5) }
	turn := func(key string) float64 { return geom.Radians(number(key, 0, -360, 360)) }
	l.pose.Position = &vector{place("X"), place("Y"), place("Z")}
	l.pose.Orientation = new(quaternion(geom.FromEuler(turn("Roll"), turn("Pitch"), turn("Yaw"))))

	// Unreal's angles are from the axis, and its spots open to 80° at most.
	across := func(key string, usual float64) float64 {
		return 2 * geom.Radians(geom.Clamp(number(key, usual, 0, 180), 1, 80))
	}
	switch read(o, "Type", 0.0) {
	case spot:
		l.light.Angle = across("OuterConeAngle", 44)
		l.light.Core = across("InnerConeAngle", 0)
	case point:
		l.light.Angle = pointLight
	case rectangle:
		l.light.Angle = across("BarnDoorAngle", 88)
	default:
		o.fail(o.path+"Type", "use 0 for a spot, 1 for a point or 2 for a rectangle")
	}
	l.unit = lightUnit(number("IntensityUnit", 0, 0, float64(exposureValue)))
	l.light.Intensity = l.unit.intensity(read(o, "Intensity", 8.0), l.light.Angle)
	l.light.Reach = number("AttenuationRadius", 1000, 1, 1e7) / 100
	l.light.Off = !read(o, "Enable", true)
	l.light.Shadowless = !read(o, "CastShadows", true)
	l.light.Beamless = true // or a headlamp would blind the camera beside it
	tint := glowAt(number("Temperature", 6500, 1000, 40000))
	for i, key := range [...]string{"ColorR", "ColorG", "ColorB"} {
		l.colour[i] = uint8(math.Round(number(key, 255, 0, 255) * tint[i]))
	}
	return l
}

// glowAt returns about the colour of a black body on a screen whose white is 6500 K, from Planck's law at three
// wavelengths. Its strongest level is 1.
func glowAt(kelvins float64) geom.XYZ {
	const white, planck, gamma = 6500, 14388, 2.2 // K; µm·K
	var levels geom.XYZ
	for i, wavelength := range [...]float64{0.62, 0.54, 0.45} { // µm
		levels[i] = math.Pow(math.Expm1(planck/wavelength/white)/math.Expm1(planck/wavelength/kelvins), 1/gamma)
	}
	return geom.XYZOf(r3.Scale(1/max(levels[0], levels[1], levels[2]), levels.Vec()))
}
