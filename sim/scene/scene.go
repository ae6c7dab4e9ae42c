// Package scene is what stands on the stage. One scene serves the wireframe, collisions and every sensor.
//
// A [Scene] never changes, so any goroutine may ask it. Whatever moves in it does so as a function of time.
// [Scene.Move] is the one exception, for a scene that is not shared.
package scene

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// FloorName is what the floor is called. Its index is 0, and so is its usual ID.
const FloorName = "floor"

// Body is one mesh in its place.
type Body struct {
	Name   string
	Mesh   *Mesh
	Place  Transform
	Colour Colour
	Tags   []string
	ID     int    // in segmentation; [New] numbers the bodies from 1
	Gate   r3.Vec // the size of its opening, if it is a gate

	Materials []Material // of its faces; a face with none has the body's colour
	Light     *Light     // nil for none
	Loose     *Loose     // nil for one that does not fall and cannot be pushed
	Scenery   bool       // sensors see it, and nothing hits it: see [Scene.Scenery]
	// Pose gives the mesh that sensors see at a time, such as a walking figure's. With nil they see Mesh.
	Pose func(seconds float64) *Mesh

	// Motion gives the place at a time, in seconds. It is nil for a body that stands still.
	Motion func(seconds float64) Transform
	swept  r3.Box                       // all that a moving one may reach
	aside  func(seconds float64) r3.Vec // from its place to where a moving one is seen; nil for nothing
}

// At returns its place at a time.
func (b *Body) At(seconds float64) Transform {
	if b.Motion != nil {
		return b.Motion(seconds)
	}
	return b.Place
}

// Shown returns the place at which it is seen at a time. That is its own, but for a walker who makes way for another.
func (b *Body) Shown(seconds float64) Transform {
	t := b.At(seconds)
	if b.aside != nil && b.Motion != nil {
		t.Origin = r3.Add(t.Origin, b.aside(seconds))
	}
	return t
}

func (b *Body) isGate() bool { return b.Gate != r3.Vec{} }

// Buffers returns its vertices in the world at a time, and three indices into them for each triangle.
func (b *Body) Buffers(seconds float64) (vertices []r3.Vec, indices []int32) {
	place := b.At(seconds)
	for _, v := range b.Mesh.vertices {
		vertices = append(vertices, place.Point(v))
	}
	for _, t := range b.Mesh.triangles {
		if place.volume() < 0 { // a mirror turns the faces inside out
			t[1], t[2] = t[2], t[1]
		}
		indices = append(indices, t[:]...)
	}
	return vertices, indices
}

// Placed is a body at one instant.
type Placed struct {
	*Body
	Index   int   // from 1, in the scene's order; visitors follow its bodies. Scenery counts down from -2
	Mesh    *Mesh // the body's, or that of its pose
	Place   Transform
	Bounds  r3.Box
	inverse Transform
}

func place(b *Body, index int, seconds float64) Placed { return put(b, index, b.Mesh, b.At(seconds)) }

// pose is place for a body as it is seen.
func pose(b *Body, index int, seconds float64) Placed {
	if b.Pose == nil {
		return place(b, index, seconds)
	}
	return put(b, index, b.Pose(seconds), b.Shown(seconds))
}

func put(b *Body, index int, mesh *Mesh, t Transform) Placed {
	return Placed{b, index, mesh, t, t.bounds(mesh.tree[0].Box), t.inverse()}
}

// group is some bodies, in the order of a tree of their bounds.
type group struct {
	tree   tree
	bodies []Placed
}

func newGroup(bodies []Placed) (g group) {
	boxes := make([]r3.Box, len(bodies))
	for i := range bodies {
		boxes[i] = bodies[i].Bounds
	}
	var order []int32
	g.tree, order = newTree(boxes, 1)
	g.bodies = make([]Placed, len(order))
	for at, i := range order {
		g.bodies[at] = bodies[i]
	}
	return g
}

// Scene is a set of bodies. Its zero value is empty.
type Scene struct {
	Bodies []Body
	Gates  []Placed // in the order that they are flown
	Loose  []Placed // where they start: see [Scene.Moved]
	// Scenery is what is only seen. It stands apart so that it changes no index or ID of a body or a vehicle.
	Scenery []Body

	still  []group // one, and a few more after [Scene.With]
	moving group   // by their swept bounds
	moved  group   // the loose ones, where they are
	store  *bodyStore

	dressing     dressing
	surroundings *Surroundings // nil for the usual ones
}

// New returns a scene of bodies whose places are usable. It numbers them, and sets the scenery apart.
func New(bodies []Body) *Scene {
	solid := slices.DeleteFunc(slices.Clone(bodies), func(b Body) bool { return b.Scenery })
	for i := range solid {
		solid[i].ID = i + 1
	}
	s := Assemble(solid)
	s.dress(bodies)
	return s
}

// Assemble is [New] for solid bodies that keep their IDs. The slice must not change afterwards.
func Assemble(bodies []Body) *Scene { return new(Scene).Holding(bodies) }

// Holding is [Assemble] that keeps the scenery and the surroundings of a scene.
func (s *Scene) Holding(bodies []Body) *Scene {
	s = &Scene{Bodies: bodies, Scenery: s.Scenery, dressing: s.dressing, surroundings: s.surroundings}
	var still, moving []Placed
	for i := range bodies {
		p := place(&bodies[i], i+1, 0)
		if p.isGate() {
			s.Gates = append(s.Gates, p)
		}
		switch {
		case p.Loose != nil:
			s.Loose = append(s.Loose, p)
		case p.Motion == nil: // so a solid body has poses only if it moves
			still = append(still, p)
		default:
			p.Bounds = p.swept
			moving = append(moving, p)
		}
	}
	s.still = []group{newGroup(still)}
	s.moving = newGroup(moving)
	return s
}

// groups yields those that stand still, and then those that move.
func (s *Scene) groups(yield func(*group) bool) {
	for i := range s.still {
		if !yield(&s.still[i]) {
			return
		}
	}
	if yield(&s.moving) && len(s.moved.bodies) > 0 {
		yield(&s.moved)
	}
}

// Bounds returns the box round all that it holds, and the origin.
func (s *Scene) Bounds() (bounds r3.Box) {
	for g := range s.groups {
		if len(g.tree) > 0 {
			grow(&bounds, g.tree[0].Min, g.tree[0].Max)
		}
	}
	return bounds
}

// Name returns the name of the body with an index, or of the floor for 0.
func (s *Scene) Name(index int) string {
	if index == 0 {
		return FloorName
	}
	if index <= firstScenery {
		return s.Scenery[firstScenery-index].Name
	}
	return s.Bodies[index-1].Name
}
