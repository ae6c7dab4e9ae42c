package sim

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/pile"
	"drone-sim/sim/scene"
)

// looseBodies are those of the scene that fall and can be pushed.
type looseBodies struct {
	things []looseThing // in the scene's order
	pile   pile.Pile
	awake  bool

	shown   *scene.Scene // with them where they are; nil once they have moved on
	shownAt float64      // s of the scene's time
}

type looseThing struct {
	*pile.Body
	mark  *scene.Loose
	scale r3.Vec
}

// newLooseThing returns a body at rest in a pose.
func newLooseThing(b *scene.Body, position r3.Vec, attitude geom.Rotation) looseThing {
	forms := map[*scene.Mesh]pile.Form{
		scene.Sphere(): pile.Ball, scene.Cylinder(): pile.Cylinder, scene.Cone(): pile.Cone,
	}
	scale, box := b.Place.Scale(), b.Mesh.Bounds()
	stretched := func(v r3.Vec) r3.Vec { return r3.Vec{X: v.X * scale.X, Y: v.Y * scale.Y, Z: v.Z * scale.Z} }
	box = r3.Box{Min: stretched(box.Min), Max: stretched(box.Max)}
	moving := pile.NewBody(forms[b.Mesh], box, b.Loose.Density, position, attitude)
	return looseThing{moving, b.Loose, scale}
}

// continuedAs returns it as it is, or else at rest where it is, if its body has another scale now.
func (t looseThing) continuedAs(b *scene.Body) looseThing {
	if t.scale == b.Place.Scale() {
		return t
	}
	state := t.State()
	return newLooseThing(b, state.Position, state.Attitude)
}

// gatherLoose makes the loose bodies those of the scene. One that was in the last scene goes on as it was.
func (w *World) gatherLoose() {
	before := w.loose.things
	if len(before)+len(w.scene.Loose) == 0 {
		return
	}
	w.loose = looseBodies{awake: true}
	var bodies []*pile.Body
	for i, b := range w.scene.Loose {
		if old := slices.IndexFunc(before, func(t looseThing) bool { return t.mark == b.Loose }); old >= 0 {
			w.loose.things = append(w.loose.things, before[old].continuedAs(b.Body))
			before = slices.Delete(before, old, old+1) // since bodies may share a mark
		} else {
			w.loose.things = append(w.loose.things, newLooseThing(b.Body, b.Place.Origin, b.Place.Attitude()))
		}
		bodies = append(bodies, w.loose.things[i].Body)
	}
	w.loose.pile.Set(bodies)
}

// restartLoose puts each at rest in its place.
func (w *World) restartLoose() {
	w.loose.things = nil
	w.gatherLoose()
}

func (w *World) stepLoose() {
	l := &w.loose
	for i, d := range w.drones {
		if w.solid() && !d.ghost && !d.replayed && !d.craft.Held {
			l.pile.Visit(i, d.craft)
		}
	}
	around := pile.Surroundings{Scene: w.scene, Time: w.nextSceneTime(), Floor: w.around.Floor}
	l.awake = l.pile.Step(&around, w.dt, func(hit pile.Hit) {
		d, b := w.drones[hit.Vehicle], &w.scene.Loose[hit.Body]
		d.confine()
		d.report(Contact{
			Object: b.Name, Index: b.Index,
			Point: hit.Point, Normal: hit.Normal, Depth: max(0, hit.Depth), Speed: hit.Speed,
		})
	})
	if l.awake {
		l.shown = nil
	}
}

// shownScene returns the scene with the loose bodies where they are. It stays the same one while they sleep.
func (w *World) shownScene() *scene.Scene {
	l := &w.loose
	if len(l.things) == 0 {
		return w.scene
	}
	if now := w.SceneTime(); l.shown == nil || l.awake && l.shownAt != now {
		motions := make([]func(float64) scene.Transform, len(l.things))
		for i, t := range l.things {
			motions[i] = t.coasting(now)
		}
		l.shown, l.shownAt = w.scene.Moved(now, motions), now
	}
	return l.shown
}

// coasting returns its motion near the present time, so that it moves smoothly between two steps.
func (t looseThing) coasting(now float64) func(seconds float64) scene.Transform {
	const longest = 0.1 // s
	state, scale := t.State(), t.scale
	return func(seconds float64) scene.Transform {
		then := state
		then.Coast(geom.Clamp(seconds-now, -longest, longest))
		return scene.Placing(then.Position, then.Attitude, scale)
	}
}
