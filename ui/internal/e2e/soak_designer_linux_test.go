package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drone-sim/ui/internal/gui/widget"
)

// cue sends a message to the soak's OSC port.
func cue(b *testing.B, message string) { shell(b, "oscsend 127.0.0.1 8000 /drone-sim/"+message) }

func (d *desktop) shows(text string) bool {
	return slices.ContainsFunc(readReport(d.dir).Spots, func(s widget.Spot) bool {
		return strings.Contains(s.Name+s.Value, text)
	})
}

// revise is what a designer does in each round, while the sequence loops: two edits, their undoing, and a video.
func (s *soak) revise(b *testing.B, round int) {
	cue(b, fmt.Sprintf("move-target sfff drums %d 6 3", 1+round))
	s.undo("Remote control")
	s.key("n")
	s.undo("Set a key")
	if !s.shows("Exporting") {
		s.exportVideo(filepath.Join(s.dir, fmt.Sprintf("round-%d.mp4", round)))
	}
}

// undo reads the File menu and not the notice, which the next notice would replace.
func (s *soak) undo(edit string) {
	s.click("File")
	s.await("the edit", func() bool { return s.shows("Undo “" + edit) })
	s.click("File")
	s.key("ctrl+z")
	s.click("File")
	s.await("the undoing", func() bool { return s.shows("Redo “" + edit) })
	s.click("File")
}

func (s *soak) exportVideo(path string) {
	for _, name := range []string{"File", "Export a video…", "960×540", "Frame rate"} {
		s.click(name)
	}
	s.replaceText("5")
	s.click("Export an MP4…")
	s.replaceText(path)
	s.await("the export", func() bool { return s.shows("Exporting") })
	s.click("Close")
}

func (d *desktop) replaceText(text string) {
	d.key("ctrl+a")
	d.xdotool("type", text)
	d.settle()
	d.key("Return")
}
