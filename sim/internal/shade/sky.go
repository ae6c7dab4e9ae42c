package shade

import (
	"cmp"

	"drone-sim/sim/scene"
)

// daylight is the light of the sky and the sun when the sun has a height: the sine of its elevation.
type daylight struct {
	height               float32
	zenith, horizon, sun vec
}

var daylights = [...]daylight{
	{-0.3, vec{0.001, 0.002, 0.006}, vec{0.006, 0.008, 0.018}, vec{}},
	{-0.1, vec{0.012, 0.022, 0.07}, vec{0.1, 0.07, 0.1}, vec{}},
	{0, vec{0.05, 0.1, 0.26}, vec{0.55, 0.32, 0.22}, vec{}},
	{0.05, vec{0.08, 0.15, 0.38}, vec{0.7, 0.46, 0.3}, vec{1.5, 0.65, 0.22}},
	{0.25, vec{0.11, 0.24, 0.6}, vec{0.68, 0.68, 0.7}, vec{1.9, 1.5, 1.05}},
	{0.6, vec{0.1, 0.27, 0.75}, vec{0.6, 0.73, 0.92}, vec{1.85, 1.72, 1.5}},
}

func daylightAt(height float32) daylight {
	i := 1
	for i < len(daylights)-1 && daylights[i].height < height {
		i++
	}
	a, b := daylights[i-1], daylights[i]
	share := within((height - a.height) / (b.height - a.height))
	return daylight{
		height:  height,
		zenith:  a.zenith.toward(b.zenith, share),
		horizon: a.horizon.toward(b.horizon, share),
		sun:     a.sun.toward(b.sun, share),
	}
}

// sky is the light that comes from far away, and the air that it passes.
type sky struct {
	daylight
	toSun        vec
	above, below vec     // the light from all round on a surface that faces up, and down
	air          vec     // the colour of the far distance
	thickness    float32 // of the air, for each metre
}

func newSky(s *scene.Surroundings, seconds float64) sky {
	const (
		clearAir = 4000 // m that one can see
		unseen   = 3    // the optical depth at which things vanish
	)
	k := sky{toSun: single(s.ToSun(seconds)), thickness: float32(unseen / cmp.Or(s.Fog, clearAir))}
	k.daylight = daylightAt(k.toSun.z)
	k.air = k.horizon
	if s.Fog > 0 {
		murk := within(k.thickness * 100)
		k.air = k.horizon.toward(grey(k.horizon.sum()/3.5), 0.8*murk)
		k.sun = k.sun.scaled(1 / (1 + k.thickness*20))
	}
	if s.Weather != (scene.Weather{}) {
		k.cloud(&s.Weather)
	}
	dome := k.zenith.toward(k.horizon, 0.5)
	dome = dome.toward(grey(dome.sum()/3), 0.6).scaled(0.7)
	bounce := lightOf(s.Floor.Colour).times(dome.along(k.sun, within(k.toSun.z)))
	k.above = dome.add(grey(float32(s.Fill)))
	k.below = bounce.scaled(0.6).add(grey(0.45 * float32(s.Fill)))
	return k
}

// ochre is the tint of dust.
var ochre = vec{1.25, 0.85, 0.45}

// cloud hides the sun and the blue, and thickens the air. In the worst fog one sees 20 m.
func (k *sky) cloud(w *scene.Weather) {
	rain, snow, dust, fog := float32(w.Rain), float32(w.Snow), float32(w.Dust), float32(w.Fog)
	overcast := root(within(1.3 * max(rain, snow, fog, 0.7*dust)))
	cloud := vec{0.95, 1, 1.07}.toward(ochre, root(dust)).scaled(k.horizon.sum() / 3 * (0.9 - 0.45*rain))
	k.zenith = k.zenith.toward(cloud.scaled(0.7), overcast)
	k.horizon = k.horizon.toward(cloud, overcast)
	k.air = k.air.toward(cloud, overcast)
	k.sun = k.sun.scaled(1 - overcast)
	k.thickness += 0.15*fog*fog + 0.07*dust*dust + 0.015*snow + 0.008*rain
}

// ambient returns the light from all round on a surface. It favours two sides and the eye, as a photographer's
// reflectors would, so that shapes still read where no sun or spot reaches.
func (k *sky) ambient(normal, toEye vec) vec {
	main, side := within(normal.dot(vec{-0.35, -0.55, 0.76})), within(normal.dot(vec{0.8, 0.45, 0.4}))
	strength := (0.55 + 0.8*main + 0.3*side) * (0.7 + 0.5*within(normal.dot(toEye)))
	return k.below.toward(k.above, 0.5+0.5*normal.z).scaled(strength)
}

// clearness returns the share of light that passes through some metres of air. It is nearly an exponential.
func (k *sky) clearness(distance float32) float32 {
	depth := k.thickness * distance
	return 1 / (1 + depth*(1+depth*(0.5+depth*0.25)))
}

// seen returns the sky in a unit direction.
func (k *sky) seen(direction vec) vec {
	const layer = 40 // m: the height of the fog
	if direction.z <= 0 {
		return k.air
	}
	low := 1 - direction.z
	colour := k.zenith.toward(k.horizon, low*low*low*low)
	offSun := 1 - direction.dot(k.toSun)
	disc := 20 * within(3-offSun*2e4)
	colour = colour.along(k.sun, disc+0.35/(1+offSun*60))
	return k.air.toward(colour, k.clearness(layer/direction.z))
}
