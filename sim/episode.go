package sim

import (
	"cmp"

	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/setting"
)

// Reseed makes the gusts and every drone's noise those of a world that was made with a seed, from now on and after
// each [World.Restart]. The settings keep their own seed, and come into force again if that changes.
func (w *World) Reseed(seed int64) {
	w.gusts.restart(seed)
	for _, d := range w.drones {
		d.Reseed(seed)
	}
}

// Seed returns that of the settings, or of the last [World.Reseed]. Sensors take theirs from it.
func (w *World) Seed() int64 { return w.gusts.seed }

// Reseed is [World.Reseed] for the noise of one drone. Without it, each [Drone.Reset] repeats the same noise.
func (d *Drone) Reseed(seed int64) { d.craft.Reseed([2]uint64{uint64(seed), uint64(d.index + 1)}) }

// SetWind changes the wind of the settings. Unlike [World.Configure] it costs next to nothing.
func (w *World) SetWind(wind Wind) error {
	if err := wind.validate(); err != nil {
		return setting.In("wind", err)
	}
	w.settings.Wind = wind
	w.SetWindField(w.field)
	return nil
}

// Thrusters returns how many motors and boosters the vehicle has.
func (d *Drone) Thrusters() int { return d.craft.Design.Thrusters() }

// Vary multiplies the mass and the inertia of the vehicle's description by factors from 0.25 to 4, and so too the
// thrust of each of its [Drone.Thrusters]. The autopilot is not told. The factors outlast a reset, and hold until
// the next call or until the settings change the vehicle.
func (d *Drone) Vary(mass, inertia float64, thrust []float64) error {
	if len(thrust) != d.Thrusters() {
		return setting.Errorf("thrust", "needs %d factors, one for each motor and booster, and has %d", d.Thrusters(), len(thrust))
	}
	factors := setting.Range{Min: 0.25, Max: 4}
	err := cmp.Or(factors.Check("mass", mass), factors.Check("inertia", inertia), factors.Check("thrust", thrust...))
	if err == nil {
		d.craft.Vary(vehicle.Variation{Mass: mass, Inertia: inertia, Thrust: thrust})
	}
	return err
}

// Touches reports whether the vehicle touched something in the last step: the floor for 0, or else the body of the
// scene with that [Contact.Index].
func (d *Drone) Touches(index int) bool {
	for i := range d.touch.contacts.Now {
		if d.touch.contacts.Now[i].Key[1] == index {
			return d.touch.until > d.world.Time()
		}
	}
	return false
}
