package session

import (
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/music"
	"drone-sim/ui/internal/app/show"
)

// Reel is a take and its file.
type Reel struct {
	*take.Take
	Path string
}

// player is the deck and what runs it from outside. It shares the world's lock, so that a console, timecode
// and the music go on while the window stalls.
type player struct {
	*take.Deck
	reel     *Reel   // nil for none
	list     []*Reel // of the show; nil for one that is not read
	music    *music.Track
	settings show.Playback
	busy     bool // a recording relies on the playhead

	console consoleCue // as last obeyed
	present bool       // a console is heard
	heard   time.Time  // of the timecode that is chased; zero for none
}

// command is what a console's second channel asks for. Each has 50 levels, and the last has the rest.
type command int

const (
	stop command = iota
	pause
	play
	loop
	scrub
)

// consoleCue is a console's first two channels.
type consoleCue struct {
	reel    *Reel
	command command
}

func (p *player) load(w *sim.World, reel *Reel) {
	var t *take.Take
	p.reel, p.heard = reel, time.Time{}
	if reel != nil {
		t = reel.Take
	}
	p.Load(w, t)
	p.Loop = p.settings.Loop
	if reel == nil && p.music != nil {
		p.Out = p.music.Length()
	}
}

// obey follows the inputs at a time.
func (p *player) obey(w *sim.World, cues dmx.Cues, now time.Time) {
	if p.busy {
		return
	}
	p.obeyConsole(w, cues)
	if c := p.console; p.reel != nil && (c.reel == nil || c.command == play || c.command == loop) {
		p.obeyTimecode(w, cues, now)
	}
}

// obeyConsole acts when a channel changes, so that a pilot can still take over.
func (p *player) obeyConsole(w *sim.World, cues dmx.Cues) {
	returned := !p.present
	p.present = cues.Console != ""
	if !p.present {
		if !returned && p.console.reel != nil && p.heard.IsZero() {
			p.Pause()
		}
		return
	}
	before, cue := p.console, consoleCue{command: min(command(cues.Levels[1]/50), scrub)}
	if number := int(cues.Levels[0]); 1 <= number && number <= len(p.list) {
		cue.reel = p.list[number-1]
	}
	p.console = cue
	if cue.reel != before.reel || cue != before && cue.reel != nil && cue.reel != p.reel {
		p.load(w, cue.reel)
	}
	switch {
	case cue.reel == nil || cue.reel != p.reel:
	case cue.command == scrub:
		share := float64(int(cues.Levels[2])<<8|int(cues.Levels[3])) / 0xFFFF
		p.Chase(w, p.In+share*(p.Out-p.In), 0)
	case cue != before || returned && !p.Ended:
		p.carryOut(w, cue.command)
	}
}

func (p *player) carryOut(w *sim.World, c command) {
	p.Pause()
	switch c {
	case stop:
		p.Cue(w, p.In)
	case play, loop:
		p.Loop = c == loop
		p.Play(w, 0)
	default:
		p.Cue(w, p.Time)
	}
}

func (p *player) obeyTimecode(w *sim.World, cues dmx.Cues, now time.Time) {
	const frames = 0.2 // s without a packet before timecode counts as lost
	age := now.Sub(cues.Heard).Seconds()
	switch {
	case cues.Heard.IsZero() || age > frames+p.settings.Freewheel:
		if !p.heard.IsZero() && p.Chasing {
			p.Pause()
		}
		p.heard = time.Time{}
	case cues.Heard != p.heard:
		seconds, rate := cues.Timecode-p.reel.Timecode-p.settings.Offset, 0.0
		p.heard = cues.Heard
		if cues.Running {
			seconds, rate = seconds+age, 1
		}
		p.Chase(w, seconds, rate)
	}
}

// sound returns what the speaker should play.
func (p *player) sound() music.Playhead {
	head := music.Playhead{Track: p.music, Time: p.Time, Wait: p.Wait, CountIn: p.settings.CountIn}
	if p.Playing && p.Chasing && p.Rate > 0 {
		head.Rate = 1
	} else if p.Playing && !p.Chasing {
		head.Rate = p.Speed
	}
	return head
}

// lead returns the seconds to hold before playing from the start.
func (p *player) lead() float64 {
	if p.settings.Music != "" {
		return max(p.settings.PreRoll, p.settings.CountIn)
	}
	return p.settings.PreRoll
}
