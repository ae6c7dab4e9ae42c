package scene

import (
	"maps"
	"slices"
)

// MaterialName is that of a material that is made by code. With no name a surface is plain.
type MaterialName string

const plain MaterialName = "plain"

// MaterialNames returns every name, in the order of the alphabet.
func MaterialNames() []MaterialName { return slices.Sorted(maps.Keys(materials)) }

// materials are lists of one, which bodies share. All but the screen take the colour of their body.
var materials = map[MaterialName][]Material{
	plain:        {plainMaterial},
	"cardboard":  {{Tinted: true, Texture: painted(256, cardboard), Repeat: 1.2, Gloss: 0.1}},
	"concrete":   {{Tinted: true, Texture: painted(512, concrete), Repeat: 6, Gloss: 0.3}},
	"corrugated": {{Tinted: true, Texture: painted(128, corrugated), Repeat: 2, Gloss: 0.2}},
	"deck":       {{Tinted: true, Texture: painted(256, deck), Repeat: 2, Gloss: 0.4}},
	"fabric":     {{Tinted: true, Texture: painted(128, fabric), Repeat: 4}},
	"glow":       {{Tinted: true, Glow: 3}},
	"grass":      {{Tinted: true, Texture: painted(512, grass), Repeat: 12}},
	"grid":       {{Tinted: true, Texture: painted(512, grid), Repeat: 5, Gloss: 0.1}},
	"matt":       {{Tinted: true}},
	"metal":      {{Tinted: true, Gloss: 0.7}},
	"paint":      {{Tinted: true, Gloss: 0.45}},
	"speaker":    {{Tinted: true, Texture: painted(128, speaker), Repeat: 0.5, Gloss: 0.3}},
	"wood":       {{Tinted: true, Texture: painted(256, wood), Repeat: 1.2, Gloss: 0.2}},
	// A screen is dark and glows strongly, so that a light on it does not wash its picture out.
	"screen": {{Colour: Colour{40, 40, 40}, Texture: painted(512, screen), Repeat: 16, Drift: 0.02, Glow: 60}},
}

// Surfaces returns the materials that have a texture and no light of their own, and so suit any body.
func Surfaces() []MaterialName {
	return []MaterialName{"cardboard", "concrete", "corrugated", "deck", "fabric", "grass", "grid", "wood"}
}

// Material returns the one with the name, or else the plain one.
func (n MaterialName) Material() Material {
	if list := materials[n]; list != nil {
		return list[0]
	}
	return plainMaterial
}
