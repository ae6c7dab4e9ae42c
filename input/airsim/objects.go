package airsim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

var errUnusable = errors.New("the pose or the scale cannot be used")

func (s *server) objectMethods() rpc.Methods {
	return rpc.Methods{
		"simListSceneObjects":             s.listObjects,
		"simGetObjectPose":                s.objectPose,
		"simSetObjectPose":                s.setObjectPose,
		"simGetObjectScale":               s.objectScale,
		"simSetObjectScale":               s.setObjectScale,
		"simSpawnObject":                  s.spawn,
		"simDestroyObject":                s.destroy,
		"simGetMeshPositionVertexBuffers": s.meshBuffers,
		"simListAssets":                   func(context.Context) ([]string, error) { return assetNames(), nil },
		"simListSceneObjectsTags":         s.listTags,
		"simLoadLevel":                    s.loadLevel,
	}
}

func (s *server) listObjects(_ context.Context, pattern string) ([]string, error) {
	names := []string{}
	matches, err := matcher(pattern, true)
	for _, b := range s.inventory().things {
		if err == nil && matches(b.Name) {
			names = append(names, b.Name)
		}
	}
	return names, err
}

// listTags returns the name of each object that has a tag which matches, with the first such tag.
func (s *server) listTags(_ context.Context, pattern string) ([][2]string, error) {
	matches, err := matcher(pattern, true)
	if err != nil {
		return nil, err
	}
	pairs := [][2]string{}
	for _, b := range s.inventory().things {
		if i := slices.IndexFunc(b.Tags, matches); i >= 0 {
			pairs = append(pairs, [2]string{b.Name, b.Tags[i]})
		}
	}
	return pairs, nil
}

// objectPose answers with NaN for a name that is not known, which is how the clients expect to be told.
func (s *server) objectPose(_ context.Context, name string, inNED rpc.Extra) (pose, error) {
	all, nan := s.inventory(), math.NaN()
	if b, known := all.named(name); known {
		return all.pose(b, inNED.Flag || !inNED.Given), nil
	}
	return pose{&vector{nan, nan, nan}, &quaternion{nan, nan, nan, nan}}, nil
}

func (s *server) objectScale(_ context.Context, name string) (vector, error) {
	all := s.inventory()
	b, known := all.named(name)
	if !known {
		return vector{}, fmt.Errorf("there is no object named %.60q", name)
	}
	place := b.At(all.SceneTime())
	return vector{place.Scale().Y, place.Scale().X, place.Scale().Z}, nil
}

// bodyIndex returns the place among the scene's bodies of the one with a name in any spelling, or -1.
func (all inventory) bodyIndex(name string) int {
	name = all.listedName(name, false)
	return slices.IndexFunc(all.Scene.Bodies, func(b scene.Body) bool { return b.Name == name })
}

// editBody changes the body with a name, which loses any motion that the scene gave it. The edit is told where the
// body is now, which for a loose one is not its place.
func (s *server) editBody(name string, edit func(all inventory, b *scene.Body, now scene.Transform)) (bool, error) {
	return s.editScene(func(all inventory, bodies *[]scene.Body) bool {
		i := all.bodyIndex(name)
		if i >= 0 {
			b := &(*bodies)[i]
			b.Motion = nil
			edit(all, b, all.Scene.Present()[i].At(all.SceneTime()))
		}
		return i >= 0
	})
}

// placed returns a transform with whatever a pose gives. An object that is not turned reads as not turned,
// although its X runs east.
func placed(was scene.Transform, p pose, origin r3.Vec) scene.Transform {
	now := p.over(sensor.Pose{Position: was.Origin, Attitude: was.Attitude().Mul(onBody)}, origin)
	return scene.Placing(now.Position, now.Attitude.Mul(onBody.Inverse()), was.Scale())
}

func scaled(was scene.Transform, scale vector) scene.Transform {
	return scene.Placing(was.Origin, was.Attitude(), r3.Vec{X: scale.Y, Y: scale.X, Z: scale.Z})
}

func (s *server) setObjectPose(_ context.Context, name string, p pose, _ bool) (bool, error) {
	moved, err := s.editBody(name, func(all inventory, b *scene.Body, now scene.Transform) {
		b.Place = placed(now, p, all.origin)
		if b.Loose != nil {
			b.Loose = new(*b.Loose) // so that it starts from rest there
		}
	})
	if moved || err != nil {
		return moved, err
	}
	return s.moveLight(name, p)
}

func (s *server) setObjectScale(_ context.Context, name string, scale vector) (bool, error) {
	return s.editBody(name, func(_ inventory, b *scene.Body, now scene.Transform) {
		if b.Loose == nil { // a loose one's place is where a reset puts it
			b.Place = now
		}
		b.Place = scaled(b.Place, scale)
	})
}

// destroy keeps each body's ID its place in the list, unless a client has set it.
func (s *server) destroy(_ context.Context, name string) (bool, error) {
	destroyed, err := s.editScene(func(all inventory, bodies *[]scene.Body) bool {
		gone := all.bodyIndex(name)
		if gone < 0 {
			return false
		}
		delete(s.numbered, (*bodies)[gone].Name)
		*bodies = slices.Delete(*bodies, gone, gone+1)
		for i := gone; i < len(*bodies); i++ {
			if b := &(*bodies)[i]; b.ID == i+2 && !s.numbered[b.Name] {
				b.ID--
			}
		}
		return true
	})
	return destroyed || s.destroyLight(name), err
}
