package sim

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/part"
	"drone-sim/sim/scene"
)

// World is a stage and the drones on it. It is not safe for concurrent use: see [Runner].
type World struct {
	settings Settings
	dt       float64 // s; this and the next five follow from the settings
	control  control.Config
	optics   optics
	bounds   r3.Box
	homes    []r3.Vec
	textbook *vehicle.Design

	drones    []*Drone
	crew      crew
	copying   copying
	posing    posing
	traffic   traffic
	scene     *scene.Scene
	loose     looseBodies
	plots     plots
	clock     sceneClock
	playhead  func() Playhead // nil while nothing can play
	targets   map[string]Track
	beacons   []namedBeacon
	formation *formation // nil while each drone flies by itself
	guide     control.Slot
	regroup   bool // a drone has left its slot
	gusts     gusts
	field     func(seconds float64, at r3.Vec) r3.Vec
	around    part.Surroundings
	steps     int64
	lost      float64 // s
	afterStep func(*World)
	followers []Follower
	onContact func(drone int, c Contact)
	touched   atomic.Bool // during this step
}

// NewWorld returns a world at time 0, with its drones at home.
func NewWorld(settings Settings) (*World, error) {
	w := &World{gusts: newGusts(settings.Physics.Seed), scene: &scene.Scene{}, clock: sceneClock{rate: 1}}
	if err := w.Configure(settings); err != nil {
		return nil, err
	}
	if w.formation != nil {
		w.formation.reset(w)
	}
	return w, nil
}

// Configure changes the settings in flight. Modes, mounts and formations hand over smoothly; a drone
// that a smaller stage leaves outside is put at its edge, and a new one at its home. Settings that are
// not valid change nothing.
func (w *World) Configure(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	before, fleet := w.settings, settings.Fleet
	if settings.Physics.Seed != before.Physics.Seed {
		w.gusts = newGusts(settings.Physics.Seed)
	}
	if settings.Vehicle.Textbook != before.Vehicle.Textbook {
		w.textbook = settings.design("textbook")
	}
	regroup := fleet.Count != before.Fleet.Count || fleet.Spacing != before.Fleet.Spacing
	resize := regroup || settings.Stage.Bounds() != w.bounds
	if resize || settings.Stage.HomePlace() != before.Stage.HomePlace() {
		w.homes = fleet.homes(settings.Stage)
	}
	if w.steps > 0 {
		w.steps = int64(math.Round(w.Time() * float64(settings.Physics.Rate)))
	}
	w.settings = settings.Clone()
	w.dt = 1 / float64(settings.Physics.Rate)
	w.control = settings.controlConfig()
	w.control.Centre = w.lookAtPoint(w.SceneTime())
	w.optics = newOptics(&settings)
	w.bounds = settings.Stage.Bounds()
	w.around.Floor = settings.Stage.Centre[2]
	w.SetWindField(w.field)
	w.SetScene(w.scene)
	w.configureDrones()
	w.traffic.sorted = w.traffic.sorted[:0]
	w.traffic.stale.Store(true)

	switch {
	case fleet.Formation == FormationNone || fleet.Count == 1:
		w.formation = nil
	case w.formation == nil || w.formation.guide.Build != w.drones[0].craft.Build:
		w.formation = newFormation(w)
	case resize || fleet.Formation != before.Fleet.Formation || fleet.standsUp() != before.Fleet.standsUp():
		w.formation.reshape(w)
	default:
		w.formation.configure(w)
	}
	return nil
}

// configureDrones makes the drones those of the settings.
func (w *World) configureDrones() {
	s := &w.settings
	for _, d := range w.drones[min(s.Fleet.Count, len(w.drones)):] {
		d.endTask()
	}
	w.drones = slices.Delete(w.drones, min(s.Fleet.Count, len(w.drones)), len(w.drones))
	for i := range s.Fleet.Count {
		if i == len(w.drones) {
			w.drones = append(w.drones, &Drone{everyStep: everyStep{world: w}, index: i})
		}
		m := s.Fleet.Member(i)
		name := cmp.Or(m.Vehicle, s.Vehicle.Name)
		build := vehicle.Build{
			Design: s.find(name), Around: &w.around, Step: w.dt,
			Stride: s.Physics.stride(cmp.Or(m.ControlRate, s.Vehicle.ControlRate)),
			Noise:  s.Physics.Noise, Seed: [2]uint64{uint64(s.Physics.Seed), uint64(i + 1)},
		}
		if name == "textbook" {
			build.Design = w.textbook
		}
		given := order{m.Mode, m.Setpoint}
		if m.Mode == "" && name == s.Vehicle.Name && !s.Flight.Mode.Sticks() {
			given = order{s.Flight.Mode, s.Flight.Setpoint}.shifted(build.Design, r3.Sub(w.homes[i], w.homes[0]))
		}
		w.drones[i].ghost = m.FlyThrough
		w.drones[i].configure(m.Badge, build, given)
	}
}

// SetLens changes the cameras' field of view and tilt, in degrees, as near as their limits allow. Unlike
// [World.Configure] it costs nothing, so it may be called at every frame.
func (w *World) SetLens(fov, tilt float64) {
	w.settings.Camera.FOV = geom.Clamp(fov, limits.FOV.Min, limits.FOV.Max)
	w.settings.Camera.Tilt = geom.Clamp(tilt, limits.Tilt.Min, limits.Tilt.Max)
	w.optics = newOptics(&w.settings)
}

// Settings returns those in force. They must not be changed.
func (w *World) Settings() *Settings { return &w.settings }

// Count returns the number of drones.
func (w *World) Count() int { return len(w.drones) }

// Drone returns the drone with an index, counted from 0 as in [Snapshot.Drones].
func (w *World) Drone(index int) *Drone { return w.drones[index] }

// Time returns the seconds simulated so far.
func (w *World) Time() float64 { return float64(w.steps) / float64(w.settings.Physics.Rate) }

// Lost returns the seconds that its [Runner] has dropped so far, in stalls and while the world could not keep up.
// What must keep to the wall clock adds them to its own time.
func (w *World) Lost() float64 { return w.lost }

// StepTime returns the seconds of one step.
func (w *World) StepTime() float64 { return w.dt }

// AfterStep sets the one function that is called at the end of each step. It must not wait.
func (w *World) AfterStep(f func(*World)) { w.afterStep = f }

// Step advances the world by one step of its physics rate. A large fleet is shared among the cores, with the
// same result as on one. It allocates only to regroup a formation, or to hold more contacts than ever before.
func (w *World) Step() {
	if w.settings.Camera.Target != "" {
		w.turnCameras(w.lookAtPoint(w.nextSceneTime()))
	}
	w.around.Wind = w.gusts.blow(&w.settings.Wind, w.dt)
	if f := w.formation; f != nil {
		if w.regroup {
			f.reshape(w)
		}
		w.guide = f.step(w)
	}
	w.crew.share((*stepping)(&w.drones), len(w.drones))
	w.traffic.step(w)
	if len(w.loose.things) > 0 {
		w.stepLoose()
	}
	if len(w.plots.tracers) > 0 {
		w.trace()
	}
	w.tellOfContacts()
	w.steps, w.regroup = w.steps+1, false
	w.clock.rate = 1
	if w.afterStep != nil {
		w.afterStep(w)
	}
	for _, f := range w.followers {
		f.Stepped(w)
	}
}

// Snapshot writes the present state to into, reusing its memory.
func (w *World) Snapshot(into *Snapshot) {
	into.Time = w.Time()
	into.Bounds = w.settings.Stage.Box()
	into.Wind = w.around.Wind
	into.Scene = w.shownScene()
	into.Plots = w.plots.Plots
	into.clock = sceneInstant{known: true, seconds: w.SceneTime(), rate: w.clock.rate, jumps: w.clock.jumps}
	into.targets = w.targets
	into.beacons = append(into.beacons[:0], w.beacons...)
	into.Playhead = Playhead{}
	if w.playhead != nil {
		into.Playhead = w.playhead()
	}
	into.Open, into.Drones = w.settings.Stage.Open, resized(into.Drones, len(w.drones))
	w.copying = copying{w.drones, into.Drones}
	w.crew.share(&w.copying, len(w.drones))
}

// resized returns s with a length, keeping whatever its array already holds.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
