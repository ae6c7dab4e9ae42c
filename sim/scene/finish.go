package scene

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// MaxFaces is the most triangles of one file that keep their normals, textures and colours. Each takes 64 bytes.
const MaxFaces = 2_000_000

// Finish is a material as a model's file states it. Its levels are those of a screen, from 0 to 1.
type Finish struct {
	Colour   [3]float64
	Emission [3]float64 // may pass 1
	Gloss    float64
	Texture  *Texture // nil for none
}

// Material returns the nearest that can be drawn. That has one colour, so what it gives off is mixed into it.
func (f Finish) Material() Material {
	const brightest, emissionWeight = 4, 3 // a lamp is known more by its light than by its paint
	var mixed [3]float64
	strength := 0.0
	for i := range mixed {
		emission := geom.Clamp(f.Emission[i], 0, brightest)
		strength = max(strength, emission)
		mixed[i] = geom.Clamp(f.Colour[i], 0, 1) + emissionWeight*emission*emission
	}
	top := max(mixed[0], mixed[1], mixed[2])
	m := Material{Texture: f.Texture, Gloss: geom.Clamp(f.Gloss, 0, 1)}
	for i, level := range mixed {
		m.Colour[i] = uint8(math.Round(255 * level / max(top, 1)))
	}
	if strength > 0 {
		share := strength / geom.Clamp(top, 0.01, 1) // of its colour, on a screen
		m.Glow = min(share*share, brightest)
	}
	return m
}

// PlainMaterial returns that of a face which has none: the body's colour.
func PlainMaterial() Material { return plainMaterial }

// SetNormals makes the face smooth, by normals of any length. If one has no direction, the face is flat.
func (f *Face) SetNormals(normals [3]r3.Vec) {
	for i, n := range normals {
		length := geom.Length(n)
		if !(length > 1e-30 && length < 1e30) {
			f.Normals = [3][3]float32{}
			return
		}
		f.Normals[i] = [3]float32{float32(n.X / length), float32(n.Y / length), float32(n.Z / length)}
	}
}

// simplified returns the face as a flat one if all its normals are its triangle's own, as exporters write them for
// a box. The edge between two flat faces is drawn sharp, and they are quicker to light.
func (f Face) simplified(normal r3.Vec) Face {
	const parallel = 0.9999 // the cosine of about 0.8°
	normal = r3.Unit(normal)
	for _, n := range f.Normals {
		if math.Abs(r3.Dot(normal, r3.Vec{X: float64(n[0]), Y: float64(n[1]), Z: float64(n[2])})) < parallel {
			return f
		}
	}
	f.Normals = [3][3]float32{}
	return f
}

// SetUV places a corner on the texture. A coordinate that is not finite, or is absurd, counts as 0.
func (f *Face) SetUV(corner int, u, v float64) {
	const farthest = 1e6 // repeats
	for axis, value := range [...]float64{u, v} {
		f.UV[corner][axis] = 0
		if math.Abs(value) < farthest {
			f.UV[corner][axis] = float32(value)
		}
	}
}

// Faced returns the same shape, with the look that a function gives each triangle by its corners.
func (m *Mesh) Faced(look func(corners [3]r3.Vec) Face) *Mesh {
	faced := *m
	faced.faces = make([]Face, len(m.triangles))
	for i, t := range m.triangles {
		faced.faces[i] = look([3]r3.Vec{m.vertices[t[0]], m.vertices[t[1]], m.vertices[t[2]]})
	}
	return &faced
}
