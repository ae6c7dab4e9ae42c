package panel

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/widget"
)

// Takes records, plays and polishes flights. It has a page for each.
type Takes struct {
	page string

	path     string // as typed
	recent   []string
	listed   time.Time
	window   float64 // s over which to smooth
	waypoint widget.List
}

// NewTakes returns the panel at its first page.
func NewTakes() *Takes { return &Takes{page: "Play", window: 1} }

// Title names the panel.
func (*Takes) Title() string { return "Takes" }

func (p *Takes) describe(f *widget.Form, c *Context) {
	widget.Choice(f, "", &p.page, []string{"Play", "Polish", "Path", "Cues"})
	if _, recording := c.Recording(); recording && f.Buttons("Stop recording") != "" {
		c.Act(input.Record)
	} else if !recording && p.page == "Play" && f.Buttons("Record a new take") != "" {
		f.Refuse(c.Record(session.Fresh))
	}
	switch p.page {
	case "Play":
		p.describePlay(f, c)
	case "Polish":
		p.describePolish(f, c)
	case "Path":
		p.describePath(f, c)
	case "Cues":
		describeCues(f, c)
	}
}

func (p *Takes) describePlay(f *widget.Form, c *Context) {
	playback := &c.draft.Playback
	if c.Playback.Reel != nil {
		f.Heading(c.Playback.Reel.Name())
		if speed := c.Playback.Speed; f.Range("Speed", &speed, session.Speeds) {
			c.SetSpeed(speed)
		}
		describeRange(f, c)
		widget.Field(f, "Pre-roll", &playback.PreRoll, show.Waits)
		for _, export := range show.TakeExports {
			if f.Buttons("Export a "+export.About) != "" {
				f.Refuse(c.ExportTake(export))
			}
		}
	}

	f.Heading("Music")
	if playback.Music != "" {
		row := f.Labelled("WAV file")
		remove := f.Button(row.CutRight(70), "Remove", false)
		f.Say(row, filepath.Base(playback.Music), render.Body, render.Left, widget.Ink)
		if remove {
			playback.Music = ""
		}
		if c.Playback.Music == nil && c.Working() == nil {
			f.Warning("This file cannot be played.")
		}
	} else if typed := ""; f.Entry("WAV file", &typed, "type its path, or drop it") && typed != "" {
		playback.Music = fullPath(typed, ".wav")
	}
	widget.Field(f, "Count-in", &playback.CountIn, show.Waits)
	if c.Silent() {
		f.Note("There is no audio device, so the music is only drawn.")
	}
	p.describeFiles(f, c)
}

func describeRange(f *widget.Form, c *Context) {
	ends := [2]float64{geom.Round(c.Playback.In, 2), geom.Round(c.Playback.Out, 2)}
	if widget.Fields(f, "In, out", ends[:], setting.Range{Max: take.Longest, Unit: "s"}) {
		f.Refuse(c.SetRange(ends[0], ends[1]))
	}
}

func (p *Takes) describeFiles(f *widget.Form, c *Context) {
	f.Heading("Open")
	if f.Entry("Take file", &p.path, "a take, CSV or Skybrush zip") && p.path != "" {
		c.OpenTake(fullPath(p.path, ".take"), false)
	}
	if c.Now().Sub(p.listed) > time.Second { // the disk is too slow for every frame
		p.recent, p.listed = newestTakes(c.TakesFolder()), c.Now()
	}
	for _, path := range p.recent {
		if f.Button(f.Row(widget.RowHeight), filepath.Base(path), c.Playback.Reel != nil && c.Playback.Reel.Path == path) {
			c.OpenTake(path, false)
		}
	}
	folder := c.TakesFolder()
	if file, _ := c.File(); file != "" {
		folder = "the takes folder beside " + filepath.Base(file)
	}
	f.Note("You can also drop a file on this window. New takes go to %s.", folder)
}

func newestTakes(folder string) (paths []string) {
	const most = 20
	entries, _ := os.ReadDir(folder) // there is none before the first take
	written := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".take" {
			path := filepath.Join(folder, entry.Name())
			paths, written[path] = append(paths, path), info.ModTime()
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return written[b].Compare(written[a]) })
	return paths[:min(most, len(paths))]
}

func (p *Takes) describePolish(f *widget.Form, c *Context) {
	if c.Playback.Reel == nil {
		f.Note("Record or open a take first.")
		return
	}
	f.Note("Each step makes a new take. %s stays as it is.", c.Playback.Reel.Name())
	f.Heading("Edit")
	describeRange(f, c)
	in, out := c.Playback.In, c.Playback.Out
	if f.Buttons("Trim to in and out") != "" {
		trim := (*take.Take).Trim
		if c.Playback.Music != nil {
			trim = (*take.Take).Part
		}
		f.Refuse(c.Polish(func(t *take.Take) *take.Take { return trim(t, in, out) }))
	}
	f.Range("Smooth over", &p.window, setting.Range{Min: 0.1, Max: 10, Unit: "s"})
	window := p.window
	if f.Buttons("Smooth") != "" {
		f.Refuse(c.Polish(func(t *take.Take) *take.Take { return t.Smooth(window) }))
	}
	if f.Buttons("Close the loop") != "" {
		f.Refuse(c.Polish((*take.Take).CloseLoop))
	}
	f.Note("This bends the take so that it ends where it starts. Loop, on the timeline, repeats it.")

	f.Heading("Fly it again")
	if f.Buttons("Punch in") != "" {
		f.Refuse(c.Record(session.PunchIn))
	}
	f.Note("After a count-in you fly %s from the playhead until you stop, or to the out point. The other drones play.", c.Drone().Name)
	if f.Buttons("Refly the look and zoom") != "" {
		f.Refuse(c.Record(session.Refly))
	}
	f.Note("The drone keeps its path. You turn, tilt and zoom its camera.")
}
