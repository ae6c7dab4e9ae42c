package action

import (
	"drone-sim/dmx"
	"drone-sim/ui/internal/app/transport"
)

// command is what a console's second channel asks for. Each has 50 levels, and the last has the rest.
type command int

const (
	stopCommand command = iota
	pauseCommand
	playCommand
	loopCommand
	scrubCommand
)

// cue is what a console's first two channels ask for.
type cue struct {
	piece   transport.Piece
	command command
}

// none is the piece of a number that has none.
var none transport.Piece

// console is what is remembered of a console.
type console struct {
	cue     cue // as last obeyed
	present bool
	loaded  bool // the cue's piece was then in the deck
	number  byte // of that piece in the list
}

// obey turns a console's channels into actions. It acts when a channel changes, so that a pilot can still
// take over, and waits while a recording has the playhead.
func (r *Runner) obey(cues dmx.Cues) {
	if r.Transport.Busy() {
		return
	}
	before := r.console
	r.console.present = cues.Console != ""
	if r.console.present {
		r.follow(cues.Levels, before)
	} else if before.present && before.cue.piece != none && !r.Transport.OnTimecode() {
		r.Press(Pause)
	}
	now := r.console.cue
	r.console.loaded = now.piece != none && r.Transport.Loaded() == now.piece
	running := now.command == playCommand || now.command == loopCommand
	r.Transport.IgnoreTimecode(now.piece != none && !running)
}

func (r *Runner) follow(levels [4]byte, before console) {
	now := cue{command: min(command(levels[1]/50), scrubCommand)}
	now.piece = r.Transport.Listed(int(levels[0]))
	r.console.cue = now
	r.console.number = levels[0]
	// A fader that runs on past the end of the list is told of once.
	if listed := len(r.Document.Show().Playback.Takes); int(before.number) <= listed && int(levels[0]) > listed {
		r.Notices.Warn("The console asks for take %d, but the show lists %d.", levels[0], listed)
	}
	if before.loaded && before.number == levels[0] && r.Transport.Loaded() == now.piece {
		before.cue.piece = now.piece // a sequence that has been renamed is no new cue
	}
	changed := now != before.cue
	reclaimed := changed && now.piece != none && r.Transport.Loaded() != now.piece // the window has loaded another since
	if now.piece != before.cue.piece || reclaimed {
		r.loadNumber(levels[0])
	}
	returned := !before.present && !r.Transport.Ended
	switch {
	case now.piece == none || r.Transport.Loaded() != now.piece:
	case now.command == scrubCommand:
		r.Press(Scrub, float64(int(levels[2])<<8|int(levels[3]))/0xFFFF)
	case changed || returned:
		r.carryOut(now.command)
	}
}

// loadNumber empties the deck for a number that has no piece.
func (r *Runner) loadNumber(number byte) {
	if r.Transport.Listed(int(number)) == none {
		number = 0
	}
	r.Press(Load, float64(number))
}

func (r *Runner) carryOut(c command) {
	r.Press(Pause)
	switch c {
	case stopCommand:
		r.Press(Rewind)
	case playCommand:
		r.Press(Loop, 0)
		r.Press(Play)
	case loopCommand:
		r.Press(Loop, 1)
		r.Press(Play)
	default:
		r.Press(Seek, r.Transport.Time)
	}
}
