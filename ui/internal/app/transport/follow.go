package transport

import (
	"time"

	"drone-sim/dmx"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/show"
)

// Follow brings the deck, and the files that it needs, in line with a show and the tracks of its targets.
func (t *Transport) Follow(s *show.Show, tracks map[string]sequence.Track) {
	before := t.show
	t.show = s
	t.settings = s.Playback
	t.Tracks = tracks
	t.revise(before)
	if s.Playback.Loop != before.Playback.Loop {
		_ = t.SetLoop(s.Playback.Loop) // a recording sets it when it ends
	}
	t.followMusic()
	if !sameList(s, before) {
		t.loadList()
	}
}

// Tick reads the deck, and follows the timecode, the recording and the music.
func (t *Transport) Tick(now time.Time, s *show.Show, cues dmx.Cues) {
	t.read()
	t.followDrone()
	t.reportCues(cues, s.Inputs.Console)
	t.Cues = cues
	t.chase(now)
	t.tickRecording()
	t.checkTake(subject{t.Reel, s.Safety, s.Stage.Bounds(), t.scene})
	t.watchFlaws(now)
	t.watchStage(s)
	t.speaker.follow(t.playhead(), t.delay())
}

// reportCues tells of a console that comes or goes.
func (t *Transport) reportCues(cues dmx.Cues, wanted bool) {
	if cues.Fault != t.Cues.Fault && cues.Fault != "" {
		t.host.Notices.Warn("Cues may not arrive: %s.", cues.Fault)
	}
	switch {
	case cues.Console == t.Cues.Console:
	case cues.Console != "":
		t.host.Notices.Notify("The console %q runs playback.", cues.Console)
	case wanted:
		t.host.Notices.Warn("The console is lost. What it was playing holds still, unless timecode runs.")
	}
}
