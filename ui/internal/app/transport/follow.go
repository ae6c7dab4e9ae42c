package transport

import (
	"fmt"
	"slices"
	"time"

	"drone-sim/dmx"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// Follow brings the deck, and the files that it needs, in line with a show.
func (t *Transport) Follow(s *show.Show) {
	before := t.settings
	t.settings = s.Playback
	t.locked = s.Lock
	if s.Playback.Loop != before.Loop {
		_ = t.SetLoop(s.Playback.Loop) // a recording sets it when it ends
	}
	if s.Playback.Music != before.Music {
		t.loadMusic(s.Playback.Music)
	}
	if !slices.Equal(s.Playback.Takes, before.Takes) {
		t.loadList(s.Playback.Takes)
	}
}

// Tick reads the deck, and follows the timecode, the recording and the music.
func (t *Transport) Tick(now time.Time, s *show.Show, cues dmx.Cues) {
	t.read()
	t.reportCues(cues, s.Inputs.Console)
	t.Cues = cues
	t.chase(now)
	t.tickRecording()
	t.Check.update(t.host.Jobs, subject{t.Reel, s.Safety, s.Stage.Bounds()})
	t.watchStage(s)
	t.speaker.follow(t.playhead())
}

// reportCues tells of a console that comes or goes.
func (t *Transport) reportCues(cues dmx.Cues, wanted bool) {
	switch {
	case cues.Fault != t.Cues.Fault && cues.Fault != "":
		t.host.Notices.Warn("Cannot listen for cues: %s.", cues.Fault)
	case cues.Console == t.Cues.Console:
	case cues.Console != "":
		t.host.Notices.Notify("The console %q runs playback.", cues.Console)
	case wanted:
		t.host.Notices.Warn("The console is lost. Holding still.")
	}
}

// loadedList is the show's takes, and what was amiss with them.
type loadedList struct {
	reels    []*assets.Reel
	problems []string
}

// loadList reads the show's takes beforehand, so that each is ready on its cue.
func (t *Transport) loadList(paths []string) {
	known := slices.Clone(t.list)
	read := func(*job.Job) (loadedList, error) { return readList(t.host.Assets, paths, known), nil }
	job.Start(t.host.Jobs, "Opening the show's takes", read, func(list loadedList) error {
		if !slices.Equal(paths, t.settings.Takes) {
			return nil // the list has changed again
		}
		for _, problem := range list.problems {
			t.host.Notices.Warn("%s", problem)
		}
		t.list = list.reels
		t.askForDrones()
		return nil
	})
}

// readList keeps the reels that are known, so that an edit of the list does not stop the one that plays.
func readList(library *assets.Library, paths []string, known []*assets.Reel) (list loadedList) {
	for i, path := range paths {
		if at := slices.IndexFunc(known, func(r *assets.Reel) bool { return r != nil && r.Path == path }); at >= 0 {
			list.reels = append(list.reels, known[at])
			continue
		}
		reel, err := library.Take(path)
		if err != nil {
			reel = nil
			list.problems = append(list.problems, fmt.Sprintf("Take %d cannot play: %v.", i+1, err))
		} else if reel.Notice != "" {
			list.problems = append(list.problems, reel.Notice)
		}
		list.reels = append(list.reels, reel)
	}
	return list
}

// Listed returns the show's take with a number, counted from 1, or nil if there is none that can play.
func (t *Transport) Listed(number int) *assets.Reel {
	if number < 1 || number > len(t.list) {
		return nil
	}
	return t.list[number-1]
}

// ListedDrones returns how many drones the largest of the show's takes has.
func (t *Transport) ListedDrones() (most int) {
	for _, reel := range t.list {
		if reel != nil {
			most = max(most, reel.Drones())
		}
	}
	return most
}

// Select loads the show's take with a number, or none for a number that has no take. Its drones are there already.
func (t *Transport) Select(number int) error {
	if t.Busy() {
		return ErrRecording
	}
	t.load(t.Listed(number))
	return nil
}
