package cli

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/pflag"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/airsim"
	"drone-sim/input/mavlink"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
)

// remoteFlags let programs fly. No show file can, since nothing checks who they are.
type remoteFlags struct {
	set                       *pflag.FlagSet
	api                       bool
	address, file, px4, mocap string
	folder                    string
	settings                  airsim.Settings
}

func newRemoteFlags(set *pflag.FlagSet) *remoteFlags {
	f := &remoteFlags{set: set}
	set.BoolVar(&f.api, "api", false, "serve AirSim's RPC API on "+airsim.Address)
	set.StringVar(&f.address, "api-address", "", "serve it on this `HOST:PORT`; anyone who reaches it can fly")
	set.StringVar(&f.file, "airsim-settings", "", "serve it with the vehicles and sensors of a settings.json `FILE`")
	set.StringVar(&f.folder, "api-folder", "", "serve it, and keep its recordings, voxel grids and textures to this `FOLDER`")
	set.StringVar(&f.px4, "px4", "", "let PX4 fly over a `LINK`: tcp[:PORT], udp[:PORT], udp-to[:PORT] or serial:DEVICE[:BAUD]")
	set.StringVar(&f.mocap, "mocap-to", "", "send the true pose as MAVLink to the UDP port `HOST:PORT`")
	return f
}

func (f *remoteFlags) load(log io.Writer) (err error) {
	f.api = f.api || f.address != "" || f.file != "" || f.folder != ""
	if f.file != "" {
		f.settings, err = airsim.LoadSettings(f.file)
	}
	if ignored := f.settings.Ignored; len(ignored) > 0 {
		fmt.Fprintf(log, "%s: these keys are ignored:\n%s", f.file, listKeys(ignored))
	}
	if f.set.Changed("drones") {
		drones, _ := strconv.Atoi(f.set.Lookup("drones").Value.String())
		if vehicles := len(f.settings.Fleet); vehicles > drones {
			fmt.Fprintf(log, "--drones %d is ignored, since %s has %d vehicles.\n", drones, f.file, vehicles)
		} else if 0 < vehicles && vehicles < drones {
			fmt.Fprintf(log, "--drones adds %d to the vehicles of %s.\n", drones-vehicles, f.file)
		}
	}
	return err
}

// prepare gives a show what scripts and autopilots expect, unless the file or a flag says otherwise: AirSim's
// quad, landed in open air. It goes before the other flags.
func (f *remoteFlags) prepare(s *show.Show, file show.File) {
	if !f.api && f.px4 == "" {
		return
	}
	if !file.SetsVehicle && s.Vehicle.Name == show.Default().Vehicle.Name {
		s.Vehicle.Name = "generic_quad"
	}
	s.Stage.Open = !file.SetsStage && !f.set.Changed("stage")
	if len(s.Fleet.Drones) == 0 && !f.set.Changed("drones") && f.api {
		s.Fleet.Drones = []sim.Member{{Badge: sim.Badge{Name: "SimpleFlight", Colour: s.Fleet.Badge(0).Colour}}}
	}
}

// finish goes after the other flags.
func (f *remoteFlags) finish(s *show.Show) error {
	if s.Stage.Open && s.Stage.Home == nil {
		built, err := s.BuildScene()
		if err != nil {
			return err
		}
		home := s.Stage.HomePlace()
		home.Position[2] = built.Ground(home.Position.Vec(), s.Stage.Centre[2]) // on a deck, not inside it
		s.Stage.Home = &home
	}
	if fleet, start := f.settings.Fleet, s.Stage.HomePlace().Position.Vec(); len(fleet) > 0 {
		if !f.set.Changed("drones") {
			s.Fleet.Count = 0
		}
		s.Fleet.Drones = nil
		for i, m := range fleet {
			m.Home = &sim.Place{Position: geom.XYZOf(r3.Add(start, m.Home.Position.Vec())), Heading: m.Home.Heading}
			if f.set.Changed("vehicle") {
				m.Vehicle = ""
			}
			s.PutDrone(i, m)
		}
		for i := len(fleet); i < s.Fleet.Count; i++ {
			s.PutDrone(i, sim.Member{Badge: s.Fleet.Badge(i), Vehicle: s.Fleet.Drones[0].Vehicle})
		}
	}
	if wind := f.settings.Wind; wind != nil && !f.set.Changed("wind") {
		s.Wind.Steady = *wind
	}
	if origin := f.settings.Origin; origin != nil {
		field := s.Origin.Field // which a settings.json cannot give
		s.Origin = *origin
		s.Origin.Field = field
	}
	s.Layers = append(s.Layers, f.settings.Layers...)
	return s.Validate()
}

// open takes the ports. If one fails, the program ends, and so frees the others.
func (f *remoteFlags) open(log io.Writer) (r session.Remote, err error) {
	r = session.Remote{Settings: f.settings}
	if f.folder != "" {
		if r.Folder, err = openFolder(f.folder); err != nil {
			return r, usagef("--api-folder: %w", err)
		}
	}
	if f.api {
		if r.API, err = f.listen(log); err != nil {
			return r, err
		}
	}
	if r.Autopilots, err = f.awaitAutopilots(log); err != nil {
		return r, err
	}
	if f.mocap != "" {
		if r.Mocap, err = net.Dial("udp4", f.mocap); err != nil {
			return r, usagef("--mocap-to: %w", err)
		}
	}
	return r, nil
}

// awaitAutopilots returns their ports, by drone.
func (f *remoteFlags) awaitAutopilots(log io.Writer) (map[int]*mavlink.Port, error) {
	autopilots, source := f.settings.Autopilots, f.file
	if f.px4 != "" {
		autopilots, source = []airsim.Autopilot{{Link: f.px4}}, "--px4"
	}
	ports := map[int]*mavlink.Port{}
	for _, a := range autopilots {
		port, err := mavlink.Open(a.Link)
		if is[*os.SyscallError](err) {
			return nil, fmt.Errorf("cannot wait for PX4: %w", err)
		}
		if err != nil {
			return nil, usagef("%s: %w", source, err)
		}
		if port.Public() {
			warnOfOpenPort(log, "PX4's link", port)
		}
		ports[a.Drone] = port
	}
	return ports, nil
}

func warnOfOpenPort(log io.Writer, what string, place fmt.Stringer) {
	fmt.Fprintf(log, "Warning: %s has no authentication. Anyone who can reach %s can fly, and so drive the lights.\n",
		what, place)
}

// openFolder makes it if it is not there.
func openFolder(path string) (*os.Root, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	return os.OpenRoot(path)
}

func (f *remoteFlags) listen(log io.Writer) (net.Listener, error) {
	address := airsim.Address
	if f.settings.Port != 0 {
		address = net.JoinHostPort(cmp.Or(f.settings.Host, "127.0.0.1"), strconv.Itoa(f.settings.Port))
	}
	place, err := net.ResolveTCPAddr("tcp", cmp.Or(f.address, address))
	if err != nil && f.address == "" {
		return nil, usagef("%s: LocalHostIp: %w; write it like 127.0.0.1", f.file, err)
	}
	if err != nil {
		return nil, usagef("--api-address: %w; write it like %s", err, airsim.Address)
	}
	if !place.IP.IsLoopback() {
		warnOfOpenPort(log, "the API", place)
	}
	listener, err := net.ListenTCP("tcp", place)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the API: %w", err)
	}
	return listener, nil
}
