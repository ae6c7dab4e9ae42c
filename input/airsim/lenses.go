package airsim

import (
	"context"
	"fmt"
	"strings"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// millimetres are the focal lengths and the sides of a filmback that may be asked for.
var millimetres = setting.Range{Min: 0.001, Max: 10000, Unit: "mm"}

func (s *server) lensMethods() rpc.Methods {
	return rpc.Methods{
		"simGetFocalLength":        readingCamera(s, sighting.focalLength),
		"simGetCurrentFieldOfView": readingCamera(s, sighting.fieldOfViewText),
		"simGetLensSettings":       readingCamera(s, func(c sighting) string { return c.cine.lens().String() }),
		"simGetFilmbackSettings":   readingCamera(s, func(c sighting) string { return c.cine.filmback().String() }),
		"simGetPresetLensSettings": readingCamera(s, func(sighting) []string {
			return listPresets(glasses, glass.String)
		}),
		"simGetPresetFilmbackSettings": readingCamera(s, func(sighting) []string {
			return listPresets(filmbacks, filmback.String)
		}),
		"simGetDistortionParams": readingCamera(s, func(c sighting) []float64 {
			d := c.Distortion
			return []float64{d.K1, d.K2, d.K3, d.P1, d.P2}
		}),
		"simSetFocalLength":            s.setFocalLength,
		"simSetFilmbackSettings":       s.setFilmback,
		"simSetPresetLensSettings":     s.setLensPreset,
		"simSetPresetFilmbackSettings": s.setFilmbackPreset,
		"simSetDistortionParam":        s.setDistortion,
	}
}

// focalLength is in millimetres. It is not kept, but follows from the field of view, whatever has set that.
func (s sighting) focalLength() float64 {
	l := s.Lens(&s.Spec)
	return geom.Round(l.Focal/float64(l.Width)*s.cine.filmback().width, 9)
}

func (s sighting) fieldOfViewText() string {
	horizontal, vertical := fieldsOfView(s.Lens(&s.Spec))
	const layout = "Current Field Of View:\n\tHorizontal Field Of View: %.6g;\n\t Vertical Field Of View: %.6g"
	return fmt.Sprintf(layout, horizontal, vertical)
}

// refit changes a camera's filmback, lens or focal length, and gives it the field of view that follows. As in Unreal,
// the focal length is kept within the range of the lens.
func (s *server) refit(camera, vehicle string, external rpc.Extra, change func(c *cine, focalLength *float64)) error {
	return s.act(vehicle, s.withCamera(camera, external, func(v visit, f *fitting) error {
		next, length := f.cine, s.sight(v, s.moment(v.world), *f, sceneImage).focalLength()
		change(&next, &length)
		length = geom.Clamp(length, next.lens().shortest, next.lens().longest)
		fov := geom.Degrees(geom.FieldOfView(length, next.filmback().width))
		if fov < narrowestFOV || fov > widestFOV {
			return fmt.Errorf("%.4g mm on a filmback %.4g mm wide would see %.4g°; a camera sees %d° to %d°",
				length, next.filmback().width, fov, narrowestFOV, widestFOV)
		}
		f.cine = next
		f.zoom(fov)
		return nil
	}))
}

func (s *server) setFocalLength(_ context.Context, length float64, camera, vehicle string, external rpc.Extra) error {
	if err := millimetres.Check("focal length", length); err != nil {
		return err
	}
	return s.refit(camera, vehicle, external, func(_ *cine, focalLength *float64) { *focalLength = length })
}

// setFilmback returns the aspect ratio.
func (s *server) setFilmback(
	_ context.Context, width, height float64, camera, vehicle string, external rpc.Extra,
) (float64, error) {
	if err := millimetres.Check("filmback", width, height); err != nil {
		return 0, err
	}
	back := filmback{width: width, height: height}
	for _, p := range filmbacks {
		if float32(p.width) == float32(width) && float32(p.height) == float32(height) { // the C++ client sends floats
			back = p
		}
	}
	return width / height, s.refit(camera, vehicle, external, func(c *cine, _ *float64) { c.back = back })
}

func (s *server) setFilmbackPreset(_ context.Context, name, camera, vehicle string, external rpc.Extra) error {
	back, err := findPreset(filmbacks, name)
	if err != nil {
		return err
	}
	return s.refit(camera, vehicle, external, func(c *cine, _ *float64) { c.back = back })
}

func (s *server) setLensPreset(_ context.Context, name, camera, vehicle string, external rpc.Extra) error {
	chosen, err := findPreset(glasses, name)
	if err != nil {
		return err
	}
	return s.refit(camera, vehicle, external, func(c *cine, _ *float64) { c.glass = chosen })
}

func (s *server) setDistortion(
	_ context.Context, camera, name string, value float64, vehicle string, external rpc.Extra,
) error {
	return s.act(vehicle, s.withCamera(camera, external, func(_ visit, f *fitting) error {
		d := f.Distortion
		parameters := map[string]*float64{"K1": &d.K1, "K2": &d.K2, "K3": &d.K3, "P1": &d.P1, "P2": &d.P2}
		parameter := parameters[strings.ToUpper(name)]
		if parameter == nil {
			return fmt.Errorf("there is no distortion parameter named %.60q; use K1, K2, K3, P1 or P2", name)
		}
		*parameter = value
		if err := d.Validate(); err != nil {
			return err
		}
		f.Distortion = d
		return nil
	}))
}
