// Package sensor turns a snapshot into what cameras, lidar and navigation sensors read. It needs no GPU, and
// keeps no state: the same snapshot and seed give the same bytes.
package sensor

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/rig"
	"drone-sim/sim/scene"
)

// Moment is a snapshot that sensors can read, from any goroutine.
type Moment struct {
	*sim.Snapshot
	Noise  bool
	Seed   int64
	Origin Geo // of the world

	FloorID int // in segmentation

	// These two are pointers so that the type stays comparable, as it was released.
	beams      *[]rig.Beam
	vehicleIDs *map[string]int

	once    sync.Once
	instant *scene.Instant
}

// SetBeams gives the beams of the follow spots, which light what a camera sees.
func (m *Moment) SetBeams(beams []rig.Beam) { m.beams = &beams }

// SetVehicleIDs gives some vehicles, by name, other IDs than their usual ones. Call it before anything is measured.
func (m *Moment) SetVehicleIDs(ids map[string]int) { m.vehicleIDs = &ids }

// Pose is where a sensor is. It looks along its X, with its Z up.
type Pose struct {
	Position r3.Vec
	Attitude geom.Rotation
}

// Carrier returns the drone that carries a sensor, or nil.
func (m *Moment) Carrier(s *Spec) *sim.DroneState {
	if s.Drone == 0 {
		return nil
	}
	return &m.Drones[min(s.Drone, len(m.Drones))-1]
}

// Pose returns where a sensor is.
func (m *Moment) Pose(s *Spec) Pose {
	own := s.Attitude()
	d := m.Carrier(s)
	if d == nil {
		return Pose{s.Offset.Vec(), own}
	}
	place, mount := s.Offset.Vec(), d.Attitude
	if 0 < s.Part && s.Part <= len(d.Shape.Places) {
		place = r3.Add(place, d.Shape.Places[s.Part-1])
	}
	switch s.Mount {
	case "streamed":
		mount = d.Camera.Attitude
	case "level":
		mount = geom.FromEuler(0, 0, d.Heading)
	}
	return Pose{r3.Add(d.Position, d.Attitude.Apply(place)), s.Gimbal.steady(mount, own)}
}

// Vehicles returns each drone as a box. They are numbered after the scene's bodies.
func (m *Moment) Vehicles() []scene.Body {
	bodies, first := make([]scene.Body, len(m.Drones)), len(m.Scene.Bodies)+1
	ids := *cmp.Or(m.vehicleIDs, new(map[string]int))
	for i := range m.Drones {
		d := &m.Drones[i]
		middle := r3.Add(d.Position, d.Attitude.Apply(d.Shape.Bounds.Center()))
		bodies[i] = scene.Body{
			Name: d.Name, ID: first + i, Tags: vehicleTags,
			Mesh: scene.Cube(), Place: scene.Placing(middle, d.Attitude, d.Shape.Bounds.Size()),
			Colour: d.Colour, Materials: vehicleMaterials, Light: &vehicleLight,
		}
		if id, found := ids[d.Name]; found {
			bodies[i].ID = id
		}
	}
	return bodies
}

// A vehicle glows in its colour.
var (
	vehicleTags      = []string{"vehicle"}
	vehicleMaterials = []scene.Material{{Tinted: true, Gloss: 0.3, Glow: 0.8}}
	vehicleLight     = scene.Light{Intensity: 0.004, Angle: math.Pi}
)

// view returns the scene without the sensor's own drone, and without what a layer leaves out.
func (m *Moment) view(s *Spec, layer *Annotation) *scene.Instant {
	m.once.Do(func() { m.instant = m.Scene.Seen(m.SceneTime(), m.Bounds.Min.Z, m.Vehicles()) })
	view, own := *m.instant, len(m.Scene.Bodies)+min(s.Drone, len(m.Drones))
	if s.Drone == 0 {
		own = -1
	}
	view.FloorID = m.FloorID
	view.Hidden = func(b *scene.Placed) bool { return b.Index == own }
	if layer != nil && !layer.Others {
		view.Hidden = func(b *scene.Placed) bool { return b.Index == own || layer.Member(b.Name, b.Tags) == nil }
	}
	return &view
}

// random returns numbers that depend only on the seed, the sensor and a key.
func (m *Moment) random(s *Spec, key uint64) *rand.Rand {
	name := fnv.New64a()
	name.Write([]byte(s.Name + string(s.Kind)))
	return rand.New(rand.NewPCG(uint64(m.Seed)*0x9E3779B97F4A7C15+uint64(s.Drone), name.Sum64()^key*0xD1342543DE82EF95))
}

// noise returns a source of errors with a standard deviation, which is the same throughout one sample.
func (m *Moment) noise(s *Spec, strand int) func(deviation float64) float64 {
	if !m.Noise || s.Noise == 0 {
		return func(float64) float64 { return 0 }
	}
	random := m.random(s, uint64(math.Floor(m.Time*s.SampleRate()+1e-6))<<16+uint64(strand)+1)
	return func(deviation float64) float64 { return s.Noise * deviation * random.NormFloat64() }
}

// workersIf returns how many cores to use for work that may not be worth sharing.
func workersIf(worth bool) int {
	if worth {
		return share.Cores()
	}
	return 1
}
