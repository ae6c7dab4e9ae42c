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
	control  control.Config // these four follow from the settings
	feel     Feel
	bounds   r3.Box
	homes    []r3.Vec

	drones    []*Drone
	formation *formation // nil while each drone flies by itself
	regroup   bool       // a drone has left its slot
	gusts     gusts
	wind      r3.Vec // m/s during the last step
	steps     int64
	afterStep func(*World)
}

// NewWorld returns a world at time 0, with its drones hovering at home.
func NewWorld(settings Settings) (*World, error) {
	w := &World{gusts: newGusts(settings.Wind.Seed)}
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
	if home := settings.Stage.Home; home != nil {
		settings.Stage.Home = new(*home)
	}
	before, fleet := w.settings, settings.Fleet
	if settings.Wind.Seed != before.Wind.Seed {
		w.gusts = newGusts(settings.Wind.Seed)
	}
	resize := fleet.Count != before.Fleet.Count || fleet.Spacing != before.Fleet.Spacing || settings.Stage.Bounds() != w.bounds
	if resize || settings.Stage.HomePlace() != before.Stage.HomePlace() {
		w.homes = fleet.homes(settings.Stage)
	}
	w.settings, w.control = settings, settings.controlConfig()
	w.feel, w.bounds = settings.Flight.feel(), settings.Stage.Bounds()
	if err := w.muster(settings.Vehicle != before.Vehicle); err != nil {
		return err
	}

	var err error
	switch {
	case fleet.Formation == FormationNone || fleet.Count == 1:
		w.formation = nil
	case w.formation == nil || settings.Vehicle != before.Vehicle:
		w.formation, err = newFormation(w)
	case resize || fleet.Formation != before.Fleet.Formation:
		w.formation.reshape(w)
	default:
		w.formation.configure(w)
	}
	return err
}

// muster makes the drones those of the settings.
func (w *World) muster(newVehicle bool) error {
	count := w.settings.Fleet.Count
	w.drones = slices.Delete(w.drones, min(count, len(w.drones)), len(w.drones))
	for i := range count {
		if i == len(w.drones) {
			w.drones = append(w.drones, &Drone{world: w, index: i})
		}
		d := w.drones[i]
		if d.badge = w.settings.Fleet.Badge(i); newVehicle || d.craft == nil {
			if err := d.rebuild(w.settings.Vehicle); err != nil {
				return err
			}
		}
		d.adapt()
	}
	return nil
}

// Count returns the number of drones.
func (w *World) Count() int { return len(w.drones) }

// Drone returns the drone with an index, counted from 0 as in [Snapshot.Drones].
func (w *World) Drone(index int) *Drone { return w.drones[index] }

// Time returns the seconds simulated so far.
func (w *World) Time() float64 { return float64(w.steps) / stepRate }

// AfterStep sets the one function that is called at the end of each step. It must not wait.
func (w *World) AfterStep(f func(*World)) { w.afterStep = f }

// Step advances the world by 1/240 s. It allocates only when a formation must regroup.
func (w *World) Step() {
	w.wind = w.gusts.blow(&w.settings.Wind)
	var lead Sticks // of the first drone that is being flown
	for _, d := range w.drones {
		if d.flown = d.sticks(); lead == (Sticks{}) && !d.replay.on {
			lead = d.flown
		}
	}
	var guide control.Slot
	if f := w.formation; f != nil {
		if w.regroup {
			f.reshape(w)
		}
		guide = f.step(w, lead)
	}
	for _, d := range w.drones {
		d.step(&guide)
	}
	if w.steps, w.regroup = w.steps+1, false; w.afterStep != nil {
		w.afterStep(w)
	}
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
