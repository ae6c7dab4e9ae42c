package airsim

import (
	"context"
)

type meshBuffers struct {
	Position    *vector     `msgpack:"position"`
	Orientation *quaternion `msgpack:"orientation"`
	Vertices    []float32   `msgpack:"vertices"`
	Indices     []int32     `msgpack:"indices"`
	Name        string      `msgpack:"name"`
}

func (s *server) meshBuffers(context.Context) ([]meshBuffers, error) {
	all, meshes := s.inventory(), []meshBuffers{}
	for _, b := range all.Scene.Present() {
		vertices, indices := b.Buffers(all.SceneTime())
		at := all.pose(b, false)
		m := meshBuffers{Position: at.Position, Orientation: at.Orientation, Indices: indices, Name: b.Name}
		for _, v := range vertices {
			p := all.unreal(v)
			m.Vertices = append(m.Vertices, float32(p.X), float32(p.Y), float32(p.Z))
		}
		meshes = append(meshes, m)
	}
	return meshes, nil
}
