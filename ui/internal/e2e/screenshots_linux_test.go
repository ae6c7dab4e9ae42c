package e2e

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

var screenshots = flag.String("screenshots", "", "the folder to write the manual's pictures to")

// shoot checks that the window draws something, and keeps the picture if that was asked for.
func (w *window) shoot(name string) {
	w.t.Helper()
	w.guest.MoveCursor(900, 2)
	w.tick(2)
	picture, lit := w.picture(), 0
	for i := 1; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 128 {
			lit++
		}
	}
	if share := float64(4*lit) / float64(len(picture.Pix)); share < 0.002 || share > 0.2 {
		w.t.Errorf("%s: %.1f%% of the picture is lit", name, 100*share)
	}
	var file bytes.Buffer
	if *screenshots != "" && (png.Encode(&file, picture) != nil ||
		os.WriteFile(filepath.Join(*screenshots, name+".png"), file.Bytes(), 0o644) != nil) {
		w.t.Errorf("cannot write %s to %s", name, *screenshots)
	}
}

func TestEveryScreenIsDrawn(t *testing.T) {
	w := open(t, "--start", "-6,-5,3", "--attitude", "0,0,70")
	w.resize(1280, 720)
	w.plugPS4()
	w.until("the notice to go", func() bool { return !w.shows("Flying with") })
	w.stick(rightY, -0.7)
	w.stick(leftX, 0.42)
	w.stick(leftY, -0.45)
	w.until("a curve", func() bool { return w.pose().x > 2 })
	w.shoot("window")
	w.key(ebiten.KeyEscape)

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "tour.toml"), must(os.ReadFile("../../../testdata/show-v1.toml")), 0o600); err != nil {
		t.Fatal(err)
	}
	w = openIn(t, dir, "tour.toml")
	w.resize(1100, 680)
	w.plugPS4()
	w.until("the notice to go", func() bool { return !w.shows("Flying with") })
	w.click("Inset")
	for _, clicks := range [][]string{
		{"Flight"}, {"Camera"}, {"Stage"}, {"Controller"}, {"Output"}, {"Show"}, {"Heads", "Left spot"}, {"Calibrate"},
		{"Profile", "Give up", "1-2  X"}, {"Match my visualizer"}, {"Help"},
	} {
		w.click(clicks...)
		w.shoot(strings.ToLower(strings.Fields(clicks[0])[0]))
	}
	w.click("Close", "Bench", "Give up", "Spin about X")
	w.see("t = 1.00 s")
	w.shoot("bench")
	w.key(ebiten.KeyB)
	w.resize(620, 76)
	w.shoot("strip")
}

func TestTheLockDimsWhatItRefusesAndNothingBesideIt(t *testing.T) {
	w := open(t)
	brightest := func(name string) (green uint8) {
		area := w.find(name)
		w.guest.MoveCursor(900, 2)
		w.tick(2)
		picture := w.picture()
		for y := range int(area.H) {
			for x := range int(area.W) {
				green = max(green, picture.RGBAAt(int(area.X)+x, int(area.Y)+y).G)
			}
		}
		return green
	}
	w.click("Show", "Show lock")
	for _, row := range [][3]string{{"Profile", "Load profile", "Save profile"}, {"Show", "Open", "Save"}} {
		w.click(row[0])
		if refused, allowed := brightest(row[1]), brightest(row[2]); refused > 128 || allowed < 192 {
			t.Errorf("%s is as bright as %d, and %s as %d", row[1], refused, row[2], allowed)
		}
	}
}

func TestAScrolledFormIsCutOffAtItsCard(t *testing.T) {
	w := open(t)
	w.click("Stage")
	above := image.Rect(20, 40, 340, 45) // between the bar and the card
	before := w.picture().SubImage(above)
	for range 8 {
		w.guest.MoveCursor(14, 200)
		w.guest.ScrollWheel(0, -0.3)
		w.tick(2)
		now := w.picture()
		for i := range above.Dx() * above.Dy() {
			if x, y := above.Min.X+i%above.Dx(), above.Min.Y+i/above.Dx(); now.At(x, y) != before.At(x, y) {
				t.Fatalf("the form shows at %d, %d", x, y)
			}
		}
	}
}

func TestTheScreensOfTakesAndFleetsAreDrawn(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "song.wav", string(song(12)))
	write(t, dir, "orbit.csv", "t,yaw,throttle,roll,pitch\n0,0,0.2,0,0\n2,0.3,0,0.3,0\n6,-0.3,-0.1,-1,0\n7,0,0,0,0\n")
	write(t, dir, "show.toml", "[stage]\nsize = [30, 24, 14]\n[safety]\nspeed = 6\n[playback]\nmusic = 'song.wav'\n")
	launch(t, binary(t, ""), dir, nil, "run", "show.toml", "--drones", "120", "--formation",
		"sphere", "--sticks", "orbit.csv", "--record", "finale.take").exitCode()
	w := openIn(t, dir, "show.toml", "--play", "finale.take")
	w.resize(1100, 680)
	w.click("Pause")
	w.grab("Timeline", 0.3, 0.5)
	w.letGo()
	w.click("Takes")
	w.shoot("takes")
	for _, page := range []string{"Polish", "Path", "Cues"} {
		w.click(page)
		w.shoot("takes-" + strings.ToLower(page))
	}
	w.click("Fleet")
	w.see("Violations in finale")
	w.grab("Timeline", 0.59, 0.5)
	w.letGo()
	w.shoot("fleet")
}

func TestEveryVehicleIsFlownByThePadStreamedAndDrawn(t *testing.T) {
	w := open(t)
	w.resize(1100, 680)
	w.plugPS4()
	w.key(ebiten.KeyV)
	w.click("Flight")
	for _, name := range []string{
		"cf2x", "fixedwing", "rocket", "car", "../../../docs/examples/hexacopter.toml", "../../../docs/examples/vectored.toml",
	} {
		if filepath.Ext(name) == "" {
			w.click("Vehicle", name)
		} else {
			w.enter("Your own", must(filepath.Abs(name)))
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
	w := open(t, "--start", "0,-8,3")
	w.resize(1100, 680)
	w.click("Stage", "concert")
	w.see("to suit the scene")
	w.until("the notice to go", func() bool { return !w.shows("to suit") })
	w.shoot("scene")
	w.click("race")
	w.see("green gate")
	w.shoot("race")
	w.click("warehouse", "Camera", "Show the lidar's points")
	for _, kind := range []string{"segmentation", "depth", "colour"} {
		w.click("Inset shows", kind)
		w.see(strings.ToUpper(kind))
		w.until("a new picture", w.more(15))
		w.until("the notice to go", func() bool { return !w.shows("to suit") })
		w.shoot("sensors-" + kind)
	}
}
