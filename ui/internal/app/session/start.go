package session

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/output"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/store"
	"drone-sim/ui/internal/app/trackers"
	"drone-sim/ui/internal/app/transport"
	"drone-sim/ui/internal/format/text"
)

// Options say how a session starts.
type Options struct {
	Assets   *assets.Library
	Show     show.Show // before the flags
	File     show.File
	Override document.Override // for this show, and for any that is opened later
	// Prepare sets the first state, and reports whether it placed the drone.
	Prepare   func(*sim.World) (placed bool, err error)
	Play      *assets.Reel // plays from the start; nil for none
	Sequence  string       // the name of one to play from the start instead
	Record    string       // the file to record to from the start; empty for none
	Remote    Remote
	Trackers  trackers.Receiver
	ConfigDir string
	Remember  bool // shows, controllers and the last pose are read from ConfigDir and kept there
	Log       io.Writer
	Unhurried bool // the world never runs slow, however long its steps take: for a clock that is not the wall's
	Muted     bool // no audio device is opened
}

// New begins to fly and to send. Until [Session.Run], only [Session.Tick] moves the rest on.
func New(options Options, now time.Time) (*Session, error) {
	s := &Session{Remote: options.Remote, Now: now, Notices: notice.NewBoard(options.Log, now)}
	s.Jobs.Failed = func(err error) { s.Notices.Warn("%s", text.Sentence(err.Error())) }
	s.Store = store.Open(options.ConfigDir, options.Remember, s.Notices)
	s.Trackers = trackers.New(options.Trackers, s.Notices)
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.Lock() // a remote program may be quick
	defer s.Unlock()
	if err := s.start(options); err != nil {
		s.cancel()
		s.Trackers.Close()
		s.Store.Close()
		s.identity.Release()
		s.Notices.Close()
		return nil, err
	}
	s.warnOfShow()
	s.warnOfCrowding()
	s.Tick(now)
	return s, nil
}

func (s *Session) start(options Options) (err error) {
	s.Document, err = document.Start(document.Host{
		Assets: options.Assets, Jobs: &s.Jobs, Notices: s.Notices, Store: s.Store, Override: options.Override,
		Commit: s.commit, Begin: s.begin, Stamp: s.stamp,
		LoadedTake: func() string { return s.Transport.LoadedPath() },
	}, options.Show, options.File)
	if err != nil {
		return err
	}
	if err := s.startWorld(options); err != nil {
		return err
	}
	if err := s.startTransport(options); err != nil {
		return err
	}
	if err := s.startRemote(); err != nil { // before the first step, so that what is landed stays so
		return err
	}
	if s.identity, err = dmx.ClaimIdentity(options.ConfigDir); err != nil {
		s.Notices.Warn("Receivers will see a new source at each start, since its identity cannot be stored: %v", err)
	}
	s.Output, err = output.Start(s.world, s.live.show.Stream(), s.identity.CID, s.Notices)
	return err
}

func (s *Session) startWorld(options Options) error {
	if options.Play != nil {
		s.live.guests.forTakes = options.Play.Drones()
	}
	if q := s.Document.Show().Sequence(options.Sequence); q != nil {
		s.live.guests.forTakes = q.Drone
	}
	first := s.live.guests.join(s.Document.Show())
	if err := first.Validate(); err != nil {
		return err
	}
	s.live.show = first
	w, err := first.NewWorld()
	if err != nil {
		return err
	}
	s.lastPose, s.hasLastPose = resumeFile.Load(s.Store)
	placed, err := options.Prepare(w)
	if err != nil {
		return err
	}
	if !placed {
		s.resume(w, first, s.Document.Path())
	}
	w.Snapshot(&s.Snapshot)
	s.live.scene = s.Snapshot.Scene
	if s.live.tracks, err = sequence.Tracks(first.Targets, s.live.scene); err != nil {
		return err
	}
	s.world = sim.NewRunner(w)
	if !options.Unhurried {
		s.world.SetBudget(worldBudget)
	}
	s.Flight = flight.New(flight.Host{
		World: s.world, Snapshot: &s.Snapshot, Notices: s.Notices, Show: s.Document.Show,
		Framing:    func() bool { return s.Transport.Sequence != nil && !s.Transport.Playing },
		Reflying:   func() bool { return s.Transport.Reflying() },
		TakingOver: s.adoptCamera,
	})
	s.Flight.Pilot.Settings, _ = controllersFile.Load(s.Store)
	return nil
}

func (s *Session) startTransport(options Options) error {
	s.Transport = transport.New(transport.Host{
		World: s.world, Assets: options.Assets, Jobs: &s.Jobs, Notices: s.Notices,
		Folder: s.TakesFolder, Releasing: s.Flight.AdoptZoom, Needs: s.fitFleet, Renamed: s.Document.FollowRename,
		Sources: s.Document.Sources, TakingOver: s.adoptCamera, Muted: options.Muted,
	})
	s.Editor.Host = editor.Host{
		Document:  s.Document,
		Transport: s.Transport,
		Flight:    s.Flight,
		Jobs:      &s.Jobs,
		Notices:   s.Notices,
	}
	s.world.SetHold(sim.Paused, true)
	defer s.world.SetHold(sim.Paused, false) // from which the clock starts anew, so the first packet shows the take
	beacons, tracks := s.Trackers.Follow(s.live.show, s.live.tracks, s.Now)
	s.world.Do(func(w *sim.World) {
		w.SetBeacons(beacons)
		w.SetTargets(tracks)
	})
	s.Transport.Follow(s.live.show, tracks)
	if err := s.playFirst(options); err != nil || options.Record == "" {
		return err
	}
	return s.Transport.RecordTo(options.Record, s.Now)
}

// adoptCamera sets the live camera as a take or a sequence has it, so that the picture stays when the pilot takes over.
func (s *Session) adoptCamera() {
	s.Flight.AdoptZoom()
	s.Editor.AdoptAim()
}

// playFirst plays a take or a sequence, or cues it for timecode.
func (s *Session) playFirst(options Options) (err error) {
	switch {
	case options.Sequence != "":
		err = s.Transport.LoadSequence(options.Sequence, false)
	case options.Play != nil:
		err = s.Transport.Load(options.Play)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	if s.Document.Show().Inputs.Timecode {
		return s.Transport.Seek(s.Transport.In)
	}
	return s.Transport.PlayPause()
}

// TakesFolder returns where new takes go: beside the show file if there is one.
func (s *Session) TakesFolder() string {
	if path := s.Document.Path(); path != "" {
		return filepath.Join(filepath.Dir(path), "takes")
	}
	return s.Store.Path("takes")
}
