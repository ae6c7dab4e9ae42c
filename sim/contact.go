package sim

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/scene"
)

const (
	farClear  = 100  // m: no need to know of more room than this
	maxFacets = 1024 // near one vehicle in one step; the rest of a very fine mesh adds nothing
)

// Contact is the start of a touch between a vehicle and something else.
type Contact struct {
	Count  int     // rises with each one
	Time   float64 // s
	Object string
	Index  int    // as in [scene.Placed]: 0 is the floor, and drones follow the bodies; -1 is a side or the top of the stage
	Point  r3.Vec // in the world
	Normal r3.Vec // out of the object
	Depth  float64
	Speed  float64 // m/s into it
}

// touch is what a drone keeps of the things around it.
type touch struct {
	last      Contact
	news      bool    // nobody has been told of it
	until     float64 // s up to which a touch of the same thing is the same contact
	contacts  body.Contacts
	facets    []scene.Facet
	obstacles []control.Obstacle
	bumped    []int // the drones that it touched in the step that ended at bumpedAt
	bumpedAt  int64
}

// forget keeps only the count of contacts, and the memory.
func (t *touch) forget() {
	*t = touch{
		last:      Contact{Count: t.last.Count},
		contacts:  t.contacts.Emptied(),
		facets:    t.facets[:0],
		obstacles: t.obstacles[:0],
	}
}

// SetScene puts bodies on the stage.
func (w *World) SetScene(s *scene.Scene) {
	w.scene = s.Moved(0, nil)
	w.gatherLoose()
	if len(s.Bodies) == 0 || w.settings.Flight.FlyThrough {
		w.around.Ground = nil
	} else if w.around.Ground == nil { // a method's value allocates
		w.around.Ground = w.ground
	}
	for _, d := range w.drones {
		d.room = 0
		if d.lap.gates != len(s.Gates) {
			d.lap = Lap{}
		}
	}
}

// OnContact sets the one function that is told of each new contact, at the end of its step. It must not wait.
func (w *World) OnContact(f func(drone int, c Contact)) { w.onContact = f }

func (w *World) tellOfContacts() {
	if !w.touched.Load() || w.onContact == nil {
		return
	}
	w.touched.Store(false)
	for i, d := range w.drones {
		if d.touch.news {
			d.touch.news = false
			w.onContact(i, d.touch.last)
		}
	}
}

// Scene returns what stands on the stage.
func (w *World) Scene() *scene.Scene { return w.scene }

func (w *World) ground(at r3.Vec) float64 { return w.scene.Ground(at, w.around.Floor) }

func (w *World) solid() bool { return w.around.Ground != nil }

// within reports whether a body may be within a distance. It asks the scene only once the room that it last
// found has been used up.
func (d *Drone) within(distance float64) bool {
	if !d.world.solid() || d.ghost {
		return false
	}
	if d.room-geom.Length(r3.Sub(d.craft.Position, d.roomAt)) < distance {
		d.room, d.roomAt = d.world.scene.Clearance(d.craft.Position, farClear), d.craft.Position
		return d.room < distance
	}
	return false
}

// lookAround tells the autopilot of the nearest point of each body that it may have to brake for.
func (d *Drone) lookAround() {
	craft, t := d.craft, &d.touch
	t.obstacles = t.obstacles[:0]
	sight := craft.Design.Reach + craft.Hover.Sight(craft.Velocity, &d.world.control)
	if d.within(sight) {
		d.world.scene.Facets(craft.Position, sight, d.world.SceneTime(), true, func(f scene.Facet) {
			if to := r3.Sub(f.Nearest(craft.Position), craft.Position); geom.Length(to) > 1e-6 {
				gap := geom.Length(to) - craft.Design.Reach
				t.obstacles = append(t.obstacles, control.Obstacle{Toward: r3.Unit(to), Distance: gap})
			}
		})
	}
	craft.Hover.Obstacles = t.obstacles
	if len(t.obstacles) == 0 {
		craft.Hover.Obstacles = nil
	}
}

// moveAmong moves a vehicle that may touch the floor or a body within a reach.
func (d *Drone) moveAmong(reach float64, bodies bool) {
	w, craft, t, before := d.world, d.craft, &d.touch, d.craft.State
	craft.Move()
	t.contacts.Next()
	t.facets = t.facets[:0]
	if craft.Held {
		return
	}
	if bodies {
		w.scene.Facets(before.Position, reach, w.nextSceneTime(), false, func(f scene.Facet) {
			if len(t.facets) < maxFacets {
				t.facets = append(t.facets, f)
			}
		})
		d.sweep(&before)
	}
	for i, sphere := range craft.Design.Hull {
		centre := r3.Add(craft.Position, craft.Attitude.Apply(sphere.Position.Vec()))
		// On its back its hull would pin it, and a show must go on.
		if depth := w.around.Floor + sphere.Radius - centre.Z; depth > -body.Skin && !craft.Righting() {
			t.contacts.Add(body.Contact{
				Point: r3.Vec{X: centre.X, Y: centre.Y, Z: w.around.Floor}, Normal: r3.Vec{Z: 1}, Depth: depth, Key: [2]int{i},
			})
		}
		d.touchFacets(i, centre, sphere.Radius)
	}
	if now := t.contacts.Now; len(now) > 0 {
		speed := craft.Mass().Collide(&craft.State, &before, now, w.dt)
		deepest := slices.MaxFunc(now, func(a, b body.Contact) int {
			return cmp.Or(cmp.Compare(a.Key[1], b.Key[1]), cmp.Compare(a.Depth, b.Depth))
		})
		d.report(Contact{
			Object: w.scene.Name(deepest.Key[1]), Index: deepest.Key[1], Point: deepest.Point,
			Normal: deepest.Normal, Depth: max(0, deepest.Depth), Speed: speed,
		})
	}
}

// sweep takes a vehicle that moves or spins fast back along its step to where it first dug into a facet, so that
// it cannot tunnel.
func (d *Drone) sweep(from *body.State) {
	craft, end := d.craft, d.craft.State
	travel := geom.Length(r3.Sub(end.Position, from.Position)) + geom.Length(end.Spin)*d.world.dt*craft.Design.Reach
	stops := math.Ceil(travel / (craft.Design.Thinnest / 3))
	for stop := 1.0; stop < stops && stop < 1000; stop++ {
		position := geom.Between(from.Position, end.Position, stop/stops)
		attitude := from.Attitude.Toward(end.Attitude, stop/stops)
		for _, sphere := range craft.Design.Hull {
			centre := r3.Add(position, attitude.Apply(sphere.Position.Vec()))
			way := r3.Sub(r3.Add(end.Position, end.Attitude.Apply(sphere.Position.Vec())), centre)
			for i := range d.touch.facets {
				out := r3.Sub(centre, d.touch.facets[i].Nearest(centre))
				if geom.Length(out) < sphere.Radius-craft.Design.Thinnest/4 && r3.Dot(out, way) < 0 {
					craft.Position, craft.Attitude = position, attitude
					return
				}
			}
		}
	}
}

// touchFacets adds the deepest contact of one sphere, and those that push it another way. The rest are the
// edges inside a flat surface, which would be felt as bumps.
func (d *Drone) touchFacets(sphere int, centre r3.Vec, radius float64) {
	const alike = 0.8 // cosine
	var found [3]body.Contact
	count := 0
	for i := range d.touch.facets {
		f := &d.touch.facets[i]
		point := f.Nearest(centre)
		distance := geom.Length(r3.Sub(centre, point))
		if distance > radius+body.Skin || distance < 1e-9 {
			continue
		}
		c := body.Contact{
			Point: point, Normal: r3.Scale(1/distance, r3.Sub(centre, point)),
			Depth: radius - distance, Velocity: f.Velocity, Key: [2]int{sphere, f.Body},
		}
		same := slices.IndexFunc(found[:count], func(o body.Contact) bool { return r3.Dot(o.Normal, c.Normal) > alike })
		if same >= 0 && c.Depth > found[same].Depth {
			found[same] = c
		} else if same < 0 && count < len(found) {
			found[count], count = c, count+1
		}
	}
	for _, c := range found[:count] {
		d.touch.contacts.Add(c)
	}
}

// confine keeps the origin inside the stage.
func (d *Drone) confine() {
	was := d.craft.Position
	speed := d.craft.Confine(&d.world.bounds)
	if d.craft.Position != was {
		push := r3.Sub(d.craft.Position, was)
		c := Contact{
			Object: "the edge of the stage", Index: -1, Point: d.craft.Position,
			Normal: r3.Unit(push), Depth: geom.Length(push), Speed: speed,
		}
		if push.Z > 0 {
			c.Object, c.Index = scene.FloorName, 0
		}
		d.report(c)
	}
}

// report notes a touch, unless it only goes on from the last.
func (d *Drone) report(c Contact) {
	const pause = 0.1 // s
	t, now := &d.touch, d.world.Time()+d.world.dt
	if now > t.until || c.Index != t.last.Index || c.Speed > max(hardKnock, t.last.Speed) {
		c.Count, c.Time = t.last.Count+1, now
		t.last, t.news = c, true
		d.world.touched.Store(true)
	}
	t.until = now + pause
	if other := c.Index - len(d.world.scene.Bodies) - 1; other >= 0 {
		t.noteBump(other, d.world.steps+1)
	}
}

func (t *touch) noteBump(drone int, step int64) {
	if t.bumpedAt != step {
		t.bumped = t.bumped[:0]
		t.bumpedAt = step
	}
	t.bumped = append(t.bumped, drone)
}

// Bumped appends the index of each other drone that this one touched in the last step.
func (d *Drone) Bumped(drones []int) []int {
	if d.touch.bumpedAt != d.world.steps {
		return drones
	}
	return append(drones, d.touch.bumped...)
}
