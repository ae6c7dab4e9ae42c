package gym

import (
	"cmp"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/sim/task"
	"drone-sim/ui/internal/app/gym/aviary"
	"drone-sim/ui/internal/app/gym/watch"
)

// mostRecorded is how many environments of a batch keep their flights. They share the room of one.
const mostRecorded = 16

// viewing is how a person wants to see a batch.
type viewing struct {
	Window     bool           `json:"window"`
	Record     bool           `json:"record"`
	Resolution [2]int         `json:"render_resolution"` // height and width
	Shading    sensor.Shading `json:"render_shading"`
}

func (v viewing) checkPicture() error {
	return cmp.Or(
		aviary.CheckResolution("render_resolution", v.Resolution[0], v.Resolution[1]),
		setting.OneOf("render_shading", v.Shading, sensor.Shadings()),
	)
}

// mounts are where PyFlyt puts the camera of each vehicle.
var mounts = map[string]aviary.Camera{
	"cf2x":      {Angle: 20},
	"fixedwing": {Tracking: true, Offset: geom.XYZ{-3, 0, 1}},
	"rocket":    {Tracking: true, Offset: geom.XYZ{-1, 0, 3}, Angle: 30},
}

// camera returns the one that render() looks through. It is the task's own, if the task has one.
func (v viewing) camera(world *sim.Settings, spaces task.Spaces) aviary.Camera {
	c := mounts[world.Vehicle.Name]
	c.Height, c.Width = v.Resolution[0], v.Resolution[1]
	c.FOV = 90
	c.Shading = v.Shading
	if spaces.ImageSize() > 0 {
		c.Angle = -world.Camera.Tilt
	}
	return c
}

// watch shows the first environment in a window, if there is one, and by choice keeps the flights of the first few.
func (b *batch) watch(window *watch.Window, record bool) {
	b.watchers = make([]watch.Watcher, min(b.Count(), mostRecorded))
	var shown sim.Snapshot
	b.watchers[0].Window = window
	b.watchers[0].Bodies = func() *scene.Scene {
		b.Env(0).Snapshot(&shown)
		return shown.Scene
	}
	for i := range b.watchers {
		if record {
			b.watchers[i].Room = watch.Room / len(b.watchers)
		}
		b.watchers[i].Follow(b.Env(i).World)
	}
}

func checkIndex(index, count int) error {
	return setting.Range{Max: float64(count - 1)}.Check("index", float64(index))
}

// pictureOfBatch replies with the colours that a camera on one environment's vehicle sees.
func (s *server) pictureOfBatch(in *request, out *reply) error {
	var args struct {
		Index int `json:"index"`
	}
	if s.batch == nil {
		return errNoBatch
	}
	if err := in.decode(&args); err != nil {
		return err
	}
	if err := checkIndex(args.Index, s.batch.Count()); err != nil {
		return err
	}
	var now sim.Snapshot
	var picture sensor.Picture
	s.batch.Env(args.Index).Snapshot(&now)
	s.batch.camera.Shoot(&now, 0, &picture)
	putArray(out, picture.Colour.Pix)
	return nil
}

// saveBatch writes the latest episode of one environment as a take.
func (s *server) saveBatch(in *request, _ *reply) error {
	var args struct {
		Index int    `json:"index"`
		Path  string `json:"path"`
	}
	if s.batch == nil {
		return errNoBatch
	}
	if err := in.decode(&args); err != nil {
		return err
	}
	if err := checkIndex(args.Index, len(s.batch.watchers)); err != nil {
		return err
	}
	return s.batch.watchers[args.Index].Save(args.Path)
}
