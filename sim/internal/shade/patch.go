package shade

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
)

const simpleMesh = 256 // triangles

// patch is a surface, ready to be lit.
type patch struct {
	body     bool // it is not the floor
	broad    bool // it is the floor or a side of a box, on which shadows are plain to see
	normal   vec
	smooth   bool
	detailed bool     // it is smooth and part of a fine model, such as a face, and is lit at every pixel
	normals  [3]gauge // the X, Y and Z of a smooth one's normal

	colour        vec
	gloss, glow   float32
	texture       *scene.Texture // nil for none
	width, height float32        // its texels
	u, v          gauge
	lights        lightSet // that may reach it
}

// alike reports whether one pixel may show two surfaces as one.
func alike(a, b *scene.Surface) bool {
	if a.Body != b.Body {
		return false
	}
	faceA, faceB := a.Face(), b.Face()
	if faceA.Material != faceB.Material {
		return false
	}
	const flat, gentle = 0.999, 0.7 // cosines of the angle between them
	cosine := r3.Dot(a.Normal, b.Normal)
	if !faceA.Smooth() || !faceB.Smooth() {
		return cosine > flat
	}
	return cosine > gentle || a.Body.Mesh.Triangles() <= simpleMesh
}

func (f *frame) floorPatch() patch {
	m := &f.surroundings.Floor
	p := patch{broad: true, normal: vec{z: 1}, lights: math.MaxUint64}
	p.wear(m, m.Colour)
	if m.Texture != nil {
		per := 1 / max(m.Repeat, 1e-3)
		origin := r3.Scale(-1, f.Lens.Position)
		p.u = repeating(r3.Vec{X: per}, origin, m.Drift*f.Time)
		p.v = repeating(r3.Vec{Y: -per}, origin, 0)
	}
	return p
}

func (p *patch) wear(m *scene.Material, bodyColour scene.Colour) {
	p.colour = lightOf(m.Colour)
	if m.Tinted {
		p.colour = lightOf(bodyColour)
	}
	p.gloss = float32(m.Gloss)
	p.glow = float32(m.Glow)
	p.texture = m.Texture
	if m.Texture != nil {
		width, height := m.Texture.Size()
		p.width = float32(width)
		p.height = float32(height)
	}
}

// repeating is newGauge for a value of which only the fraction counts, and so keeps its precision.
func repeating(per, point r3.Vec, value float64) gauge {
	_, base := math.Modf(value - r3.Dot(per, point))
	return gauge{single(per), float32(base)}
}

// prepare makes the patch of a surface on a body.
func (p *patch) prepare(f *frame, s *scene.Surface) {
	face, m := s.Face(), s.Material()
	p.body = true
	p.broad = s.Body.Mesh == scene.Cube()
	p.normal = single(s.Normal)
	p.smooth = face.Smooth()
	p.detailed = p.smooth && s.Body.Mesh.Triangles() > simpleMesh
	p.wear(m, s.Body.Colour)
	if l := s.Body.Light; l != nil && (l.Off || l.Intensity == 0) {
		p.glow = 0
	}
	mapped := m.Texture != nil && m.Repeat == 0 && !m.Fitted
	if p.smooth || mapped {
		t := newTriangle(s, f.Lens.Position)
		if p.smooth {
			p.bend(s, &t)
		}
		if mapped {
			uv := &face.UV
			p.u = repeating(t.slope(uv[0][0], uv[1][0], uv[2][0]), t.first, float64(uv[0][0])+m.Drift*f.Time)
			p.v = repeating(t.slope(uv[0][1], uv[1][1], uv[2][1]), t.first, float64(uv[0][1]))
		}
	}
	if m.Fitted {
		p.fit(s, f.Lens.Position)
	} else if m.Texture != nil && !mapped {
		across, up := boxAxes(s)
		origin := r3.Sub(s.Body.Place.Origin, f.Lens.Position)
		p.u = repeating(r3.Scale(1/m.Repeat, across), origin, 0.5+m.Drift*f.Time)
		p.v = repeating(r3.Scale(-1/m.Repeat, up), origin, 0.5)
	}
}

// fit stretches the texture over the side of the body's own box that a surface faces most, to be read from outside.
func (p *patch) fit(s *scene.Surface, eye r3.Vec) {
	place, box := &s.Body.Place, s.Body.Mesh.Bounds()
	size, scale := box.Size(), place.Scale()
	size = r3.Vec{X: size.X * scale.X, Y: size.Y * scale.Y, Z: size.Z * scale.Z}
	perMetre := func(axis r3.Vec) float64 {
		return 1 / max(math.Abs(r3.Dot(place.Attitude().Undo(axis), size)), 1e-6)
	}
	across, up := boxAxes(s)
	outwards := math.Copysign(1, r3.Dot(r3.Cross(across, up), s.Normal))
	middle := r3.Sub(place.Point(box.Center()), eye)
	p.u = repeating(r3.Scale(outwards*perMetre(across), across), middle, 0.5)
	p.v = repeating(r3.Scale(-perMetre(up), up), middle, 0.5)
}

// bend takes the normals of the corners, turned to the side that is seen.
func (p *patch) bend(s *scene.Surface, t *triangle) {
	var n [3]vec
	for i, own := range &s.Face().Normals {
		n[i] = single(s.Body.Turned(r3.Vec{X: float64(own[0]), Y: float64(own[1]), Z: float64(own[2])})).unit()
		if n[i].dot(p.normal) < 0 {
			n[i] = n[i].scaled(-1)
		}
	}
	p.normals[0] = newGauge(t.slope(n[0].x, n[1].x, n[2].x), t.first, float64(n[0].x))
	p.normals[1] = newGauge(t.slope(n[0].y, n[1].y, n[2].y), t.first, float64(n[0].y))
	p.normals[2] = newGauge(t.slope(n[0].z, n[1].z, n[2].z), t.first, float64(n[0].z))
}

// boxAxes returns the two unit axes of the side of the body's own box that a surface faces most.
func boxAxes(s *scene.Surface) (across, up r3.Vec) {
	place := &s.Body.Place
	x, y, z := r3.Unit(place.X), r3.Unit(place.Y), r3.Unit(place.Z)
	onX, onY, onZ := math.Abs(r3.Dot(x, s.Normal)), math.Abs(r3.Dot(y, s.Normal)), math.Abs(r3.Dot(z, s.Normal))
	switch {
	case onX > onY && onX > onZ:
		return y, z
	case onY > onZ:
		return x, z
	}
	return x, y
}

// triangle tells how much of a value at each corner holds at a point.
type triangle struct {
	first             r3.Vec // corner, from the eye
	toSecond, toThird r3.Vec // the change in those corners' shares for each metre
}

func newTriangle(s *scene.Surface, eye r3.Vec) triangle {
	a, b, c := s.Corners()
	ab, ac := r3.Sub(b, a), r3.Sub(c, a)
	normal := r3.Cross(ab, ac)
	normal = r3.Scale(1/r3.Norm2(normal), normal)
	return triangle{r3.Sub(a, eye), r3.Cross(ac, normal), r3.Cross(normal, ab)}
}

// slope returns the change for each metre of what has three values at the corners.
func (t *triangle) slope(a, b, c float32) r3.Vec {
	return r3.Add(r3.Scale(float64(b-a), t.toSecond), r3.Scale(float64(c-a), t.toThird))
}

// lightsOn returns those that may reach a body.
func (f *frame) lightsOn(b *scene.Placed) (set lightSet) {
	middle, size := single(r3.Sub(b.Bounds.Center(), f.Lens.Position)), single(b.Bounds.Size())
	radius := root(size.dot(size)) / 2
	for i := range f.lights {
		if f.lights[i].touches(middle, radius) {
			set |= 1 << i
		}
	}
	return set
}

// sharpening is taken off each blur, since a footprint is longer than it is wide.
const sharpening = 0.4

// blur returns the logarithm of how many texels a pixel covers, on the side where that is most. It is given a
// point, and those some pixels right of it and below it.
func (p *patch) blur(at, right, below *lighting, pixels int) float32 {
	most := max(p.texels(right.u-at.u, right.v-at.v), p.texels(below.u-at.u, below.v-at.v))
	return roughLog2(most/float32(pixels*pixels))/2 - sharpening
}

// blurAlong is blur for the point at a depth along a ray.
func (p *patch) blurAlong(f *frame, ray vec, depth float32) float32 {
	slant := 1 / p.normal.dot(ray)
	right := f.right.along(ray, -p.normal.dot(f.right)*slant)
	down := f.down.along(ray, -p.normal.dot(f.down)*slant)
	most := max(p.texels(p.u.per.dot(right), p.v.per.dot(right)), p.texels(p.u.per.dot(down), p.v.per.dot(down)))
	return roughLog2(most*depth*depth)/2 - sharpening
}

// texels returns the square of the length of a step across the texture.
func (p *patch) texels(u, v float32) float32 { return u*u*p.width*p.width + v*v*p.height*p.height }
