package session

import (
	"context"
	"io"
	"net"
	"os"

	"drone-sim/dmx"
	"drone-sim/input/airsim"
	"drone-sim/input/mavlink"
	"drone-sim/sim"
	"drone-sim/sim/rig"
)

// Remote is the programs that may fly. Its zero value is none. The session closes what it is given.
type Remote struct {
	API        net.Listener
	Settings   airsim.Settings
	Folder     *os.Root              // in which the API may write; nil for none
	Autopilots map[int]*mavlink.Port // by drone
	Mocap      io.WriteCloser

	AutopilotStatus string // what the link to PX4 is doing; empty if there is none
}

func (s *Session) startRemote() error {
	remote := s.Remote
	if remote.Settings.ClockSpeed != 0 {
		s.world.SetSpeed(remote.Settings.ClockSpeed)
	}
	if remote.API != nil {
		if err := s.serveAPI(remote.API); err != nil {
			return err
		}
	}
	s.serveAutopilots(remote.Autopilots)
	if remote.Mocap != nil {
		s.workers.Go(func() {
			defer remote.Mocap.Close()
			mavlink.FeedMocap(s.ctx, s.world, remote.Mocap)
		})
	}
	return nil
}

func (s *Session) serveAPI(listener net.Listener) error {
	first := s.live.show
	layers, err := first.OpenLayers()
	if err != nil {
		return err
	}
	server := airsim.NewServer(airsim.Host{
		Runner: s.world, Settings: s.Remote.Settings, Sensors: first.Sensors, Layers: layers, Origin: first.Origin,
		Shading: first.Shading, Folder: s.Remote.Folder,
		// New heads are on their targets at once, so a picture does not depend on when the last was taken.
		Beams:      func(now *sim.Snapshot) []rig.Beam { return dmx.NewSpots(first.Output.Heads).Follow(now) },
		AddVehicle: s.addVehicle,
		LoadScene:  s.loadLevel,
		Log:        func(text string) { s.Notices.Warn("API: %s", text) },
	})
	folder := s.Remote.Folder
	s.workers.Go(func() {
		server.Serve(s.ctx, listener)
		if folder != nil {
			_ = folder.Close() // its files are closed already
		}
	})
	s.Notices.Notify("Serving the AirSim API on %s.", listener.Addr())
	return nil
}

// addVehicle is called from a client's goroutine.
func (s *Session) addVehicle(ctx context.Context, m sim.Member) error {
	s.Lock()
	defer s.Unlock()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return s.addDrone(m)
}
