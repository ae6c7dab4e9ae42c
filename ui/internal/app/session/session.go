// Package session wires the parts of a running show together. It has no window, so a headless run uses it too.
package session

import (
	"context"
	"sync"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/flight"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/output"
	"drone-sim/ui/internal/app/store"
	"drone-sim/ui/internal/app/trackers"
	"drone-sim/ui/internal/app/transport"
)

// Session is a running show. The window, the heartbeat and remote programs take turns at it: each holds its lock
// while it uses any part, and never waits meanwhile. The world and the stream do not need that lock.
type Session struct {
	sync.Mutex

	Document  *document.Document
	Flight    *flight.Flight
	Transport *transport.Transport
	Editor    editor.Editor
	Output    *output.Output
	Trackers  *trackers.Trackers
	Remote    Remote
	Mirror    *Mirror // nil unless it only shows another world
	Jobs      job.Queue
	Notices   *notice.Board
	Store     *store.Store

	Now      time.Time // of the last tick
	Snapshot sim.Snapshot
	Pace     Pace

	world       *sim.Runner
	live        live
	lastPose    lastPose
	hasLastPose bool
	identity    dmx.Identity
	ctx         context.Context // ends with the session
	cancel      context.CancelFunc
	workers     sync.WaitGroup
}

// Tick brings every part up to a time.
func (s *Session) Tick(now time.Time) {
	s.Now = now
	s.Notices.Tick(now)
	s.Jobs.Collect()
	s.Output.At(now, &s.Snapshot)
	if s.Mirror != nil {
		s.Mirror.addEngines(&s.Snapshot)
	}
	s.Flight.Tick()
	s.Output.Tick(now, s.Flight.Selected())
	s.Transport.Tick(now, s.Document.Show(), s.Output.Cues(now))
	s.Trackers.Tick(now)
	s.Editor.Tick()
	s.watchPace()
	s.rememberPose()
}

// Silence ends the stream and any recording properly, and writes what is to be remembered. It does not need the
// lock, so it works while the window is stuck, and it may be called again.
func (s *Session) Silence() {
	s.Output.Close()
	go s.world.SetHold(sim.Paused, true) // a world that runs slow would hold up all that follows
	s.Transport.Seal()
	s.Store.Flush()
}

// Close ends the session, whose lock must be free. Its error is that of a recording which ended early.
func (s *Session) Close() error {
	s.Lock()
	s.Transport.Close()
	s.Unlock()
	s.Silence()
	s.cancel()
	s.workers.Wait()

	s.Lock()
	defer s.Unlock()
	s.Jobs.End()
	s.Trackers.Close()
	s.Document.Close()
	s.Store.Close()
	s.identity.Release()
	s.Notices.Close()
	return s.Transport.Failure()
}
