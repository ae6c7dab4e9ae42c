package gym

import (
	"cmp"

	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/gym/aviary"
	"drone-sim/ui/internal/app/gym/watch"
)

// mostRecorded is how many environments of a batch keep their flights. They share the room of one.
const mostRecorded = 16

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
		Index  int           `json:"index"`
		Camera aviary.Camera `json:"camera"`
	}
	if s.batch == nil {
		return errNoBatch
	}
	if err := in.decode(&args); err != nil {
		return err
	}
	if err := cmp.Or(checkIndex(args.Index, s.batch.Count()), args.Camera.Validate()); err != nil {
		return err
	}
	var now sim.Snapshot
	var picture sensor.Picture
	s.batch.Env(args.Index).Snapshot(&now)
	args.Camera.Shoot(&now, 0, &picture)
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
