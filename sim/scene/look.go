package scene

import (
	"gonum.org/v1/gonum/spatial/r3"
)

// Material is how a surface answers light. It never changes, and bodies may share it.
type Material struct {
	Colour  Colour
	Tinted  bool     // it takes the body's colour in place of its own
	Texture *Texture // multiplies the colour; nil for none
	// Repeat is the width of the texture in metres, when it is laid on the sides of the body's own box. With 0
	// the texture follows the faces' coordinates.
	Repeat float64
	Fitted bool    // with no repeat, the texture is stretched once over each side of that box
	Drift  float64 // widths a second by which the texture slides
	Gloss  float64 // from 0, matt, to 1
	Glow   float64 // its own light: 1 shows its colour in the dark
}

// Face is the look of one triangle.
type Face struct {
	Normals  [3][3]float32 // at its corners, of unit length, in the mesh's frame; zeros for a flat face
	UV       [3][2]float32 // at its corners, in widths and heights from the texture's top left corner
	Material uint16        // an index into the body's materials
}

// Smooth reports whether it has normals of its own.
func (f *Face) Smooth() bool { return f.Normals[0] != [3]float32{} }

// Light is what a body gives off in its colour, from its origin and along its -Z.
type Light struct {
	Intensity float64 // 1 shows a surface well at 10 m
	Angle     float64 // rad across the beam; π or more for a bulb, which shines all round

	Axis       r3.Vec  // the unit direction in which it shines, in the body's frame; zeros for -Z
	Core       float64 // rad across the part of the beam that has its full strength; 0 for the usual
	Reach      float64 // m at which it has faded away; 0 for as far as it shows
	Off        bool
	Shadowless bool
	Beamless   bool // it does not show in haze
}

// Surroundings are the sky, the air and the floor of a scene.
type Surroundings struct {
	Hour  float64 // the time of day: the sun rises at 6 on the audience's right, and sets at 18
	Fog   float64 // m that one can see; 0 for clear air
	Haze  float64 // from 0 to 1: how much beams show
	Fill  float64 // light from all round, besides the sky's: 1 shows every surface well
	Floor Material

	Almanac *Almanac // places the sun in the hour's stead; nil for none. It never changes
	Weather Weather
}

// UsualSurroundings returns those of a scene that states none.
func UsualSurroundings() Surroundings {
	usual := Conditions{Floor: new(MaterialName("grid")), FloorColour: &Colour{120, 121, 123}}
	return usual.Over(Surroundings{Hour: 14.5, Haze: 0.3})
}

// Surroundings returns its sky, air and floor.
func (s *Scene) Surroundings() Surroundings {
	if s.surroundings == nil {
		return UsualSurroundings()
	}
	return *s.surroundings
}

// In returns the scene in other surroundings.
func (s *Scene) In(surroundings Surroundings) *Scene {
	next := *s
	next.surroundings = &surroundings
	return &next
}

var (
	plainFace     Face
	plainMaterial = Material{Tinted: true, Gloss: 0.15}
)

// Face returns the look of the triangle that [Instant.Draw] found.
func (s *Surface) Face() *Face {
	if s.Body == nil || s.Body.Mesh.faces == nil {
		return &plainFace
	}
	return &s.Body.Mesh.faces[s.triangle]
}

// Material returns that of the triangle that [Instant.Draw] found on a body.
func (s *Surface) Material() *Material {
	if i := int(s.Face().Material); i < len(s.Body.Materials) {
		return &s.Body.Materials[i]
	}
	return &plainMaterial
}

// Corners returns those of the triangle that [Instant.Draw] found on a body, in the world.
func (s *Surface) Corners() (a, b, c r3.Vec) {
	mesh, place := s.Body.Mesh, &s.Body.Place
	t := &mesh.triangles[s.triangle]
	return place.Point(mesh.vertices[t[0]]), place.Point(mesh.vertices[t[1]]), place.Point(mesh.vertices[t[2]])
}

// Turned returns a normal of the body's mesh as one in the world, of any length.
func (p *Placed) Turned(normal r3.Vec) r3.Vec {
	// A normal goes by the transposed inverse.
	return r3.Vec{X: r3.Dot(normal, p.inverse.X), Y: r3.Dot(normal, p.inverse.Y), Z: r3.Dot(normal, p.inverse.Z)}
}
