package sim

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/control"
)

const (
	stepRate = 240 // Hz
	stepTime = 1.0 / stepRate
)

// World is a stage and the drones on it. It is not safe for concurrent use: see [Runner].
type World struct {
	settings Settings
	control  control.Config // these three follow from the settings
	feel     Feel
	bounds   r3.Box

	drones []*Drone
	gusts  gusts
	wind   r3.Vec // m/s during the last step
	steps  int64
}

// NewWorld returns a world at time 0, with one drone hovering at home.
func NewWorld(settings Settings) (*World, error) {
	w := &World{gusts: newGusts(settings.Wind.Seed)}
	if err := w.Configure(settings); err != nil {
		return nil, err
	}
	craft, err := settings.Vehicle.describe().Build(stepTime)
	if err != nil {
		return nil, err
	}
	drone := &Drone{world: w, badge: settings.Fleet.Badge(0), craft: craft}
	drone.place(settings.Stage.HomePlace().rest())
	w.drones = append(w.drones, drone)
	return w, nil
}

// Configure changes the settings in flight. Modes and mounts hand over smoothly; a drone that a
// smaller stage leaves outside is put at its edge. On an error nothing changes.
func (w *World) Configure(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	if settings.Vehicle != w.settings.Vehicle {
		for _, d := range w.drones {
			if err := d.rebuild(settings.Vehicle); err != nil {
				return err
			}
		}
	}
	if settings.Wind.Seed != w.settings.Wind.Seed {
		w.gusts = newGusts(settings.Wind.Seed)
	}
	if home := settings.Stage.Home; home != nil {
		settings.Stage.Home = new(*home)
	}
	w.settings, w.control = settings, settings.controlConfig()
	w.feel, w.bounds = settings.Flight.feel(), settings.Stage.Bounds()
	for i, d := range w.drones {
		d.badge = settings.Fleet.Badge(i)
		d.adapt()
	}
	return nil
}

// Drone returns the drone with an index, counted from 0 as in [Snapshot.Drones].
func (w *World) Drone(index int) *Drone { return w.drones[index] }

// Time returns the seconds simulated so far.
func (w *World) Time() float64 { return float64(w.steps) / stepRate }

// Step advances the world by 1/240 s. It does not allocate.
func (w *World) Step() {
	w.wind = w.gusts.blow(&w.settings.Wind)
	for _, d := range w.drones {
		d.step()
	}
	w.steps++
}

// Snapshot writes the present state to into, reusing its memory.
func (w *World) Snapshot(into *Snapshot) {
	into.Time, into.Bounds, into.Wind = w.Time(), w.bounds, w.wind
	into.Drones = resized(into.Drones, len(w.drones))
	for i, d := range w.drones {
		d.snapshot(&into.Drones[i])
	}
}

// resized returns s with a length, keeping whatever its array already holds.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
