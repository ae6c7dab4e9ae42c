package cli

import (
	"errors"

	"github.com/spf13/pflag"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// startFlags set the first state of the drones, and what flies them.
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

// prepare applies the flags to a new world, and reports whether they placed the drones.
func (f *startFlags) prepare(w *sim.World) (placed bool, err error) {
	var script sim.Script
	if f.sticks != "" && f.motors.values != nil {
		return false, usagef("--sticks and --motors both fly the drone; give one of them")
	}
	if f.sticks != "" {
		if script, err = input.LoadScript(f.sticks); err != nil {
			return false, err
		}
	}
	placed = f.position.values != nil || f.attitude.values != nil || f.velocity.values != nil
	first := w.Drone(0).Motion().Position
	for i := 0; i < w.Count() && err == nil; i++ {
		d := w.Drone(i)
		d.Follow(script)
		if placed {
			err = f.place(d, first)
		}
		if err == nil && f.motors.values != nil {
			err = d.SetMotors(f.motors.values)
		}
	}
	if bad, ok := errors.AsType[*setting.Error](err); ok {
		if bad.Key == "position" {
			bad.Key = "start"
		}
		return false, usagef("--%v", bad)
	}
	return placed, err
}

// place moves a drone as far as the first must go.
func (f *startFlags) place(d *sim.Drone, first r3.Vec) error {
	home := d.Motion()
	angles := f.attitude.or(geom.XYZ{0, 0, geom.Degrees(home.Attitude.Heading())})
	if err := sim.SettingLimits().Heading.Check("attitude", angles[:]...); err != nil {
		return err
	}
	attitude := geom.FromDegrees(angles)
	return d.SetMotion(sim.Motion{
		Position: r3.Add(f.position.or(geom.XYZOf(first)).Vec(), r3.Sub(home.Position, first)),
		Velocity: f.velocity.or(geom.XYZOf(attitude.Apply(r3.Vec{X: geom.Length(home.Velocity)}))).Vec(),
		Attitude: attitude,
	})
}
