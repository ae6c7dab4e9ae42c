package session

import (
	"context"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/music"
	"drone-sim/ui/internal/app/show"
)

// Start begins to fly and to send.
func Start(options Options) (*Session, error) {
	s := &Session{
		options: options, stored: options.Show, file: options.File, now: time.Now(),
		faults: map[string]bool{}, position: -1, mailbox: make(chan func(), mailboxSize),
	}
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
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	if err := s.startRemote(ctx); err != nil { // before the first step, so that what is landed stays so
		return nil, err
	}
	if s.identity, err = dmx.ClaimIdentity(options.ConfigDir); err != nil {
		s.Warn("Receivers will see a new source at each start, since its identity cannot be stored: %v", err)
	}
	if s.stream, err = dmx.Start(&s.world, s.show.Stream(), s.identity.CID); err != nil {
		cancel()
		s.identity.Release()
		return nil, err
	}
	s.startWorkers(ctx)
	s.followPlayback(show.Playback{})
	s.warnOfShortfalls()
	s.warnOfSkipped()
	s.Tick(time.Now())
	return s, nil
}

// newWorld returns the world as the first packet shows it.
func (s *Session) newWorld() (*sim.World, error) {
	if reel := s.options.Play; reel != nil {
		s.extraDrones = max(0, reel.Drones()-s.show.Fleet.Count)
		s.show.Fleet.Count += s.extraDrones
	}
	if err := s.show.Validate(); err != nil {
		return nil, err
	}
	w, err := s.show.NewWorld()
	if err != nil {
		return nil, err
	}
	if placed, err := s.options.Prepare(w); err != nil {
		return nil, err
	} else if !placed {
		s.resume(w)
	}
	s.player = player{Deck: take.NewDeck(w), settings: s.show.Playback}
	s.player.load(w, s.options.Play)
	if s.options.Play != nil {
		s.player.Play(w, s.player.lead())
		if s.show.Inputs.Timecode {
			s.player.Pause()
		}
	}
	w.Snapshot(&s.Snapshot)
	if s.options.Record != "" {
		r, err := s.newRecording(s.options.Record, &s.Snapshot)
		if err != nil {
			return nil, err
		}
		s.startRecording(w, r)
	}
	return w, nil
}

func (s *Session) startWorkers(ctx context.Context) {
	const durableEvery = 10 // flushes; waiting for the disk each time could delay the next
	var scratch sim.Snapshot
	flushes := 0
	s.workers.Go(func() { every(ctx, heartbeat, func() { s.beat(time.Now(), &scratch) }) })
	s.workers.Go(func() { every(ctx, saveInterval, s.memory.flush) })
	s.workers.Go(func() {
		every(ctx, saveInterval, func() {
			flushes++
			s.flushRecording(flushes%durableEvery == 0)
		})
	})
}

// beat advances the world, obeys the cues and keeps the music in step.
func (s *Session) beat(now time.Time, scratch *sim.Snapshot) {
	s.world.At(now, scratch)
	cues := s.stream.Cues(now)
	var sound music.Playhead
	s.deck(func(w *sim.World, p *player) {
		p.obey(w, cues, now)
		sound = p.sound()
	})
	if speaker := s.speaker.open.Load(); speaker != nil {
		speaker.Follow(sound)
	}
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

// Silence ends the stream and any recording properly. It is safe from any goroutine, and more than once.
func (s *Session) Silence() {
	s.stream.Close()
	if r := s.writing.Load(); r != nil {
		_ = r.Close() // Close reports it
	}
	s.memory.flush()
}

// Close ends the session. Its error is that of a recording which ended early.
func (s *Session) Close() error {
	s.closing = true
	s.keepUnsaved()
	s.StopRecording()
	s.Silence()
	s.endJobs()
	s.cancel()
	s.workers.Wait()
	s.identity.Release()
	s.reportMemory()
	return s.failure
}
