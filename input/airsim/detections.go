package airsim

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

const (
	usualRadius  = 200 // m
	maxWildcards = 256 // of one filter
)

// detector is what has a filter of its own.
type detector struct {
	drone  int
	camera string
	kind   int    // of image
	layer  string // of an annotation
}

// filter says what a detector looks for.
type filter struct {
	wildcards []string
	radius    float64 // m
}

type pixel struct {
	X float64 `msgpack:"x_val"`
	Y float64 `msgpack:"y_val"`
}

type corners[T any] struct {
	Min T `msgpack:"min"`
	Max T `msgpack:"max"`
}

type detection struct {
	Name  string          `msgpack:"name"`
	Place geoPoint        `msgpack:"geo_point"`
	Box2D corners[pixel]  `msgpack:"box2D"`
	Box3D corners[vector] `msgpack:"box3D"`
	Pose  pose            `msgpack:"relative_pose"`
}

func (s *server) filterMethods() rpc.Methods {
	return rpc.Methods{
		"simAddDetectionFilterMeshName": s.addWildcard,
		"simSetDetectionFilterRadius":   s.setRadius,
		"simClearDetectionMeshNames":    s.clearWildcards,
	}
}

func (s *server) detectionMethods() rpc.Methods { return rpc.Methods{"simGetDetections": s.detections} }

// withFilter lets a function read or change a filter, under the world's lock. The extra argument is AirSim's flag
// for an external camera, or Cosys's name of a layer.
func (s *server) withFilter(
	camera any, kind int, vehicle string, extra rpc.Extra, use func(visit, *fitting, *filter) error,
) error {
	if kind < sceneImage || kind > annotation {
		return fmt.Errorf("there is no image type %d", kind)
	}
	return s.act(vehicle, s.withCamera(fmt.Sprint(camera), extra, func(v visit, f *fitting) error {
		key := detector{drone: f.Drone, camera: f.Name, kind: kind}
		if kind == annotation || kind == oldAnnotation && extra.Text != "" {
			if _, err := findLayer(s.Layers, extra.Text); err != nil {
				return err
			}
			key.layer = extra.Text
		}
		current, known := s.labels.filters[key]
		if !known {
			current.radius = usualRadius
		}
		if err := use(v, f, &current); err != nil {
			return err
		}
		if s.labels.filters == nil {
			s.labels.filters = map[detector]filter{}
		}
		s.labels.filters[key] = current
		return nil
	}))
}

func (s *server) addWildcard(_ context.Context, camera any, kind int, name, vehicle string, extra rpc.Extra) error {
	return s.withFilter(camera, kind, vehicle, extra, func(_ visit, _ *fitting, f *filter) error {
		if slices.Contains(f.wildcards, name) {
			return nil
		}
		if len(f.wildcards) >= maxWildcards || len(name) > maxObjectName {
			return fmt.Errorf("a filter holds up to %d names of %d bytes", maxWildcards, maxObjectName)
		}
		f.wildcards = append(f.wildcards, name)
		return nil
	})
}

func (s *server) clearWildcards(_ context.Context, camera any, kind int, vehicle string, extra rpc.Extra) error {
	return s.withFilter(camera, kind, vehicle, extra, func(_ visit, _ *fitting, f *filter) error {
		f.wildcards = nil
		return nil
	})
}

func (s *server) setRadius(_ context.Context, camera any, kind int, cm float64, vehicle string, extra rpc.Extra) error {
	if cm < 0 {
		return errors.New("the radius cannot be negative")
	}
	return s.withFilter(camera, kind, vehicle, extra, func(_ visit, _ *fitting, f *filter) error {
		f.radius = cm / 100
		return nil
	})
}

// detections takes one instant, and looks at it off the world's lock.
func (s *server) detections(
	_ context.Context, camera any, kind int, vehicle string, extra rpc.Extra,
) ([]detection, error) {
	var seen sighting
	var sought filter
	err := s.withFilter(camera, kind, vehicle, extra, func(v visit, camera *fitting, f *filter) error {
		seen, sought = s.sight(v, s.moment(v.world), *camera, kind), *f
		return nil
	})
	found := []detection{}
	if err != nil || len(sought.wildcards) == 0 {
		return found, err
	}
	if seen.Resolution[0]*seen.Resolution[1] > maxPixels {
		return nil, fmt.Errorf("one call renders at most %d million pixels", maxPixels>>20)
	}
	names, err := wildcardPattern(sought.wildcards)
	if err != nil {
		return nil, err
	}

	p, _ := flatPictures.Get().(*sensor.Picture)
	defer flatPictures.Put(p)
	seen.Shading, seen.Noise = sensor.Flat, false // the colours are not used
	seen.Shoot(&seen.Spec, p)
	wanted := func(b *scene.Placed) bool {
		near := r3.Norm(r3.Sub(b.Place.Origin, p.Position)) <= sought.radius
		return near && slices.ContainsFunc(namesOf(b.Body), names.MatchString)
	}
	for _, d := range seen.Detect(&seen.Spec, p, wanted) {
		found = append(found, detectionOf(d, &p.Lens, seen.Origin))
	}
	return found, nil
}

// wildcardPattern matches what any of some names does, in which * is any text and ? is any one character.
func wildcardPattern(wildcards []string) (*regexp.Regexp, error) {
	wild := strings.NewReplacer(`\\`, `\\`, `\*`, ".*", `\?`, ".")
	patterns := make([]string, len(wildcards))
	for i, wildcard := range wildcards {
		patterns[i] = wild.Replace(regexp.QuoteMeta(wildcard))
	}
	return sensor.WholeName("(?s)" + strings.Join(patterns, "|"))
}

// namesOf returns all that a filter may call a body.
func namesOf(b *scene.Body) []string {
	return []string{b.Name, sensor.EngineName(b.Name), sensor.Class(b), meshName(b)}
}

// meshName returns the name of the asset that a body is made from, or else its class.
func meshName(b *scene.Body) string {
	if name, known := meshNames()[b.Mesh]; known && !isVehicle(b) { // only sensors take a vehicle for a box
		return name
	}
	return sensor.Class(b)
}

// meshNames names each asset's mesh. One that is shared has the name of its plain shape.
var meshNames = sync.OnceValue(func() map[*scene.Mesh]string {
	names := map[*scene.Mesh]string{}
	for _, name := range append(scene.Assets(), "Cube", "Cylinder", "Sphere") {
		b, _ := scene.Asset(name)
		names[b.Mesh] = name
	}
	return names
})

// detectionOf converts a detection to the camera's frame. As in AirSim, the 3D box is two opposite corners of the
// box along the world's axes.
func detectionOf(d sensor.Detection, camera *scene.Lens, origin sensor.Geo) detection {
	relative := func(point r3.Vec) vector {
		return vector(ned.Body(camera.Attitude.Undo(r3.Sub(point, camera.Position))))
	}
	attitude := d.Pose.Attitude
	if !isVehicle(d.Body.Body) {
		attitude = attitude.Mul(onBody) // as simGetObjectPose has it
	}
	turn := ned.Attitude(camera.Attitude).Inverse().Mul(ned.Attitude(attitude))
	return detection{
		Name:  d.Body.Name,
		Place: geoPointOf(origin.At(d.Pose.Position)),
		Box2D: corners[pixel]{pixel(d.Box.Min), pixel(d.Box.Max)},
		Box3D: corners[vector]{relative(d.Body.Bounds.Min), relative(d.Body.Bounds.Max)},
		Pose:  pose{new(relative(d.Pose.Position)), new(quaternion(turn))},
	}
}
