// Package transport plays takes and sequences, and records takes, in step with music, timecode and a console.
package transport

import (
	"errors"
	"fmt"
	"path/filepath"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/flaw"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/audio"
)

// Speeds are the accepted speeds of playback.
var Speeds = setting.Range{Min: 0.1, Max: 4, Unit: "×"}

// ErrRecording is returned for what would spoil a recording.
var ErrRecording = errors.New("stop recording first")

var errNoTake = errors.New("no take or sequence is loaded")

// Host is what a transport works with.
type Host struct {
	World   *sim.Runner
	Assets  *assets.Library
	Jobs    *job.Queue
	Notices *notice.Board
	Muted   bool // no audio device is opened

	Folder     func() string       // where new takes go
	Sources    func() show.Sources // which no export may replace
	Releasing  func()              // is called before a take lets go of its drones
	TakingOver func()              // is called instead, if the pilot flies on from there
	Needs      func(drones int)
	Renamed    func(from, to string)
}

// Transport is the deck and all that runs it. It is not safe for concurrent use, but for the methods that say so.
type Transport struct {
	take.Transport                           // as of the last tick or command
	Reel           *assets.Reel              // nil for none
	Sequence       *sequence.Sequence        // as it is in the show now; nil for none. A take and a sequence are never both loaded
	Tracks         map[string]sequence.Track // of the show's targets
	Music          *audio.Track              // nil for none
	Cues           dmx.Cues
	Check          Check
	Flaws          []flaw.Flaw // of the loaded sequence, in order of From

	sequencesLoaded int // how many times one has been

	host      Host
	deck      *take.Deck // which belongs to the world, and is used under its lock
	show      *show.Show
	settings  show.Playback
	list      loadedList
	staged    staged
	musicPath string   // of the music that is wanted
	musicJob  *job.Job // that last read music; nil for none
	timecode  timecode
	speaker   speaker
	recorder  recorder
	shelf     shelf
	reach     reach
	survey    survey
	scene     *scene.Scene // as of the last tick
}

// New returns an empty transport for a world.
func New(host Host) *Transport {
	t := &Transport{host: host, show: &show.Show{}}
	host.World.Do(func(w *sim.World) { t.deck = take.NewDeck(w) })
	t.read()
	return t
}

// do works the deck between two steps of the world.
func (t *Transport) do(work func(*sim.World, *take.Deck)) {
	t.host.World.Do(func(w *sim.World) {
		work(w, t.deck)
		t.deck.Title = t.deckTitle()
		t.deck.Start = t.startTimecode()
		t.Transport = t.deck.Transport
	})
}

// deckTitle names what the playhead runs in: a take, a sequence, or music alone. It is empty if there is none.
func (t *Transport) deckTitle() string {
	if t.Title() == "" && t.Music != nil {
		return filepath.Base(t.musicPath)
	}
	return t.Title()
}

func (t *Transport) read() { t.do(func(w *sim.World, _ *take.Deck) { t.scene = w.Scene() }) }

// drive is do for a control, which is refused while a recording follows the playhead.
func (t *Transport) drive(work func(*sim.World, *take.Deck)) error {
	if t.Busy() {
		return ErrRecording
	}
	t.do(work)
	return nil
}

// Span returns the times that the take and the music cover.
func (t *Transport) Span() (start, end float64) {
	if t.Reel != nil {
		start, end = t.Reel.Span()
	}
	if t.Sequence != nil {
		end = t.Sequence.End()
	}
	if t.Music != nil {
		start = 0
		end = max(end, t.Music.Length())
	}
	return start, max(end, t.Time)
}

// Whole returns where the in and out points are unless a person has set them.
func (t *Transport) Whole() (in, out float64) {
	switch {
	case t.Reel != nil:
		return t.Reel.Span()
	case t.Sequence != nil:
		return 0, t.staged.end
	default:
		return t.Span()
	}
}

// Open reads a take in the background and loads it. With play set, it then plays.
func (t *Transport) Open(path string, play bool) {
	read := func(*job.Job) (*assets.Reel, error) { return t.host.Assets.Take(path) }
	job.Start(t.host.Jobs, "Opening "+filepath.Base(path), read, func(reel *assets.Reel) error {
		if reel.Notice != "" {
			t.host.Notices.Warn("%s", reel.Notice)
		}
		if err := t.Load(reel); err != nil {
			return fmt.Errorf("cannot load %s: %w", filepath.Base(path), err)
		}
		if play {
			return t.PlayPause()
		}
		return nil
	})
}

// Load puts a take in the deck, or none for nil. The drones stay with their pilots until it is played.
func (t *Transport) Load(reel *assets.Reel) error {
	if t.Recording() {
		return ErrRecording
	}
	t.host.Releasing()
	t.load(reel)
	t.askForDrones()
	return nil
}

func (t *Transport) load(reel *assets.Reel) {
	t.do(func(w *sim.World, deck *take.Deck) { t.insert(w, deck, reel) })
	t.followMusic()
}

func (t *Transport) insert(w *sim.World, deck *take.Deck, reel *assets.Reel) {
	t.Reel = reel
	t.Sequence = nil
	deck.HoldsScene = false
	t.timecode.followed = false
	if reel != nil {
		deck.Load(w, reel.Take)
	} else {
		deck.Load(w, nil)
	}
	deck.Loop = t.settings.Loop
	if reel == nil && t.Music != nil {
		deck.Out = t.Music.Length()
	}
}

// askForDrones asks for as many as the largest take has that may play.
func (t *Transport) askForDrones() {
	needed := t.ListedDrones()
	if t.Reel != nil {
		needed = max(needed, t.Reel.Drones())
	}
	if t.Sequence != nil {
		needed = max(needed, t.Sequence.Drone)
	}
	t.host.Needs(needed)
}

// PlayPause pauses, or plays on. From the start it first holds for the pre-roll or the count-in.
func (t *Transport) PlayPause() error {
	if t.Title() == "" && t.Music == nil {
		return errNoTake
	}
	return t.drive(func(w *sim.World, deck *take.Deck) {
		fromStart := deck.Time <= deck.In || deck.Time >= deck.Out
		switch {
		case deck.Playing:
			deck.Pause()
		case fromStart:
			deck.Play(w, t.lead())
		default:
			deck.Play(w, 0)
		}
	})
}

// lead returns the seconds to hold before playing from the start.
func (t *Transport) lead() float64 {
	if t.musicPath != "" {
		return max(t.settings.PreRoll, t.settings.CountIn)
	}
	return t.settings.PreRoll
}

// Play plays at once, from the playhead.
func (t *Transport) Play() error {
	if t.Title() == "" && t.Music == nil {
		return errNoTake
	}
	return t.drive(func(w *sim.World, deck *take.Deck) { deck.Play(w, 0) })
}

// Pause holds the playhead where it is.
func (t *Transport) Pause() error {
	return t.drive(func(_ *sim.World, deck *take.Deck) { deck.Pause() })
}

// Yield pauses a take that flies a drone, unless timecode or a recording drives it.
func (t *Transport) Yield(drone int) {
	_ = t.drive(func(w *sim.World, deck *take.Deck) { // a recording goes on
		if w.Drone(drone).Replayed() && !deck.Chasing {
			deck.Pause()
		}
	})
}

// Seek moves the playhead, and gives the drones to the take.
func (t *Transport) Seek(seconds float64) error {
	return t.drive(func(w *sim.World, deck *take.Deck) { deck.Cue(w, seconds) })
}

// Scrub draws the playhead smoothly to a share of the way from the in point to the out point.
func (t *Transport) Scrub(share float64) error {
	return t.drive(func(w *sim.World, deck *take.Deck) { deck.Chase(w, geom.Lerp(deck.In, deck.Out, share), 0) })
}

// SetLoop says whether the loaded take repeats, whatever the show says.
func (t *Transport) SetLoop(on bool) error {
	return t.drive(func(_ *sim.World, deck *take.Deck) { deck.Loop = on })
}

// SetRange sets the in and out points, as near as the take and the music allow.
func (t *Transport) SetRange(in, out float64) error {
	start, end := t.Span()
	in = geom.Clamp(in, start, end)
	out = geom.Clamp(out, start, end)
	if in >= out {
		return errors.New("the in point must come before the out point")
	}
	return t.drive(func(_ *sim.World, deck *take.Deck) {
		deck.In = in
		deck.Out = out
	})
}

// SetSpeed sets the speed of playback.
func (t *Transport) SetSpeed(speed float64) error {
	return t.drive(func(_ *sim.World, deck *take.Deck) { deck.Speed = geom.Clamp(speed, Speeds.Min, Speeds.Max) })
}
