package gym

import (
	"errors"

	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/gym/aviary"
	"drone-sim/ui/internal/app/gym/watch"
)

var errNoAviary = errors.New("there is no aviary yet")

// hangar is the server's aviary, with what watches it.
type hangar struct {
	*aviary.Aviary // nil before the first start
	watcher        watch.Watcher
	numbers        []float64
}

// startAviary makes an aviary in place of any other. It replies with the drones' layouts, and the state.
func (s *server) startAviary(in *request, out *reply) error {
	var args struct {
		aviary.Plan
		Window bool `json:"window"`
		Record bool `json:"record"`
	}
	if err := in.decode(&args); err != nil {
		return err
	}
	made, err := aviary.New(args.Plan)
	if err != nil {
		return err
	}
	if args.Window {
		if err := s.openWindow(made.World, geom.XYZ{}); err != nil {
			return err
		}
	}
	h := &s.hangar
	h.Aviary = made
	h.watcher.Window = s.window
	if args.Record {
		h.watcher.Room = watch.Room
	}
	h.watcher.Follow(made.World)
	h.putState(out)
	return out.encode(made.Layouts())
}

// stepAviary takes the number of steps, then each drone's orders, then any wind. It replies with the state.
func (s *server) stepAviary(in *request, out *reply) error {
	const numberSize = 8 // bytes
	h := &s.hangar
	if h.Aviary == nil {
		return errNoAviary
	}
	var steps [1]int32
	if err := takeArray(in, steps[:]); err != nil {
		return err
	}
	numbers := make([]float64, len(in.arrays)/numberSize)
	if err := takeArray(in, numbers); err != nil {
		return err
	}
	wind, err := h.Command(numbers)
	if err != nil {
		return err
	}
	if err := h.SetWind(wind); err != nil {
		return err
	}
	h.watcher.Stepping()
	h.Step(int(steps[0]))
	h.putState(out)
	return nil
}

// putState adds a count of numbers, and then those of the state.
func (h *hangar) putState(out *reply) {
	h.numbers = h.AppendState(h.numbers[:0])
	putArray(out, []int32{int32(len(h.numbers))})
	putArray(out, h.numbers)
}

// pictureOfAviary replies with the colours, the depths and the IDs that a drone's camera sees.
func (s *server) pictureOfAviary(in *request, out *reply) error {
	var args struct {
		Drone int `json:"drone"`
	}
	if err := in.decode(&args); err != nil {
		return err
	}
	if s.hangar.Aviary == nil {
		return errNoAviary
	}
	picture, err := s.hangar.Picture(args.Drone)
	if err != nil {
		return err
	}
	putArray(out, picture.Colour.Pix)
	putArray(out, picture.Depth)
	putArray(out, picture.IDs)
	return nil
}

func (s *server) saveAviary(in *request, _ *reply) error {
	var args struct {
		Path string `json:"path"`
	}
	if err := in.decode(&args); err != nil {
		return err
	}
	return s.hangar.watcher.Save(args.Path)
}
