package action

import (
	"drone-sim/ui/internal/app/transport"
)

func toggleRecording(r *Runner, _ Args) error {
	if r.Transport.Recording() {
		return stopRecording(r, nil)
	}
	return startRecording(r, nil)
}

func stopRecording(r *Runner, _ Args) error {
	r.Transport.StopRecording()
	return nil
}

// startRecording punches in if a take or a sequence is under way, and else records a new one.
func startRecording(r *Runner, _ Args) error {
	t := r.Transport
	if t.Recording() {
		return nil
	}
	dub := transport.Fresh
	underWay := t.Playing || r.Snapshot.Drones[0].Replayed
	if t.Reel != nil && !t.Ended && underWay {
		dub = transport.PunchIn
	}
	var err error
	if t.Camera() != nil && t.Playing {
		err = r.Editor.PunchIn(r.Now)
	} else {
		err = t.Record(dub, r.Flight.Selected(), r.Now)
	}
	if err != nil {
		r.Notices.Warn("Cannot record: %v.", err) // which must stay in sight, and reach the log
	}
	return nil
}

func takeOver(r *Runner, _ Args) error {
	r.Flight.TakeOver()
	return nil
}

func playPause(r *Runner, _ Args) error { return r.Transport.PlayPause() }
func loop(r *Runner, args Args) error   { return r.Transport.SetLoop(args[0].Number != 0) }
func seek(r *Runner, args Args) error   { return r.Transport.Seek(args[0].Number) }
func scrub(r *Runner, args Args) error  { return r.Transport.Scrub(args[0].Number) }
func pause(r *Runner, _ Args) error     { return r.Transport.Pause() }

func rewind(r *Runner, _ Args) error {
	if err := r.Transport.Pause(); err != nil {
		return err
	}
	return r.Transport.Seek(r.Transport.In)
}
