package capture

import (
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
	Number     int               `json:"frame"`
	Time       float64           `json:"t"`
	Position   geom.XYZ          `json:"position"`
	Quaternion [4]float64        `json:"quaternion_wxyz"`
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

func newFrame(ch *channel, pose sensor.Pose) frame {
	q := pose.Attitude
	return frame{
		Number: ch.next, Time: geom.Round(ch.due(), 9), Position: geom.XYZOf(pose.Position),
		Quaternion: [4]float64{q.Real, q.Imag, q.Jmag, q.Kmag}, Files: map[string]string{},
	}
}
