// Package session is a running show: the world, its stream, the pilot, and what is remembered of them.
// It has no window, so a headless run uses it too.
package session

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/show"
)

// heartbeat keeps the world's clock running when neither the window nor a slow stream asks for it.
const heartbeat = 25 * time.Millisecond

// ErrLocked is returned for a change that the show lock forbids.
var ErrLocked = errors.New("the show is locked; unlock it under Show")

// Options say how a session starts.
type Options struct {
	Show show.Show // before the flags
	File show.File
	// Override applies the command line's flags to this show, and to any that is opened later.
	Override func(*show.Show) error
	// Prepare sets the first state, and reports whether it placed the drone.
	Prepare   func(*sim.World) (placed bool, err error)
	ConfigDir string
	Remember  bool // settings, controllers and the last pose are read from ConfigDir and kept there
	Log       io.Writer
}

// Session is a running show. Only [Session.Silence] may be called from another goroutine.
type Session struct {
	Pilot    input.Pilot
	Snapshot sim.Snapshot // as of the last Tick
	Status   dmx.Status

	options Options
	show    show.Show // in force
	stored  show.Show // as in its file, or in the settings: without the flags
	file    show.File
	unsaved bool

	world    world
	stream   *dmx.Stream
	trial    trial
	identity dmx.Identity
	memory   memory
	cancel   context.CancelFunc
	workers  sync.WaitGroup

	now      time.Time
	notices  []Notice
	faults   map[string]bool
	warning  string
	position int // the stored position that was recalled last
	lens     lensMove
}

// world is the runner, with a way to show the receivers a pose that is not flown.
type world struct {
	*sim.Runner
	posed atomic.Pointer[sim.Shot]
}

func (w *world) At(now time.Time, into *sim.Snapshot) {
	w.Runner.At(now, into)
	if shot := w.posed.Load(); shot != nil {
		into.Drones[0].Camera, into.Drones[0].Motion = *shot, sim.Motion{Position: shot.Position, Attitude: shot.Attitude}
	}
}

// Start begins to fly and to send.
func Start(options Options) (*Session, error) {
	s := &Session{options: options, stored: options.Show, file: options.File, now: time.Now(), faults: map[string]bool{}, position: -1}
	s.recall()
	s.show = s.stored.Clone()
	if err := options.Override(&s.show); err != nil {
		return nil, err
	}
	w, err := s.newWorld()
	if err != nil {
		return nil, err
	}
	s.world.Runner = sim.NewRunner(w)
	if s.identity, err = dmx.ClaimIdentity(options.ConfigDir); err != nil {
		s.Warn("Receivers will see a new source at each start, since its identity cannot be stored: %v", err)
	}
	if s.stream, err = dmx.Start(&s.world, s.show.Output.Settings, s.identity.CID); err != nil {
		s.identity.Release()
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	var scratch sim.Snapshot
	s.workers.Go(func() { every(ctx, heartbeat, func() { s.world.At(time.Now(), &scratch) }) })
	s.workers.Go(func() { every(ctx, saveInterval, s.memory.flush) })
	s.warnOfShortfalls()
	s.Tick(time.Now())
	return s, nil
}

func (s *Session) newWorld() (*sim.World, error) {
	w, err := sim.NewWorld(s.show.Settings)
	if err != nil {
		return nil, err
	}
	placed, err := s.options.Prepare(w)
	if err == nil && !placed {
		s.resume(w)
	}
	return w, err
}

func every(ctx context.Context, interval time.Duration, f func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			f()
		}
	}
}

// Silence ends the stream properly. It is safe from any goroutine, and more than once.
func (s *Session) Silence() {
	s.stream.Close()
	s.memory.flush()
}

// Close ends the session.
func (s *Session) Close() {
	s.keepUnsaved()
	s.Silence()
	s.cancel()
	s.workers.Wait()
	s.identity.Release()
	s.reportMemory()
}

// Tick brings the snapshot and the status up to a time.
func (s *Session) Tick(now time.Time) {
	s.now = now
	s.world.At(now, &s.Snapshot)
	s.Status = s.stream.Status(now)
	s.reportOutputs()
	s.reportMemory()
	s.rememberPose()
}

// Now returns the time of the last Tick.
func (s *Session) Now() time.Time { return s.now }

// Drone returns the drone that is flown, as of the last Tick.
func (s *Session) Drone() *sim.DroneState { return &s.Snapshot.Drones[0] }

// Show returns the show in force. Change a clone of it, and pass that to [Session.Change].
func (s *Session) Show() *show.Show { return &s.show }

// Edit changes the show by a function. On an error nothing changes.
func (s *Session) Edit(edit func(*show.Show)) error {
	next := s.show.Clone()
	edit(&next)
	return s.Change(next)
}

// Change puts an edited show in force. On an error nothing changes.
func (s *Session) Change(next show.Show) error {
	before := s.show
	if show.Equal(next, before) {
		return nil
	}
	if before.Lock && repatches(before, next) {
		return ErrLocked
	}
	if err := s.apply(next); err != nil {
		return err
	}
	s.unsaved = true
	if s.stored = s.stored.With(before, next); s.stored.Validate() != nil {
		s.stored = next // the edit makes sense only together with the flags
	}
	s.rememberShow()
	return nil
}

// repatches reports whether receivers would read the same pose differently. Ranges follow the stage.
func repatches(before, next show.Show) bool {
	next.Output.Muted = before.Output.Muted
	return !show.Equal(before.Output, next.Output) || before.Stage.Bounds() != next.Stage.Bounds()
}

func (s *Session) apply(next show.Show) error {
	err := next.Validate()
	if err == nil && next.Output.Interface != s.show.Output.Interface {
		err = setting.In("output", dmx.CheckInterface(next.Output.Interface))
	}
	if err != nil {
		return err
	}
	if s.world.Do(func(w *sim.World) { err = w.Configure(next.Settings) }); err != nil {
		return err
	}
	rewired := !show.Equal(next.Output, s.show.Output)
	if s.show = next; rewired {
		return s.configureStream()
	}
	return nil
}
