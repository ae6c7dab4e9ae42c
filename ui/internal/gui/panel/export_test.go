package panel_test

import (
	"image/png"
	"os"
	"os/exec"
	"testing"

	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// videoForm opens the form with a take that lasts some seconds.
func videoForm(t *testing.T, seconds string) *cockpittest.Window {
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{"move.csv": "t,x,y,z\n0,0,0,2\n" + seconds + ",1,0,2\n"}), "")
	w.Use("File", "Export a video…")
	w.MustSee("Open a take")
	w.App.Transport.Open(w.App.Path("move.csv"), false)
	w.Settle()
	w.Use("960×540", "Shading flat")
	return w
}

func TestTheVideoFormWritesFramesAsItIsSet(t *testing.T) {
	w := videoForm(t, "1")
	w.Enter("Frame rate", "2")
	w.Use("Export numbered PNG files…")
	w.Choose("frames")
	entries, _ := os.ReadDir(w.App.Path("frames"))
	file, err := os.Open(w.App.Path("frames/000002.png"))
	if err != nil {
		t.Fatal(err, w.Text())
	}
	defer file.Close()
	if picture, _ := png.DecodeConfig(file); len(entries) != 3 || picture.Width != 960 {
		t.Errorf("it wrote %d frames, %d pixels wide", len(entries), picture.Width)
	}
}

func TestCancellingAVideoLeavesNoFileAndSaysSo(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip(err)
	}
	w := videoForm(t, "3600")
	before, _ := os.ReadDir(w.App.Dir)
	w.Use("Export an MP4…")
	w.Shortcut('a')
	w.Type(w.App.Path("long"))
	w.Keys(widget.Enter)
	w.Await("the export", func() bool { return w.Sees("Exporting long.mp4") && w.Has("Cancel") })
	w.Use("Cancel")
	if after, _ := os.ReadDir(w.App.Dir); len(after) != len(before) || !w.App.Said("Exporting long.mp4 was cancelled") {
		t.Errorf("it leaves %v, and says %v", after, w.App.Notices.Shown())
	}
}

func TestWithoutFFmpegTheVideoFormSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	w := videoForm(t, "1")
	if !w.Sees("ffmpeg") || w.Has("Export an MP4…") || !w.Has("Export numbered PNG files…") {
		t.Errorf("it shows:\n%s", w.Text())
	}
}

func TestTheVideoFormTakesTheShapeOfEachFrameGuide(t *testing.T) {
	w := videoForm(t, "1")
	for i, want := range []string{"960×540", "1920×804", "1080×1080", "1080×1920"} {
		w.Cockpit.Display.Guides.Frame = panel.Frames[i]
		w.Wait(2)
		if got := w.Find("Size 1").Value + "×" + w.Find("Size 2").Value; got != want {
			t.Errorf("the guide %s gives %s", panel.Frames[i], got)
		}
	}
	w.Use("960×540")
	w.MustSee("Size 2=540")
}

func TestTheProposedNameOfAnExportCanBeUsedAsItIs(t *testing.T) {
	w := cockpittest.With(t, `[[sequences]]
		name = "Act 1: opening / v2"
		shots = [{ keys = [{ time = 0, position = [0, 0, 2] }, { time = 1, position = [1, 0, 2] }] }]`)
	w.App.Must(w.App.Transport.LoadSequence("Act 1: opening / v2", true))
	w.Use("File", "Export a CSV table…")
	w.Keys(widget.Enter)
	w.Await("the file", func() bool {
		_, err := os.Stat(w.App.Path("Act 1 - opening - v2.csv"))
		return err == nil
	})
}
