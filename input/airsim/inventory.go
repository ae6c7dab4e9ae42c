package airsim

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// inventory is everything that has a name, at one instant: the floor, the bodies, the vehicles and the scenery.
type inventory struct {
	*sensor.Moment
	things []scene.Body
	origin r3.Vec
	layers []*sensor.Annotation
}

// worldOrigin returns the origin of objects' poses and meshes.
func (s *server) worldOrigin() r3.Vec {
	if s.Settings.moveOrigin {
		return s.agents[0].start
	}
	return r3.Vec{}
}

func (s *server) inventory() (all inventory) {
	s.world(func(w *sim.World) { all = inventory{Moment: s.moment(w), origin: s.worldOrigin(), layers: s.Layers} })
	floor, vehicles := scene.Body{Name: scene.FloorName, Place: scene.Scaling(1), ID: all.FloorID}, all.Vehicles()
	floor.Place.Origin.Z = all.Bounds.Min.Z
	for i := range vehicles { // a vehicle's pose is that of its origin
		vehicles[i].Place.Origin = all.Drones[i].Position
	}
	all.things = slices.Concat([]scene.Body{floor}, all.Scene.Present(), vehicles, all.Scene.Scenery)
	return all
}

func isVehicle(b *scene.Body) bool { return slices.Contains(b.Tags, "vehicle") }

// unreal converts a point to the engine's frame: north, east and up, in centimetres.
func (all inventory) unreal(p r3.Vec) vector {
	p = r3.Scale(100, r3.Sub(p, all.origin))
	return vector{p.Y, p.X, p.Z}
}

func (all inventory) pose(b scene.Body, inNED bool) pose {
	place := b.At(all.SceneTime())
	at := sensor.Pose{Position: place.Origin, Attitude: place.Attitude()}
	if !isVehicle(&b) {
		at.Attitude = at.Attitude.Mul(onBody)
	}
	p := poseOf(at, all.origin)
	if !inNED {
		p = pose{new(all.unreal(place.Origin)), mirroredTurn(*p.Orientation)}
	}
	return p
}
