package scene

import (
	"math"
	"math/rand/v2"
	"slices"

	"drone-sim/sim/geom"
)

// Varied returns the scene with its light and its materials changed by a seed: the hour, the air, the floor, the
// strength and colour of each light, and the colour and material of each body. Shapes, places, names and IDs stay.
func (s *Scene) Varied(seed int64) *Scene {
	const stream = 1 << 48 // past those from which objects are built
	v := variation{rand.New(rand.NewPCG(uint64(seed), stream))}
	surroundings := v.surroundings(s.Surroundings())
	return s.Holding(v.bodies(s.Bodies)).WithScenery(v.bodies(s.Scenery)).In(surroundings)
}

// variation draws the changes of one seed.
type variation struct{ *rand.Rand }

func (v variation) between(low, high float64) float64 { return geom.Lerp(low, high, v.Float64()) }

// factor is as often below 1 as above it.
func (v variation) factor(most float64) float64 { return math.Pow(most, v.between(-1, 1)) }

// surroundings leaves a night a night, since the scene's lights were set for one.
func (v variation) surroundings(s Surroundings) Surroundings {
	const foggy = 0.3 // the share of seeds
	if s.Hour > 6 && s.Hour < 18 {
		s.Hour = v.between(6.5, 17.5)
	} else {
		s.Hour = v.between(17.8, 20)
	}
	if v.Float64() < foggy {
		s.Fog = 300 * v.factor(3)
	}
	s.Haze = min(s.Haze*v.factor(2), 1)
	s.Fill *= v.factor(2)
	return Conditions{Floor: new(v.surface()), FloorColour: new(v.colour(s.Floor.Colour))}.Over(s)
}

func (v variation) bodies(bodies []Body) []Body {
	bodies = slices.Clone(bodies)
	for i := range bodies {
		b := &bodies[i]
		b.Colour = v.colour(b.Colour)
		switch {
		case b.Light != nil:
			b.Light = new(*b.Light)
			b.Light.Intensity *= v.factor(2)
		case b.wearsOneSurface():
			b.Materials = materials[v.surface()]
		default:
			b.Materials = v.recoloured(b.Materials)
		}
	}
	return bodies
}

// wearsOneSurface is false for a figure, a model with materials of its own, and whatever glows.
func (b *Body) wearsOneSurface() bool {
	return len(b.Materials) == 0 || len(b.Materials) == 1 && b.Materials[0].Tinted && b.Materials[0].Glow == 0
}

func (v variation) surface() MaterialName {
	surfaces := Surfaces()
	return surfaces[v.IntN(len(surfaces))]
}

// recoloured leaves a long list alone: it is a model's, and each of its many pieces would get a copy.
func (v variation) recoloured(list []Material) []Material {
	const longest = 32
	if len(list) > longest {
		return list
	}
	list = slices.Clone(list)
	for i := range list {
		list[i].Colour = v.colour(list[i].Colour)
	}
	return list
}

func (v variation) colour(c Colour) Colour {
	brightness := v.factor(1.3)
	for i, level := range c {
		c[i] = uint8(min(float64(level)*brightness*v.factor(1.2), 255))
	}
	return c
}
