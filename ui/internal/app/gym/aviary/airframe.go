package aviary

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// withAirframe adds the outline of the drone with an index to the scene, for the camera that looks at it from close by.
// The box that other cameras see would fill that picture.
func withAirframe(instant sim.Snapshot, index int) *sensor.Moment {
	own := &instant.Drones[index]
	thickness := own.Shape.Size / 40
	bodies := slices.Clone(instant.Scene.Bodies)
	for _, wire := range own.Shape.Wires {
		along := r3.Sub(wire[1], wire[0])
		middle := r3.Add(own.Position, own.Attitude.Apply(geom.Along(wire[0], along, 0.5)))
		size := r3.Vec{X: geom.Length(along) + thickness, Y: thickness, Z: thickness}
		place := scene.Placing(middle, own.Attitude.Mul(geom.Facing(along)), size)
		bodies = append(bodies, scene.Body{Mesh: scene.Cube(), Place: place, Colour: own.Colour, ID: index + 1})
	}
	instant.Scene = instant.Scene.Holding(bodies)

	ids := map[string]int{} // or else they would be numbered after those bodies
	for i := range instant.Drones {
		ids[instant.Drones[i].Name] = i + 1
	}
	m := &sensor.Moment{Snapshot: &instant}
	m.SetVehicleIDs(ids)
	return m
}
