package cli

import (
	"errors"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// showFlags are the flags of one command that override the show file.
type showFlags struct {
	set       *pflag.FlagSet
	overrides []override
	assets    *assets.Library
}

type override struct {
	flag  string
	key   string // of the setting, so that its error can name the flag
	apply func(*show.Show) error
}

func newShowFlags(cmd *cobra.Command) *showFlags {
	cmd.Flags().SortFlags = false
	return &showFlags{set: cmd.Flags(), assets: &assets.Library{}}
}

// bind makes a flag, which has been defined with a value, set a part of the show.
func bind[T any](f *showFlags, flag, key string, value *T, set func(*show.Show, T)) {
	f.overrides = append(f.overrides, override{flag, key, func(s *show.Show) error { set(s, *value); return nil }})
}

func (f *showFlags) text(flag, key, fallback, usage string, set func(*show.Show, string)) {
	bind(f, flag, key, f.set.String(flag, fallback, usage), set)
}

func (f *showFlags) whole(flag, key string, fallback int, usage string, set func(*show.Show, int)) {
	bind(f, flag, key, f.set.Int(flag, fallback, usage), set)
}

func (f *showFlags) toggle(flag, usage string, set func(*show.Show, bool)) {
	bind(f, flag, "", f.set.Bool(flag, false, usage), set)
}

func (f *showFlags) vector(flag, key string, value numbers, usage string, set func(*show.Show, geom.XYZ)) {
	f.set.Var(&value, flag, usage)
	bind(f, flag, key, &value, func(s *show.Show, n numbers) { set(s, n.or(geom.XYZ{})) })
}

// asset defines a flag that names something built in, or a file. That is read once, however many shows are opened.
func (f *showFlags) asset(flag, key, fallback, usage string, read func(name string) (assets.Edit, error)) {
	name := f.set.String(flag, fallback, usage)
	readOnce := sync.OnceValues(func() (assets.Edit, error) { return read(*name) })
	f.overrides = append(f.overrides, override{flag, key, func(s *show.Show) error {
		edit, err := readOnce()
		if err == nil {
			edit(s)
		}
		return err
	}})
}

func names[T ~string](choices []T) string {
	list := make([]string, len(choices))
	for i, choice := range choices {
		list[i] = string(choice)
	}
	return strings.Join(list, ", ")
}

func (f *showFlags) addStage() {
	f.vector("stage", "stage.size", numbers{form: "WxDxH", separator: "x", count: 3},
		"width, depth and height in metres (default 20x20x20)",
		func(s *show.Show, size geom.XYZ) { s.Stage.Size = size })
}

func (f *showFlags) addVehicle() {
	d := show.Default()
	f.asset("vehicle", "vehicle.name", d.Vehicle.Name,
		"what flies, by `NAME` or file: "+names(sim.Vehicles()), f.assets.Vehicle)
	f.text("mode", "flight.mode", string(d.Flight.Mode),
		"`NAME` of the flight mode: "+names(sim.Modes())+"; or the name or number of one with a setpoint",
		func(s *show.Show, name string) { s.UseMode(sim.Mode(strings.ToLower(name))) })
	setpoint := &numbers{form: "A,B,..", separator: ","}
	f.set.Var(setpoint, "setpoint", "the mode's constant setpoint, in SI units")
	bind(f, "setpoint", "flight.setpoint", &setpoint.values,
		func(s *show.Show, values []float64) { s.Flight.Setpoint = values })
	bind(f, "fuel", "vehicle.fuel",
		numberFlag(f.set, "fuel", 0, "the `SHARE` of the tank that is full at first, 0 to 1"),
		func(s *show.Show, share float64) { s.Vehicle.Fuel = &share })
	f.whole("physics-rate", "physics.rate", d.Physics.Rate, "steps a second, in `HZ`",
		func(s *show.Show, rate int) { s.Physics.Rate = rate })
	f.whole("control-rate", "vehicle.control_rate", 0, "updates of the autopilot a second, in `HZ` (default about 120)",
		func(s *show.Show, rate int) { s.Vehicle.ControlRate = rate })
}

func (f *showFlags) addScene() {
	f.asset("scene", "scene.name", "empty",
		"what stands on the stage, by `NAME` or a TOML, OBJ or MVR file: "+names(scene.Builtin()), f.assets.Scene)
	f.whole("seed", "physics.seed", int(show.Default().Physics.Seed),
		"the same `N` gives the same scene, gusts and noise",
		func(s *show.Show, seed int) { s.Physics.Seed = int64(seed) })
}

func (f *showFlags) addWorld() {
	d := show.Default()
	f.addVehicle()
	f.addScene() // both before the stage, whose usual size they set
	f.addStage()
	f.toggle("noise", "add noise to motors and sensors", func(s *show.Show, on bool) { s.Physics.Noise = on })
	f.toggle("fly-through", "objects and other vehicles are not solid",
		func(s *show.Show, on bool) { s.Flight.FlyThrough = on })
	f.addDrones()
	f.text("formation", "fleet.formation", string(d.Fleet.Formation),
		"`NAME` of the shape that the drones fly in: "+names(sim.Formations()),
		func(s *show.Show, name string) { s.Fleet.Formation = sim.Formation(strings.ToLower(name)) })
	f.toggle("upright", "a grid or a circle stands up to face the audience",
		func(s *show.Show, on bool) { s.Fleet.Upright = on })
	f.vector("wind", "wind.steady", triple("X,Y,Z"), "velocity of the air in m/s",
		func(s *show.Show, air geom.XYZ) { s.Wind.Steady = air })
}

func (f *showFlags) addShading() {
	f.text("shading", "shading", string(sensor.Lit),
		"`NAME` of the look of every camera's colours: "+names(sensor.Shadings()),
		func(s *show.Show, name string) { s.UseShading(sensor.Shading(strings.ToLower(name))) })
}

func (f *showFlags) addDrones() {
	f.whole("drones", "fleet.count", 1, "fly `N` drones, patched one after another",
		func(s *show.Show, n int) { s.Fleet.Count = n })
}

func (f *showFlags) addOSCListen() {
	f.text("osc-listen", "remote.listen", "",
		"obey OSC on the UDP port `HOST:PORT`; anyone who reaches it can run the show",
		func(s *show.Show, address string) { s.Remote = show.Remote{OSC: true, Listen: address} })
}

// apply overrides a show with the flags that were given, and checks the result.
func (f *showFlags) apply(s *show.Show) error {
	for _, o := range f.overrides {
		if f.set.Changed(o.flag) {
			if err := o.apply(s); err != nil {
				return f.blame(err)
			}
		}
	}
	return f.blame(s.Validate())
}

// blame names the flag that set a wrong value, if one did.
func (f *showFlags) blame(err error) error {
	if bad, ok := errors.AsType[*setting.Error](err); ok {
		for _, o := range f.overrides {
			if f.set.Changed(o.flag) && strings.HasPrefix(bad.Key+".", o.key+".") {
				return usagef("--%s: %s", o.flag, bad.Problem)
			}
		}
	}
	return err
}

// load returns the show file among the arguments, or else the default show, before the flags.
func (f *showFlags) load(args []string) (show.Show, show.File, error) {
	if len(args) == 0 {
		return show.Default(), show.File{}, nil
	}
	return f.assets.Show(args[0])
}

// show returns the show file among the arguments, or else the default show, with the flags applied.
func (f *showFlags) show(args []string) (show.Show, error) {
	s, _, err := f.load(args)
	if err == nil {
		err = f.apply(&s)
	}
	return s, err
}
