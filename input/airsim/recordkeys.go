package airsim

import (
	"fmt"
	"slices"

	"drone-sim/sim/setting"
)

// recordingSettings are the block Recording. With nil, a recording has the defaults.
type recordingSettings struct {
	atStart  bool
	onMove   bool    // a vehicle that has not moved gets no row
	interval float64 // s of the world's time
	folder   string
	cameras  map[string][]imageRequest // by vehicle, with "" for the first; nil for each one's first camera
}

func usualRecording() *recordingSettings { return &recordingSettings{interval: 0.05} }

func readRecording(o object) *recordingSettings {
	r := usualRecording()
	r.atStart = read(o, "Enabled", false)
	r.onMove = read(o, "RecordOnMove", false)
	r.interval = readIn(o, "RecordInterval", r.interval, setting.Range{Max: 86400, Unit: "s"})
	r.folder = read(o, "Folder", "")
	if _, listed := o.get("Cameras"); listed != nil {
		r.cameras = map[string][]imageRequest{}
	}
	for _, camera := range o.list("Cameras") {
		vehicle := read(camera, "VehicleName", "")
		r.cameras[vehicle] = append(r.cameras[vehicle], imageRequest{
			Camera:   read(camera, "CameraName", fmt.Sprint(read(camera, "CameraID", 0.0))),
			Type:     int(read(camera, "ImageType", 0.0)),
			AsFloat:  read(camera, "PixelsAsFloat", false),
			Compress: read(camera, "Compress", true),
			Layer:    new(read(camera, "Annotation", "")), // which also puts red first
		})
	}
	return r
}

// requests returns the images that are recorded of a vehicle.
func (r *recordingSettings) requests(v visit) []imageRequest {
	if r.cameras == nil {
		return []imageRequest{{Camera: "", Type: sceneImage, Compress: true}}
	}
	own := r.cameras[v.drone.Name()]
	if v.index == 0 {
		return slices.Concat(r.cameras[""], own)
	}
	return own
}
