// Package airsim serves AirSim's RPC API, as both its Python client and that of Cosys-AirSim speak it.
package airsim

import (
	"context"
	"fmt"
	"net"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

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

// server is the state that all clients share. The world's lock guards whatever has no lock of its own. It is always
// the last to be taken.
type server struct {
	Host
	agents      []*agent // by drone
	external    []*fitting
	sampler     sampler
	editing     sync.Mutex      // orders changes to the scene and the layers, which are prepared off the world's lock
	names       nameIndex       // guarded by editing
	looks       looks           // likewise
	numbered    map[string]bool // likewise: the bodies whose IDs a client has set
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
	s.numbered = map[string]bool{}
	s.external = s.fittings(0, host.Settings.external, nil)
	s.sampler.server = s
	s.Runner.Follow(&s.sampler)
	s.Runner.Do(s.muster)
	s.Runner.Do(s.watchContacts)
	s.furnish()
	s.Runner.Do(func(w *sim.World) { w.SetForce(s.Settings.force) })
	return s
}

func (s *server) methods() rpc.Methods {
	constant := func(value int) any { return func(context.Context) (int, error) { return value, nil } }
	connection := rpc.Methods{
		"ping":                        func(context.Context) (bool, error) { return true, nil },
		"getServerVersion":            constant(4),
		"getMinRequiredClientVersion": constant(1),
		"simPrintLogMessage":          s.print,
	}
	// Nothing slow may hold up a call that flies, so those have the usual lane to themselves.
	flying := rpc.Join(
		connection, s.worldMethods(), s.vehicleMethods(), s.motionMethods(), s.teleportMethods(), s.radioMethods(),
		s.gainMethods(), s.sensorMethods(), s.cameraMethods(), s.lensMethods(), s.filterMethods(),
	)
	seeing := rpc.Join(s.imageMethods(), s.detectionMethods(), s.lidarMethods(), s.echoMethods(), s.sightMethods())
	staging := rpc.Join(s.fleetMethods(), s.objectMethods(), s.labelMethods(), s.lookMethods(), s.plotMethods())
	return rpc.Join(
		flying,
		s.seeing.Carry(seeing),
		rpc.NewLane(1).Carry(staging),
		rpc.NewLane(1).Carry(s.recordingMethods()), // which wait for the disk
		rpc.NewLane(1).Carry(s.voxelMethods()),     // which may take a minute
	)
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
