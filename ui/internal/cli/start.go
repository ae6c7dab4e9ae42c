package cli

import (
	"errors"

	"github.com/spf13/pflag"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// startFlags set the first state of the drone, and what flies it.
type startFlags struct {
	position, attitude, velocity, motors numbers
	sticks                               string
}

func newStartFlags(set *pflag.FlagSet) *startFlags {
	f := &startFlags{
		position: triple("X,Y,Z"), attitude: triple("ROLL,PITCH,YAW"), velocity: triple("X,Y,Z"),
		motors: numbers{form: "W1,W2,..", separator: ","},
	}
	set.Var(&f.position, "start", "first position in metres, instead of home")
	set.Var(&f.attitude, "attitude", "first attitude in degrees; yaw 90 faces upstage")
	set.Var(&f.velocity, "velocity", "first velocity in m/s")
	set.StringVar(&f.sticks, "sticks", "", "fly a CSV `FILE` with the columns t,yaw,throttle,roll,pitch")
	set.Var(&f.motors, "motors", "hold the rotors at these speeds in rad/s, with no controller")
	return f
}

// prepare applies the flags to a new world, and reports whether they placed the drone.
func (f *startFlags) prepare(w *sim.World) (placed bool, err error) {
	if f.sticks != "" && f.motors.values != nil {
		return false, usagef("--sticks and --motors both fly the drone; give one of them")
	}
	if placed = f.position.values != nil || f.attitude.values != nil || f.velocity.values != nil; placed {
		err = f.place(w)
	}
	if err == nil && f.motors.values != nil {
		err = w.Drone(0).SetMotors(f.motors.values)
	}
	if bad, ok := errors.AsType[*setting.Error](err); ok {
		if bad.Key == "position" {
			bad.Key = "start"
		}
		return false, usagef("--%v", bad)
	}
	if err != nil || f.sticks == "" {
		return placed, err
	}
	script, err := input.LoadScript(f.sticks)
	if err == nil {
		w.Drone(0).Follow(script)
	}
	return placed, err
}

func (f *startFlags) place(w *sim.World) error {
	var home sim.Snapshot
	w.Snapshot(&home)
	d := home.Drones[0]
	angles := f.attitude.or(geom.XYZ{0, 0, geom.Degrees(d.Heading)})
	if err := sim.SettingLimits().Heading.Check("attitude", angles[:]...); err != nil {
		return err
	}
	return w.Drone(0).SetMotion(sim.Motion{
		Position: f.position.or(geom.XYZOf(d.Position)).Vec(),
		Velocity: f.velocity.or(geom.XYZ{}).Vec(),
		Attitude: geom.FromEuler(geom.Radians(angles[0]), geom.Radians(angles[1]), geom.Radians(angles[2])),
	})
}
