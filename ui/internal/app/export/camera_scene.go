package export

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/ui/internal/format/camera"
)

// objectsOf returns the bodies and the scenery of a scene, each in one colour. Those that share a mesh share a shape.
func objectsOf(s *scene.Scene) (objects []camera.Object) {
	shapes := map[*scene.Mesh]*camera.Shape{}
	for _, body := range slices.Concat(s.Bodies, s.Scenery) {
		at := func(seconds float64) sim.Pose {
			place := body.At(seconds)
			return sim.Pose{Position: place.Origin, Attitude: place.Attitude()}
		}
		object := camera.Object{Name: body.Name, Colour: body.Colour, Motion: motion(at), Still: body.Motion == nil}
		stretch := stretchOf(body.At(0))
		if shears(stretch) { // which a scale cannot say
			object.Shape = shapeOf(body.Mesh, stretch)
			object.Scale = unscaled
		} else {
			if shapes[body.Mesh] == nil {
				shapes[body.Mesh] = shapeOf(body.Mesh, scene.Scaling(1))
			}
			object.Shape = shapes[body.Mesh]
			object.Scale = r3.Vec{X: stretch.X.X, Y: stretch.Y.Y, Z: stretch.Z.Z}
		}
		objects = append(objects, object)
	}
	return objects
}

// stretchOf returns what is left of a place without its position and its attitude.
func stretchOf(place scene.Transform) scene.Transform {
	attitude := place.Attitude()
	return scene.Transform{X: attitude.Undo(place.X), Y: attitude.Undo(place.Y), Z: attitude.Undo(place.Z)}
}

func shears(stretch scene.Transform) bool {
	const rounding = 1e-5 // of an axis's length
	leans := func(axis, from r3.Vec) bool { return geom.Length(r3.Cross(axis, from)) > rounding*geom.Length(axis) }
	return leans(stretch.Y, r3.Vec{Y: 1}) || leans(stretch.Z, r3.Vec{Z: 1}) // the attitude follows X
}

func shapeOf(mesh *scene.Mesh, stretch scene.Transform) *camera.Shape {
	body := scene.Body{Mesh: mesh, Place: stretch}
	vertices, corners := body.Buffers(0)
	return &camera.Shape{Vertices: vertices, Corners: corners}
}
