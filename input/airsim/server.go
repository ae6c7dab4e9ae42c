// Package airsim serves AirSim's RPC API, as both its Python client and that of Cosys-AirSim speak it.
package airsim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"net"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/rig"
	"drone-sim/sim/sensor"
)

// Address is where the stock clients look for a server.
const Address = "127.0.0.1:41451"

// Host is the program that a server is a part of.
type Host struct {
	Runner   *sim.Runner
	Settings Settings
	Sensors  []sensor.Spec // besides those of the settings
	Layers   []*sensor.Annotation
	Origin   sensor.Geo
	Shading  sensor.Shading // of each camera that states none
	// Beams returns those of the follow spots in a snapshot. It is called from any goroutine, and may be nil.
	Beams func(*sim.Snapshot) []rig.Beam
	// AddVehicle makes the fleet larger, and returns once it is. It may be nil.
	AddVehicle func(context.Context, sim.Member) error
	// Folder is the only place in which recordings and voxel grids are written, and the textures that clients
	// name are read. Its name is absolute. It may be nil.
	Folder *os.Root
	// LoadScene puts a built-in scene in the world, and returns once it is there. It may be nil.
	LoadScene func(ctx context.Context, name string) error
	// Log must not wait.
	Log func(string)
}

// server is the state that all clients share. The world's lock guards it.
type server struct {
	Host
	agents      []*agent // by drone
	external    []*fitting
	sampler     sampler
	editing     sync.Mutex // orders changes to the scene and the layers, which are prepared off the world's lock
	names       nameIndex  // guarded by editing
	looks       looks      // likewise
	board       board
	litPictures shelf
	seeing      rpc.Lane // of whatever draws or casts rays
	recorder    recorder
	neutral     neutralScene
	flows       flowMemory
	labels      labelling
}

// Server is the API of one world.
type Server struct{ server *server }

// NewServer takes the vehicles' present places as their starts.
func NewServer(host Host) Server { return Server{newServer(host)} }

// Serve answers clients until the context ends, and closes the listener.
func (s Server) Serve(ctx context.Context, listener net.Listener) {
	s.server.recordFromStart(ctx)
	rpc.Serve(ctx, listener, s.server.methods(), s.server.Log)
	_ = s.server.stopRecording(ctx) // which tells of any failure itself
}

func newServer(host Host) *server {
	s := &server{Host: host, seeing: rpc.NewLane(max(1, runtime.NumCPU()/2))}
	s.Layers = slices.Clone(host.Layers)
	s.external = s.fittings(0, host.Settings.external, nil)
	s.sampler.server = s
	s.Runner.Follow(&s.sampler)
	s.Runner.Do(s.muster)
	s.furnish()
	s.Runner.Do(func(w *sim.World) { w.SetForce(s.Settings.force) })
	return s
}

func (s *server) methods() rpc.Methods {
	constant := func(value int) any { return func(context.Context) (int, error) { return value, nil } }
	m := rpc.Methods{
		"ping":                        func(context.Context) (bool, error) { return true, nil },
		"getServerVersion":            constant(4),
		"getMinRequiredClientVersion": constant(1),
		"getSettingsString":           s.settingsString,
		"simPrintLogMessage":          s.print,
		"reset":                       s.reset,
		"simSetSeed":                  s.setSeed,
		"simPause":                    s.pause,
		"simIsPaused":                 func(context.Context) (bool, error) { return s.Runner.Held(sim.Paused), nil },
		"simContinueForTime":          s.continueFor,
		"simContinueForFrames": func(ctx context.Context, frames float64) (rpc.Later, error) {
			return s.continueFor(ctx, frames/60)
		},
		"simSetWind":     s.setWind,
		"listVehicles":   s.listVehicles,
		"simSetExtForce": s.setForce,
	}
	// Neither a picture nor a change of the scene may hold up a call that flies. One picture uses every core.
	seeing := s.seeing
	staging := rpc.NewLane(1)
	for _, family := range []rpc.Methods{
		s.vehicleMethods(), s.motionMethods(), s.sensorMethods(), s.cameraMethods(), s.lensMethods(),
		seeing.Carry(s.imageMethods()), seeing.Carry(s.lidarMethods()), seeing.Carry(s.echoMethods()),
		s.teleportMethods(), s.radioMethods(), s.gainMethods(), staging.Carry(s.fleetMethods()),
		seeing.Carry(s.sightMethods()), seeing.Carry(s.voxelMethods()), rpc.NewLane(1).Carry(s.recordingMethods()),
		staging.Carry(s.plotMethods()),
		staging.Carry(s.objectMethods()), staging.Carry(s.labelMethods()),
		staging.Carry(s.lookMethods()),
		s.filterMethods(), seeing.Carry(s.detectionMethods()),
	} {
		maps.Copy(m, family)
	}
	return m
}

// world calls f with the world as it is now.
func (s *server) world(f func(*sim.World)) {
	s.Runner.Now(time.Now(), func(w *sim.World) {
		s.muster(w)
		f(w)
	})
}

func (s *server) print(_ context.Context, message, more string, _ int) error {
	s.Log(fmt.Sprintf("%.200q", message+more))
	return nil
}

// reset leaves the API in control of cars, as the stock examples expect.
func (s *server) reset(context.Context) error {
	s.dropTimedPlots()
	s.world(func(w *sim.World) {
		driven := slices.DeleteFunc(slices.Clone(s.agents), func(a *agent) bool { return a.hovers || !a.enabled })
		w.Restart()
		w.SetWindField(nil)
		s.flows = nil
		w.SetForce(s.Settings.force)
		for _, a := range s.agents {
			a.begin(w)
		}
		s.sampler.restart(w)
		for _, a := range driven {
			visit{a, w, w.Drone(a.index)}.seize()
		}
	})
	s.rewindSun()
	return nil
}

// setSeed is ours, and neither client has a name for it.
func (s *server) setSeed(_ context.Context, seed int64) error {
	s.world(func(w *sim.World) { w.Reseed(seed) })
	return nil
}

func (s *server) pause(_ context.Context, on bool) error {
	s.world(func(*sim.World) {})
	s.Runner.SetHold(sim.Paused, on)
	return nil
}

// continueFor makes an exact number of steps as fast as it can, and leaves the world paused.
func (s *server) continueFor(ctx context.Context, seconds float64) (rpc.Later, error) {
	const longest = 86400
	if seconds < 0 || seconds > longest {
		return nil, fmt.Errorf("the time must be from 0 to %d s", longest)
	}
	s.Runner.SetHold(sim.Paused, true)
	var steps int
	s.Runner.Do(func(w *sim.World) { steps = int(math.Ceil(seconds/w.StepTime() - 1e-6)) })
	return func() (any, error) {
		for ; steps > 0 && ctx.Err() == nil; steps-- {
			s.recorder.awaitRoom(ctx)
			s.Runner.Do((*sim.World).Step)
		}
		return nil, ctx.Err()
	}, nil
}

func (s *server) setWind(_ context.Context, wind vector) error {
	if r3.Norm(r3.Vec(wind)) > 200 {
		return errors.New("the wind must be under 200 m/s")
	}
	s.world(func(w *sim.World) {
		more := r3.Sub(ned.World(r3.Vec(wind)), w.Settings().Wind.Steady.Vec())
		w.SetWindField(func(float64, r3.Vec) r3.Vec { return more })
	})
	return nil
}
