package panel

import (
	"fmt"
	"path/filepath"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Takes records, lists, names and plays flights.
type Takes struct{ editable editable }

// Title names the panel.
func (*Takes) Title() string { return "Takes" }

func (t *Takes) describe(f *widget.Form, c *Context) {
	if !describeRecording(f, c) && f.Push("Record a new take") {
		f.Refuse(c.Transport.Record(transport.Fresh, c.Flight.Selected(), c.Now))
	}
	if reel := c.Transport.Reel; reel != nil {
		describeLoaded(f, c, reel)
		t.editable.describe(f, c)
	}
	describeFolder(f, c)
	if c.Transport.Reel != nil {
		describeExports(f, c)
	}
}

// describeRecording offers to stop a recording, and reports whether there is one.
func describeRecording(f *widget.Form, c *Context) bool {
	recording := c.Transport.Recording()
	if recording && f.Push("Stop recording") {
		c.press(action.Record)
	}
	return recording
}

func describeLoaded(f *widget.Form, c *Context, reel *assets.Reel) {
	f.Heading("Loaded take")
	if name := reel.Title(); f.Entry("Name", &name, "") {
		f.Refuse(c.Transport.Rename(reel.Path, name))
	}
	if speed := c.Transport.Speed; f.Range("Speed", &speed, transport.Speeds) {
		f.Refuse(c.Transport.SetSpeed(speed))
	}
	describeRange(f, c)
	widget.Field(f, "Pre-roll", &c.draft.Playback.PreRoll, show.Waits)
}

func describeRange(f *widget.Form, c *Context) {
	ends := [2]float64{geom.Round(c.Transport.In, 2), geom.Round(c.Transport.Out, 2)}
	if widget.Fields(f, "In, out", ends[:], setting.Range{Max: take.Longest, Unit: "s"}) {
		f.Refuse(c.Transport.SetRange(ends[0], ends[1]))
	}
}

// fileOrPrompt returns what a file button shows for a name that may be a file's.
func fileOrPrompt(name string) string {
	if show.IsFile(name) {
		return filepath.Base(name)
	}
	return "Choose a file…"
}

func describeFolder(f *widget.Form, c *Context) {
	const most = 500 // rows; the browser has the rest
	f.Heading("All takes")
	entries := c.Transport.Takes(c.Now)
	if len(entries) == 0 {
		f.Note("No take has been recorded yet.")
	}
	for _, entry := range entries[:min(most, len(entries))] {
		loaded := c.Transport.Reel != nil && c.Transport.Reel.Path == entry.Path
		if f.Listing(assets.Stem(entry.Path), describeEntry(entry)+" · "+text.When(entry.Written, c.Now), loaded) {
			c.Transport.Open(entry.Path, false)
		}
	}
	if f.Push("Open a take, table, glTF or Skybrush zip…") {
		c.choose("Open a take", assets.TakeFile, filepath.Join(c.TakesFolder(), "any"))
	}
	folder := c.TakesFolder()
	if path := c.Document.Path(); path != "" {
		folder = "the takes folder beside " + filepath.Base(path)
	}
	f.Note("You can also drop a file on this window. New takes go to %s.", folder)
}

func describeEntry(e transport.Entry) string {
	switch e.Drones {
	case 0:
		return fmt.Sprintf("%.0f MB", float64(e.Size)/1e6)
	case 1:
		return text.Clock(e.Seconds)
	}
	return fmt.Sprintf("%s · %d drones", text.Clock(e.Seconds), e.Drones)
}
