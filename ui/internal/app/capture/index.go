package capture

import (
	"encoding/json"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

// index is index.json.
type index struct {
	Version int            `json:"version"`
	Seed    int64          `json:"seed"`
	PFMRows string         `json:"pfm_rows"`
	Objects []object       `json:"objects"`
	Sensors []*indexSensor `json:"sensors"`
}

type object struct {
	ID     int          `json:"id"`
	Name   string       `json:"name"`
	Colour scene.Colour `json:"colour"`
}

type indexSensor struct {
	Name   string      `json:"name"`
	Kind   sensor.Kind `json:"kind"`
	Drone  int         `json:"drone"`
	Rate   float64     `json:"rate"`
	File   string      `json:"file,omitempty"`
	Frames []frame     `json:"frames,omitempty"`
}

type frame struct {
	Number int     `json:"frame"`
	Time   float64 `json:"t"`
	placing
	Intrinsics *intrinsics       `json:"intrinsics,omitempty"`
	Files      map[string]string `json:"files"`
}

type intrinsics struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	FX     float64 `json:"fx"`
	FY     float64 `json:"fy"`
	CX     float64 `json:"cx"`
	CY     float64 `json:"cy"`
}

func intrinsicsOf(l *scene.Lens) intrinsics {
	return intrinsics{l.Width, l.Height, l.Focal, l.Focal, float64(l.Width-1) / 2, float64(l.Height-1) / 2}
}

func newIndex(s *show.Show, o Options) index {
	x := index{Version: 1, Seed: s.Physics.Seed, PFMRows: "bottom first"}
	if o.TopFirst {
		x.PFMRows = "top first"
	}
	return x
}

func (x *index) list(bodies []scene.Body) {
	x.Objects = []object{{sensor.Sky, "sky", sensor.IDColour(sensor.Sky)}, {0, scene.FloorName, sensor.IDColour(0)}}
	for _, b := range bodies {
		x.Objects = append(x.Objects, object{b.ID, b.Name, sensor.IDColour(b.ID)})
	}
}

func (x *index) write(path string) error {
	text, err := json.MarshalIndent(x, "", " ")
	if err != nil {
		return err
	}
	return files.Write(path, append(text, '\n'))
}

func newFrame(ch *channel, pose sensor.Pose) frame {
	q := pose.Attitude
	return frame{
		Number: ch.next, Time: geom.Round(ch.due(), 9), Files: map[string]string{},
		placing: placing{geom.XYZOf(pose.Position), [4]float64{q.Real, q.Imag, q.Jmag, q.Kmag}},
	}
}
