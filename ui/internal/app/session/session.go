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
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/show"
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
	Play      *Reel  // plays from the start; nil for none
	Record    string // the file to record to from the start; empty for none
	Remote    Remote
	ConfigDir string
	Remember  bool // settings, controllers and the last pose are read from ConfigDir and kept there
	Log       io.Writer
}

// Session is a running show. Only [Session.Silence] may be called from another goroutine.
type Session struct {
	Pilot    input.Pilot
	Snapshot sim.Snapshot // as of the last Tick
	Status   dmx.Status
	Playback Playback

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

	player    player
	speaker   speaker
	list      []*Reel
	checked   check
	checker   *Job
	jobs      []*Job
	recording *recording
	writing   atomic.Pointer[recording] // outlasts recording until the file is closed
	failure   error                     // of a recording
	mailbox   chan func()
	autopilot string
	closing   bool

	selected    int
	extraDrones int  // in the fleet for the sake of a take
	centred     bool // the sticks have been, since the drone was last flown

	now      time.Time
	notices  []Notice
	faults   map[string]bool
	warning  string
	contacts int
	dry      bool // the tank was empty at the last tick
	position int  // the stored position that was recalled last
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
		into.Drones[0].Camera = *shot
		into.Drones[0].Motion = sim.Motion{Position: shot.Position, Attitude: shot.Attitude}
	}
}

// Tick brings the snapshot and the status up to a time.
func (s *Session) Tick(now time.Time) {
	s.now = now
	s.collectJobs()
	s.readMail()
	s.world.At(now, &s.Snapshot)
	s.Status, s.Pilot.Seats = s.stream.Status(now, s.selected), 0
	if s.show.Fleet.Formation == sim.FormationNone {
		s.Pilot.Seats = s.show.Fleet.Count - 1
	}
	s.tickPlayback()
	s.tickRecording()
	s.reportOutputs()
	s.reportFuel()
	s.reportContact()
	s.reportMemory()
	s.rememberPose()
}

// Now returns the time of the last Tick.
func (s *Session) Now() time.Time { return s.now }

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
	resized := next.Fleet.Count != before.Fleet.Count
	if (resized || next.Physics.Rate != before.Physics.Rate) && s.recording != nil {
		return errRecording
	}
	if err := s.apply(next); err != nil {
		return err
	}
	if resized {
		s.extraDrones = 0
	}
	s.unsaved = true
	s.stored = s.stored.With(before, next)
	if s.stored.Validate() != nil {
		s.stored = next // the edit makes sense only together with the flags
	}
	s.rememberShow()
	return nil
}

// repatches reports whether receivers would read the same pose differently. Ranges follow the stage.
func repatches(before, next show.Show) bool {
	next.Output.Muted = before.Output.Muted
	return !show.Equal(before.Output, next.Output) || before.Stage.Bounds() != next.Stage.Bounds() || before.Fleet.Count != next.Fleet.Count
}

func (s *Session) apply(next show.Show) error {
	err := next.Validate()
	if err == nil && next.Output.Interface != s.show.Output.Interface {
		err = setting.In("output", dmx.CheckInterface(next.Output.Interface))
	}
	var built *scene.Scene
	sameScene := next.Scene.Base == s.show.Scene.Base && show.Equal(next.Scene.Objects, s.show.Scene.Objects)
	if err == nil && (!sameScene || next.Physics.Seed != s.show.Physics.Seed) {
		built, err = next.BuildScene()
	}
	if err != nil {
		return err
	}
	s.world.Do(func(w *sim.World) {
		if err = w.Configure(next.Settings); err == nil && built != nil {
			w.SetScene(built)
		}
	})
	if err != nil {
		return err
	}
	before := s.show
	s.show, s.selected = next, min(s.selected, next.Fleet.Count-1)
	s.followPlayback(before.Playback)
	if !s.closing && !show.Equal(next.Stream(), before.Stream()) {
		return s.configureStream()
	}
	return nil
}
