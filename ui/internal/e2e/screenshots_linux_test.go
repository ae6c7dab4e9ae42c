package e2e

import (
	"bytes"
	"flag"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"drone-sim/ui/internal/gui/widget"
)

var screenshots = flag.String("screenshots", "", "the folder to write the manual's pictures to")

// shoot checks that the window draws something, and keeps the picture if that was asked for.
func (w *window) shoot(name string) {
	w.t.Helper()
	w.lookAway()
	picture, lit := w.picture(), 0
	for i := 1; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 128 {
			lit++
		}
	}
	if share := float64(4*lit) / float64(len(picture.Pix)); share < 0.001 || share > 0.2 {
		w.t.Errorf("%s: %.1f%% of the picture is lit", name, 100*share)
	}
	var file bytes.Buffer
	if *screenshots != "" && (png.Encode(&file, picture) != nil ||
		os.WriteFile(filepath.Join(*screenshots, name+".png"), file.Bytes(), 0o644) != nil) {
		w.t.Errorf("cannot write %s to %s", name, *screenshots)
	}
}

// onlyForPictures skips a test that adds nothing to the others but pictures for the manual.
func onlyForPictures(t *testing.T) {
	if *screenshots == "" {
		t.Skip("it only makes the manual's pictures, with -screenshots")
	}
}

// showInset turns the inset on, and waits for its picture, which is made in the background.
func (w *window) showInset() {
	w.t.Helper()
	w.click("Inset")
	w.until("a picture in the inset", func() bool {
		spots := readReport(w.dir).Spots
		tag := slices.IndexFunc(spots, func(s widget.Spot) bool { return s.Value == "CAMERA" })
		if tag < 0 {
			return false
		}
		darkest, brightest := greens(w.picture(), spots[tag].Area.Add(60, 50))
		return brightest > darkest
	})
	w.until("the picture to sharpen", w.more(60))
}

// openTour opens the sample show in a folder with a short name, since some pictures show it.
func openTour(t *testing.T) *window {
	dir := filepath.Join(must(os.MkdirTemp("", "")), "Shows") //nolint:usetesting // that has the name of the test in it
	t.Cleanup(func() { _ = os.RemoveAll(filepath.Dir(dir)) })
	for _, name := range []string{"tour.toml", "festival.toml", "Москва.toml"} {
		put(t, filepath.Join(dir, name), must(os.ReadFile("../../../testdata/show-v1.toml")))
	}
	w := openIn(t, dir, "tour.toml")
	w.resize(1100, 680)
	return w
}

func TestThePagesAreDrawnForTheManual(t *testing.T) {
	t.Parallel()
	onlyForPictures(t)
	w := openTour(t)
	w.plugPS4()
	w.seeNo("Flying with")
	w.showInset()
	for _, page := range [][2]string{
		{"Fly", "Camera"}, {"Fly", "Controller"}, {"Fly", "Keys"}, {"Set up", "Stage"}, {"Set up", "Output"},
	} {
		w.openPage(page[0], page[1])
		w.shoot(strings.ToLower(page[1]))
	}
	w.click("Heads", "Left spot")
	w.shoot("heads")
	w.click("Calibrate")
	w.shoot("calibrate")
	w.click("Profile", "Give up", "1-2  X")
	w.shoot("profile")
	w.click("Match my visualizer")
	w.shoot("match")
	w.click("Cancel", "Help")
	w.shoot("help")
	w.click("Close", "Lab", "Bench", "Spin about X")
	w.see("t = 1.00 s")
	w.shoot("bench")
	w.key(ebiten.KeyB)
	w.resize(620, 76)
	w.shoot("strip")
}

func TestTheConcertAndItsSequenceAreDrawnForTheManual(t *testing.T) {
	t.Parallel()
	onlyForPictures(t)
	dir := t.TempDir()
	write(t, dir, "concert.toml", string(must(os.ReadFile("../../../docs/examples/concert.toml"))))
	w := openIn(t, dir, "concert.toml", "--start", "0,-8,4")
	w.resize(1100, 680)
	w.openPage("Fly", "Flight")
	w.showInset()
	w.shoot("flight")

	w.resize(1280, 720)
	w.openPage("Edit", "Shots")
	w.click("fly-through")
	for range 3 {
		w.key(ebiten.KeyBracketRight)
	}
	w.see("Selected: singer, key 1")
	w.until("a new picture, and the end of the notice", w.more(110))
	w.shoot("shots")
}

func TestTheFileMenuAndItsScreensAreDrawnForTheManual(t *testing.T) {
	t.Parallel()
	onlyForPictures(t)
	w := openTour(t)
	w.click("File", "Save as…")
	w.chooseFile("東京公演")
	w.see("Saved")
	w.click("File", "Open…")
	w.chooseFile("tour.toml")
	w.see("Opened")
	w.openPage("Set up", "Stage")
	w.enter("Size W, D, H 1", "36")
	w.seeNo("Saved")
	w.seeNo("Opened")
	w.shoot("ranges")
	w.click("Use the new ones", "Set up", "File")
	w.shoot("show")
	w.click("Open…", "festival.toml")
	w.shoot("browser")
	w.click("Cancel", "File", "Quit")
	w.shoot("quit")
	_ = w.cmd.Process.Signal(os.Interrupt)
	w.until("the exit", func() bool { return !w.running() })

	w = openIn(t, w.dir)
	w.resize(1100, 680)
	w.see("Restore")
	w.shoot("recent")
}

func TestTheScreensOfTakesAndFleetsAreDrawn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "song.wav", string(song(12)))
	write(t, dir, "orbit.csv", "t,yaw,throttle,roll,pitch\n0,0,0.2,0,0\n2,0.3,0,0.3,0\n6,-0.3,-0.1,-1,0\n7,0,0,0,0\n")
	write(t, dir, "show.toml", "[stage]\nsize = [30, 24, 14]\n[safety]\nspeed = 6\n[playback]\nmusic = 'song.wav'\n")
	must(0, os.Mkdir(filepath.Join(dir, "takes"), 0o755))
	launch(t, binary(t, ""), dir, nil, "run", "show.toml", "--drones", "120", "--formation",
		"sphere", "--sticks", "orbit.csv", "--record", "takes/finale.take").exitCode()
	w := openIn(t, dir, "show.toml", "--play", "takes/finale.take")
	w.resize(1100, 680)
	w.click("Pause")
	w.grab("Timeline", 0.3, 0.5)
	w.letGo()
	w.openPage("Edit", "Takes")
	w.see("keys, at most")
	w.shoot("takes")
	for _, page := range []string{"Polish", "Cues"} {
		w.click(page)
		w.shoot("takes-" + strings.ToLower(page))
	}
	w.openPage("Set up", "Fleet")
	w.see("Violations in finale")
	w.grab("Timeline", 0.59, 0.5)
	w.letGo()
	w.shoot("fleet")
}

func TestEveryVehicleIsFlownByThePadStreamedAndDrawn(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.resize(1100, 680)
	w.plugPS4()
	w.key(ebiten.KeyV)
	w.openPage("Lab", "Vehicle")
	for _, name := range []string{
		"cf2x", "fixedwing", "rocket", "car", "../../../docs/examples/hexacopter.toml", "../../../docs/examples/vectored.toml",
	} {
		if filepath.Ext(name) == "" {
			w.click("Vehicle", name)
		} else {
			w.click("Your own")
			w.chooseFile(must(filepath.Abs(name)))
			w.see("Your own=" + filepath.Base(name))
		}
		if w.shows("Use the new ones") {
			w.click("Use the new ones")
		}
		w.press(options)
		w.until("home", func() bool { return w.still() && math.Abs(w.pose().x) < 0.001 })
		w.stick(rightY, -0.6)
		w.stick(rightX, 0.8)
		w.until(name+" to go right", func() bool { return w.pose().x > 0.3 })
		w.shoot(strings.TrimSuffix(filepath.Base(name), ".toml"))
		w.press(cross)
		w.until(name+" to stop", w.still)
		w.stick(rightY, 0)
		w.stick(rightX, 0)
	}
}

func TestScenesAndSensorsAreDrawn(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.resize(1100, 680)
	w.openPage("Set up", "Stage")
	w.click("concert")
	w.see("The DMX ranges have moved")
	w.click("Use the new ones")
	w.shoot("scene")
	w.click("race")
	w.see("green gate")
	w.shoot("race")
	w.click("warehouse", "Use the new ones")
	w.openPage("Lab", "Sensors")
	w.click("Show the lidar's points")
	for _, kind := range []string{"segmentation", "depth", "normals"} {
		w.click("Inset shows", kind)
		w.see(strings.ToUpper(kind))
		w.until("a new picture", w.more(15))
		w.shoot("sensors-" + kind)
	}
}
