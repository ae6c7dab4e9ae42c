package e2e

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// greens returns the darkest and the brightest green in an area.
func greens(picture *image.RGBA, area render.Rect) (darkest, brightest uint8) {
	darkest = 255
	for y := range int(area.H) {
		for x := range int(area.W) {
			green := picture.RGBAAt(int(area.X)+x, int(area.Y)+y).G
			darkest = min(darkest, green)
			brightest = max(brightest, green)
		}
	}
	return darkest, brightest
}

// seeLettering asserts that the topmost control or text that begins with some words stands out from its ground.
func (w *window) seeLettering(words string) {
	w.t.Helper()
	const leastContrast = 80 // of 255; what lies under a dialog has less
	w.see(words)
	spots := readReport(w.dir).Spots
	slices.Reverse(spots)
	i := slices.IndexFunc(spots, func(s widget.Spot) bool { return s.Visible && strings.HasPrefix(s.Name+s.Value, words) })
	if i < 0 {
		w.t.Fatalf("%q is not in sight", words)
	}
	if darkest, brightest := greens(w.picture(), spots[i].Area); brightest-darkest < leastContrast {
		w.t.Errorf("%q is not drawn: its place has greens from %d to %d", words, darkest, brightest)
	}
}

func TestEveryScreenIsDrawn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "show.toml", surveyedShow)
	w := openIn(t, dir, "show.toml", "--start", "-7,0,6")
	w.resize(1280, 720)
	w.guest.PressKey(ebiten.KeyArrowRight)
	w.until("a flight to the right", func() bool { return w.pose().x > 3 })
	w.guest.ReleaseKey(ebiten.KeyArrowRight)
	w.tick(1)
	w.seeTrail(r3.Vec{X: -2, Z: 6}, r3.Vec{X: -1, Z: 6})
	w.until("the drone to stop", w.still)
	w.seeStage()

	w.seeEveryPage()
	w.seeEveryTask()
	w.seeEveryOverlay()

	w.key(ebiten.KeyB)
	w.resize(620, 76)
	w.seeLettering("Full window")
	w.seeLettering("90° / 18 mm")
}

// seeEveryPage asserts that each page has its form, and the stage beside it.
func (w *window) seeEveryPage() {
	for _, page := range []struct{ group, title, words string }{
		{"Fly", "Flight", "The sticks set speed"},
		{"Fly", "Camera", "Look at what is ahead"},
		{"Fly", "Controller", "No gamepad"},
		{"Fly", "Keys", "Back to the usual ones"},
		{"Edit", "Shots", "Set a key"},
		{"Edit", "Takes", "Record a new take"},
		{"Edit", "Polish", "Record or open a take first"},
		{"Edit", "Cues", "Open a take or a sequence to give it a number"},
		{"Set up", "Stage", "Store this position"},
		{"Set up", "Output", "Source name"},
		{"Set up", "Profile", "Match my visualizer"},
		{"Set up", "Heads", "Add a head"},
		{"Set up", "Fleet", "Each drone flies by itself"},
		{"Set up", "Remote", "Listen on"},
		{"Lab", "Vehicle", "Physics rate"},
		{"Lab", "Sensors", "Add a sensor"},
	} {
		w.openPage(page.group, page.title)
		w.seeLettering(page.words)
		w.seeStage()
		if w.t.Failed() {
			w.t.Fatalf("on the page %s", page.title)
		}
	}
	w.openPage("Lab", "Bench")
	w.seeLettering("Spin about X")
	w.click("File", "Open recent…")
	w.seeLettering("Open another…")
	w.seeStage()
	w.click("Close")
}

func (w *window) seeEveryTask() {
	w.openPage("Set up", "Heads")
	w.click("Spot", "Calibrate")
	w.seeLettering("Record point")
	w.click("Cancel", "Profile", "Match my visualizer")
	w.seeLettering("The camera turns")
	w.click("Cancel")
}

func (w *window) seeEveryOverlay() {
	w.click("File")
	w.seeLettering("Save as…")
	w.seeStage()
	w.click("Open…")
	w.seeLettering("Open a show")
	w.seeLettering("Working folder")
	w.click("Cancel", "Help")
	w.seeLettering("Left stick: ")
	w.click("Close")
	w.openPage("Set up", "Stage")
	w.enter("Size W, D, H 1", "30")
	w.seeLettering("Keep the old ranges")
	w.click("File", "Quit")
	w.seeLettering("Save the changes?")
	w.click("Carry on")
}

func TestTheLockDimsWhatItRefusesAndNothingBesideIt(t *testing.T) {
	t.Parallel()
	w := open(t)
	brightest := func(name string) uint8 {
		area := w.find(name)
		w.lookAway()
		_, green := greens(w.picture(), area)
		return green
	}
	compare := func(refused, allowed string) {
		if dim, bright := brightest(refused), brightest(allowed); dim > 128 || bright < 192 {
			t.Errorf("%s is as bright as %d, and %s as %d", refused, dim, allowed, bright)
		}
	}
	w.click("File", "Lock the show")
	w.openPage("Set up", "Profile")
	compare("Load a profile…", "Save the profile…")
	w.click("File")
	compare("Open…", "Save")
}

func TestAScrolledFormIsCutOffAtItsCard(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Set up", "Stage")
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
