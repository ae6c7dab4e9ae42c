package preview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
	"drone-sim/sim/scene"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/panel"
)

// Order is all that decides a picture.
type Order struct {
	Snapshot *sim.Snapshot
	Beams    []rig.Beam
	View     render.View
	Subject
}

// Subject is the part of an order that changes in steps.
type Subject struct {
	Scale   float64 // device pixels in a device-independent one
	Drone   int     // that is left out, from 1; 0 for none
	Cutaway bool    // the view is of the stage, and may be from outside its walls
	Sensor  Sensor  // the zero value for a picture of the view alone
}

// Sensor is one kind of image from a camera of a show.
type Sensor struct {
	Show   *show.Show
	Camera string // its name; any other means the drone's own
	Image  panel.Image
}

// copied returns an order that shares nothing which the window goes on to change.
func (o Order) copied() Order {
	o.Snapshot = copyOf(o.Snapshot)
	o.Beams = slices.Clone(o.Beams)
	return o
}

func copyOf(s *sim.Snapshot) *sim.Snapshot {
	copied := *s
	copied.Drones = slices.Clone(s.Drones)
	for i := range copied.Drones {
		copied.Drones[i].Rotors = slices.Clone(s.Drones[i].Rotors)
	}
	return &copied
}

// pixels returns how many are in sight when its picture is sharp.
func (o *Order) pixels() float64 { return max(1, o.View.Area.W*o.View.Area.H*o.Scale*o.Scale) }

// closeBy is the distance, in metres, at which things are taken to be when a move is reckoned in pixels.
const closeBy = 2

// shift returns about how many pixels the picture has moved by since another order. It is infinite for a change
// of any other kind. The scene's time counts only if the scene is animated.
func (o *Order) shift(old *Order, animated bool) float64 {
	if old.Snapshot == nil || !o.sameCast(old) {
		return math.Inf(1)
	}
	if animated && o.Snapshot.SceneTime() != old.Snapshot.SceneTime() {
		return math.Inf(1)
	}
	lens, _ := o.View.Lens(1)
	angle := distance(o.toSun(), old.toSun())
	moved := func(metres float64, at r3.Vec) {
		angle = max(angle, metres/max(distance(at, lens.Position), closeBy))
	}
	for i := range o.Snapshot.Drones {
		now, before := &o.Snapshot.Drones[i], &old.Snapshot.Drones[i]
		if i+1 != o.Drone {
			turned := now.Attitude.AngleTo(before.Attitude) * now.Shape.Size
			moved(distance(now.Position, before.Position)+turned, now.Position)
		}
	}
	for i, now := range o.Beams {
		before := old.Beams[i]
		moved(distance(now.From, before.From), now.From)
		moved(distance(now.To, before.To)+math.Abs(now.Width-before.Width), now.To)
	}
	return angle*lens.Focal + viewShift(&o.View, &old.View)
}

func (o *Order) toSun() r3.Vec { return o.Snapshot.Scene.Surroundings().ToSun(o.Snapshot.SceneTime()) }

// sameCast reports whether two orders show the same things, wherever those are.
func (o *Order) sameCast(old *Order) bool {
	now, before := o.Snapshot, old.Snapshot
	alike := func(a, b sim.DroneState) bool { return a.Colour == b.Colour && a.Shape == b.Shape }
	sameStage := now.Scene == before.Scene && now.Bounds == before.Bounds
	sameMovers := len(o.Beams) == len(old.Beams) && slices.EqualFunc(now.Drones, before.Drones, alike)
	return o.Subject == old.Subject && sameStage && sameMovers
}

// viewShift returns about how many pixels lie between the places at which two views show a thing.
func viewShift(a, b *render.View) float64 {
	now, nowCovers := a.Lens(1)
	before, beforeCovers := b.Lens(1)
	if a.Area != b.Area || nowCovers != beforeCovers {
		return math.Inf(1)
	}
	angle := now.Attitude.AngleTo(before.Attitude) + distance(now.Position, before.Position)/closeBy
	zoom := math.Abs(now.Focal/before.Focal - 1)
	return angle*now.Focal + zoom*float64(now.Width)/2
}

func distance(a, b r3.Vec) float64 { return geom.Length(r3.Sub(a, b)) }

// animation remembers whether a scene changes with time.
type animation struct {
	scene    *scene.Scene
	animated bool
}

func (a *animation) in(s *scene.Scene) bool {
	if s != a.scene {
		a.scene = s
		bodiesMove := slices.ContainsFunc(s.Bodies, moves) || slices.ContainsFunc(s.Scenery, moves)
		a.animated = bodiesMove || drifts(s.Surroundings().Floor) || s.Surroundings().Weather.Moves()
	}
	return a.animated
}

func moves(b scene.Body) bool {
	return b.Motion != nil || b.Pose != nil || slices.ContainsFunc(b.Materials, drifts)
}

func drifts(m scene.Material) bool { return m.Drift != 0 }
