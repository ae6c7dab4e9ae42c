package capture

import (
	"encoding/json"
	"image"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// labels is the file that says what one picture shows.
type labels struct {
	Version int     `json:"version"`
	Objects []label `json:"objects"`
}

// label is one object in a picture. docs/sensors.md explains its keys.
type label struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Class string `json:"class"`
	placing
	InCamera placing `json:"in_camera"`

	Box3D      box3D      `json:"box_3d"`
	Box2D      [4]float64 `json:"box_2d"`
	VisibleBox [4]int     `json:"visible_box_2d"`

	Pixels    int     `json:"pixels"`
	Visible   float64 `json:"visible"`
	Occluded  float64 `json:"occluded"`
	Truncated float64 `json:"truncated"`
}

type placing struct {
	Position   geom.XYZ   `json:"position"`
	Quaternion [4]float64 `json:"quaternion_wxyz"`
}

type box3D struct {
	Centre geom.XYZ `json:"centre"`
	Size   geom.XYZ `json:"size"`
}

func rounded(v float64) float64 { return geom.Round(v, 6) }

func roundedXYZ(v r3.Vec) geom.XYZ { return geom.XYZ{rounded(v.X), rounded(v.Y), rounded(v.Z)} }

func placingOf(position r3.Vec, q geom.Rotation) placing {
	return placing{roundedXYZ(position), [4]float64{rounded(q.Real), rounded(q.Imag), rounded(q.Jmag), rounded(q.Kmag)}}
}

// labelsOf lists each object that a pixel shows.
func labelsOf(m *sensor.Moment, camera *sensor.Spec, p *sensor.Picture) labels {
	found := m.Detect(camera, p, func(*scene.Placed) bool { return true })
	found = slices.DeleteFunc(found, func(d sensor.Detection) bool { return d.Pixels == 0 })
	all := labels{Version: 1, Objects: make([]label, len(found))}
	for i, silhouette := range p.Silhouettes(found) {
		all.Objects[i] = labelOf(found[i], silhouette, &p.Lens)
	}
	return all
}

func labelOf(d sensor.Detection, s sensor.Silhouette, camera *scene.Lens) label {
	share := func(part, whole int) float64 { return rounded(float64(part) / float64(whole)) }
	offset := r3.Sub(d.Pose.Position, camera.Position)
	return label{
		ID: d.Body.ID, Name: d.Body.Name, Class: sensor.Class(d.Body.Body),
		placing:  placingOf(d.Pose.Position, d.Pose.Attitude),
		InCamera: placingOf(camera.Attitude.Undo(offset), camera.Attitude.Inverse().Mul(d.Pose.Attitude)),

		Box3D:      box3D{roundedXYZ(d.Middle), roundedXYZ(d.Size)},
		Box2D:      [4]float64{rounded(d.Box.Min.X), rounded(d.Box.Min.Y), rounded(d.Box.Max.X), rounded(d.Box.Max.Y)},
		VisibleBox: [4]int{d.Seen.Min.X, d.Seen.Min.Y, d.Seen.Max.X, d.Seen.Max.Y},

		Pixels:    d.Pixels,
		Visible:   share(d.Pixels, s.Whole),
		Occluded:  share(s.Inside-d.Pixels, s.Inside),
		Truncated: share(s.Whole-s.Inside, s.Whole),
	}
}

func (l label) seen() image.Rectangle {
	return image.Rect(l.VisibleBox[0], l.VisibleBox[1], l.VisibleBox[2], l.VisibleBox[3])
}

// encodeJSON takes plain data whose numbers are finite, which cannot fail.
func encodeJSON[T any](value T) []byte {
	text, _ := json.Marshal(value)
	return append(text, '\n')
}
