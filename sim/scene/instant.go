package scene

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Instant is a scene at one time, over an endless floor.
type Instant struct {
	FloorID int                // in segmentation
	floor   float64            // its height
	Hidden  func(*Placed) bool // nil to see every body
	groups  []group            // the last has all that moves
}

// At returns what is solid in the scene at a time, with some visitors, such as vehicles.
func (s *Scene) At(seconds, floor float64, visitors []Body) *Instant {
	placed := s.movers(seconds, visitors, place)
	return &Instant{floor: floor, groups: append(slices.Clip(s.still), newGroup(placed))}
}

// Seen is [Scene.At] as sensors see it: with the scenery, and with each body in its pose.
func (s *Scene) Seen(seconds, floor float64, visitors []Body) *Instant {
	placed := s.movers(seconds, visitors, pose)
	for _, p := range s.dressing.moving {
		placed = append(placed, pose(p.Body, p.Index, seconds))
	}
	return &Instant{floor: floor, groups: append(slices.Clip(s.still), s.dressing.still, newGroup(placed))}
}

func (s *Scene) movers(seconds float64, visitors []Body, placing func(*Body, int, float64) Placed) []Placed {
	placed := make([]Placed, 0, len(s.moving.bodies)+len(visitors))
	for _, p := range s.moving.bodies {
		placed = append(placed, placing(p.Body, p.Index, seconds))
	}
	for _, p := range s.moved.bodies {
		placed = append(placed, placing(p.Body, p.Index, seconds))
	}
	for i := range visitors {
		placed = append(placed, placing(&visitors[i], len(s.Bodies)+1+i, seconds))
	}
	return placed
}

// Floor returns the height of the floor.
func (in *Instant) Floor() float64 { return in.floor }

// Split returns the bodies that stand still, and those that move.
func (in *Instant) Split() (still, moving *Instant) {
	last := len(in.groups) - 1
	still, moving = new(*in), new(*in)
	still.groups, moving.groups = in.groups[:last], in.groups[last:]
	return still, moving
}

// Shares reports whether it was made with the very same bodies as another, and not only with equal ones.
func (in *Instant) Shares(other *Instant) bool {
	return slices.EqualFunc(in.groups, other.groups, func(a, b group) bool {
		return len(a.bodies) == len(b.bodies) && (len(a.bodies) == 0 || &a.bodies[0] == &b.bodies[0])
	})
}

// Bodies returns every body, in no order.
func (in *Instant) Bodies() iter.Seq[*Placed] {
	return func(yield func(*Placed) bool) {
		for _, g := range in.groups {
			for i := range g.bodies {
				if !yield(&g.bodies[i]) {
					return
				}
			}
		}
	}
}

// Surface is a flat piece of a body.
type Surface struct {
	Body   *Placed // nil for the floor
	Normal r3.Vec  // of unit length, in the world, on the side that is seen

	triangle int32 // of the body's mesh, if it was drawn
}

// Cast returns the first surface along a unit direction, and its distance, which is infinite if none is within reach.
func (in *Instant) Cast(from, along r3.Vec, reach float64) (Surface, float64) {
	var r ray
	found, nearest := in.castFloor(&r, from, along, reach)
	for i := range in.groups {
		in.groups[i].cast(&r, in.Hidden, &nearest, &found)
	}
	return found.seen(along, nearest, reach)
}

// castFloor sets a ray, and returns how far it goes with no body in its way.
func (in *Instant) castFloor(r *ray, from, along r3.Vec, reach float64) (Surface, float64) {
	r.set(from, along)
	if floor := (in.floor - from.Z) / along.Z; floor >= 0 && floor < reach {
		reach = floor
	}
	return Surface{Normal: r3.Vec{Z: 1}}, reach
}

// seen returns the result of a cast, given a surface whose normal is in its body's frame.
func (s Surface) seen(along r3.Vec, distance, reach float64) (Surface, float64) {
	if distance == reach {
		return Surface{}, math.Inf(1)
	}
	if b := s.Body; b != nil {
		n := b.Turned(s.Normal)
		s.Normal = r3.Scale(math.Copysign(1/geom.Length(n), -r3.Dot(n, along)), n)
	}
	return s, distance
}

// cast is [tree.search] written out for rays, which are so many that its calls would double their cost. It
// leaves the normal in the body's frame.
func (g *group) cast(r *ray, hidden func(*Placed) bool, nearest *float64, found *Surface) {
	if len(g.tree) == 0 || r.reach(&g.tree[0].Box) >= *nearest {
		return
	}
	var waiting [maxDepth]struct {
		node  int32
		reach float32
	}
	for n, top := &g.tree[0], 0; ; {
		if n.count == 0 {
			near, far := n.first, n.first+1
			nearReach, farReach := r.reach(&g.tree[near].Box), r.reach(&g.tree[far].Box)
			if farReach < nearReach {
				near, far, nearReach, farReach = far, near, farReach, nearReach
			}
			if farReach < *nearest {
				waiting[top].node = far
				waiting[top].reach = float32(0.999999 * farReach)
				top = top + 1
			}
			if nearReach < *nearest {
				n = &g.tree[near]
				continue
			}
		}
		for i := n.first; i < n.first+n.count; i++ {
			if b := &g.bodies[i]; hidden == nil || !hidden(b) {
				b.cast(r, nearest, found)
			}
		}
		top--
		for top >= 0 && float64(waiting[top].reach) >= *nearest {
			top--
		}
		if top < 0 {
			return
		}
		n = &g.tree[waiting[top].node]
	}
}

func (p *Placed) cast(r *ray, nearest *float64, found *Surface) {
	var local ray
	local.set(p.inverse.Point(r.from), p.inverse.direction(r.along))
	if normal, hit := p.Mesh.cast(&local, nearest); hit {
		found.Body, found.Normal = p, normal
	}
}

// Ground returns the height of what stands still below a point, or else of the floor.
func (s *Scene) Ground(at r3.Vec, floor float64) float64 {
	var r ray
	r.set(at, r3.Vec{Z: -1})
	drop := at.Z - floor
	for i := range s.still {
		s.still[i].cast(&r, nil, &drop, &Surface{})
	}
	return at.Z - drop
}

// Local returns a point of the world in the frame of the body's mesh, but still in metres.
func (p *Placed) Local(point r3.Vec) r3.Vec {
	local, scale := p.inverse.Point(point), p.Place.Scale()
	return r3.Vec{X: local.X * scale.X, Y: local.Y * scale.Y, Z: local.Z * scale.Z}
}

// Crosses returns how far along a move it passes through the opening of a gate, from 0 to 1, if it does.
func (p *Placed) Crosses(from, to r3.Vec) (share float64, through bool) {
	a, b := p.inverse.Point(from), p.inverse.Point(to)
	share = a.Y / (a.Y - b.Y)
	at := abs(geom.Between(a, b, share))
	return share, (a.Y < 0) != (b.Y < 0) && at.X < p.Gate.X/2 && at.Z < p.Gate.Z/2
}
