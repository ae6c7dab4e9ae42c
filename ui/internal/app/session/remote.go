package session

import (
	"context"
	"io"
	"net"

	"drone-sim/input/airsim"
	"drone-sim/input/mavlink"
	"drone-sim/sim"
)

// Remote is the programs that may fly. Its zero value is none. The session closes what it is given.
type Remote struct {
	API        net.Listener
	Settings   airsim.Settings
	Autopilots map[int]*mavlink.Port // by drone
	Mocap      io.WriteCloser
}

// mailboxSize is how many requests may wait for the next tick. More notices than that are dropped.
const mailboxSize = 64

// Autopilot returns what the link to PX4 is doing, or nothing if there is none.
func (s *Session) Autopilot() string { return s.autopilot }

// APIAddress returns where the API is served, or nothing.
func (s *Session) APIAddress() string {
	if api := s.options.Remote.API; api != nil {
		return api.Addr().String()
	}
	return ""
}

func (s *Session) startRemote(ctx context.Context) error {
	r := s.options.Remote
	layers, err := s.show.OpenLayers()
	if err != nil && r.API != nil {
		return err
	}
	if r.Settings.ClockSpeed != 0 {
		s.world.SetSpeed(r.Settings.ClockSpeed)
	}
	if r.API != nil {
		host := airsim.Host{
			Runner: s.world.Runner, Settings: r.Settings, Sensors: s.show.Sensors, Layers: layers, Origin: s.show.Origin,
			AddVehicle: s.addVehicle, Log: func(text string) { s.mail(func() { s.Warn("API: %s", text) }) },
		}
		server := airsim.NewServer(host)
		s.workers.Go(func() { server.Serve(ctx, r.API) })
		s.Notify("Serving the AirSim API on %s.", r.API.Addr())
	}
	for drone, port := range r.Autopilots {
		link := &mavlink.Link{Runner: s.world.Runner, Drone: drone, Origin: s.show.Origin, Status: func(text string) {
			s.mail(func() {
				s.autopilot = text
				s.Notify("PX4: %s.", text)
			})
		}}
		s.workers.Go(func() { link.Serve(ctx, port) })
	}
	if r.Mocap != nil {
		s.workers.Go(func() {
			defer r.Mocap.Close()
			mavlink.FeedMocap(ctx, s.world.Runner, r.Mocap)
		})
	}
	return nil
}

// mail has the next tick call f, unless too much is waiting. Any goroutine may call it.
func (s *Session) mail(f func()) {
	select {
	case s.mailbox <- f:
	default:
	}
}

func (s *Session) readMail() {
	for range len(s.mailbox) {
		(<-s.mailbox)()
	}
}

// addVehicle changes the show in force, and not the stored one.
func (s *Session) addVehicle(ctx context.Context, m sim.Member) error {
	done := make(chan error, 1)
	select {
	case s.mailbox <- func() { done <- s.enlist(m) }:
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Session) enlist(m sim.Member) error {
	if s.show.Lock {
		return ErrLocked
	}
	if s.recording != nil {
		return errRecording
	}
	next := s.show.Clone()
	next.Enlist(m)
	return s.apply(next)
}
