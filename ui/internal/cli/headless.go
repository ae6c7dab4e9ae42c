package cli

import (
	"context"
	"time"

	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/session"
)

// runHeadless ends with its take, unless a console, timecode or OSC may run that again.
func (d desktop) runHeadless(ctx context.Context, r *action.Runner) error {
	if d.unseen { // started from a shortcut, so there is no Ctrl+C
		ctx = d.untilQuit(ctx, "drone-sim is running without a window.")
	}
	announce(r.Session)
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return r.Output.NeverSent()
		case <-ticker.C:
			if over, interval := takeIsOver(r.Session); over {
				time.Sleep(2 * interval) // so that the last pose is sent
				return r.Output.NeverSent()
			}
		}
	}
}

// announce says where the stream goes.
func announce(s *session.Session) {
	s.Lock()
	defer s.Unlock()
	lamps := s.Output.Status.Lamps
	for _, lamp := range lamps {
		if lamp.Fault == "" {
			s.Notices.Notify("Sending %s.", lamp)
		}
	}
	if len(lamps) == 0 {
		s.Notices.Notify("Flying with no output.")
	}
}

// takeIsOver also returns the time between two packets.
func takeIsOver(s *session.Session) (over bool, interval time.Duration) {
	s.Lock()
	defer s.Unlock()
	inputs := s.Document.Show().Inputs
	interval = time.Duration(float64(time.Second) / s.Document.Show().Output.Rate)
	cued := inputs.Console || inputs.Timecode || s.Document.Show().Remote.OSC
	return s.Transport.Ended && !cued, interval
}
