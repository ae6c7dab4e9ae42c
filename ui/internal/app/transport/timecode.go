package transport

import (
	"time"

	"drone-sim/sim"
	"drone-sim/sim/take"
)

// timecode is how far the chase has got.
type timecode struct {
	ignored  bool
	followed bool
	heard    time.Time // of the last packet that was followed
}

// IgnoreTimecode keeps timecode from moving the playhead, while a console holds that.
func (t *Transport) IgnoreTimecode(ignore bool) { t.timecode.ignored = ignore }

// OnTimecode reports whether timecode moves the playhead.
func (t *Transport) OnTimecode() bool { return t.timecode.followed }

func (t *Transport) chase(now time.Time) {
	const grace = 0.2 // s without a packet before the freewheel begins
	if t.Title() == "" || t.Busy() || t.timecode.ignored {
		return
	}
	age := now.Sub(t.Cues.Heard).Seconds()
	if t.Cues.Heard.IsZero() || age > grace+t.settings.Freewheel {
		if t.timecode.followed && t.Chasing {
			t.do(func(_ *sim.World, deck *take.Deck) { deck.Pause() })
			t.host.Notices.Warn("Timecode is lost. Holding still.")
		}
		t.timecode.followed = false
		return
	}
	if t.timecode.followed && t.Cues.Heard.Equal(t.timecode.heard) {
		return
	}
	t.timecode.followed = true
	t.timecode.heard = t.Cues.Heard
	seconds := t.Cues.Timecode - t.startTimecode()
	rate := 0.0
	if t.Cues.Running {
		seconds += age
		rate = 1
	}
	t.do(func(w *sim.World, deck *take.Deck) { deck.Chase(w, seconds, rate) })
}

// startTimecode returns what timecode reads at the playhead's time 0, whether it is chased or sent.
func (t *Transport) startTimecode() float64 {
	switch {
	case t.Sequence != nil:
		return t.Sequence.Timecode + t.settings.Offset
	case t.Reel != nil:
		return t.Reel.Timecode + t.settings.Offset
	default:
		return t.settings.Offset
	}
}

// timecodeAt returns the start timecode of a take that begins now, or 0 if none runs.
func (t *Transport) timecodeAt(now time.Time) float64 {
	age := now.Sub(t.Cues.Heard)
	if !t.Cues.Running || age >= time.Second {
		return 0
	}
	return max(0, t.Cues.Timecode+age.Seconds()-t.settings.Offset)
}
