package e2e

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestTheBenchRunsAKnownCaseAndTakesTypedSpeeds(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Lab", "Bench")
	w.click("Spin about X")
	w.see("t = 1.00 s")
	for _, figure := range []string{"=0.1309\n", "=-1.6457\n", "=-0.9920\n", "=148.61"} {
		w.see(figure)
	}
	w.click("Reset")
	w.enter("All four", "700,5")
	w.see("4 left=700.5")
	w.click("Step")
	w.see("t = 0.05 s")
	w.enter("Run length", "60")
	w.click("Start", "Hover")
	w.see("1 front=620.61")
	w.enter("Mass", "0,5")
	w.click("Pause", "Hover")
	w.see("2 right=641.48")
	if !w.last(1).atHome() {
		t.Errorf("the bench moved the stream to %+v", w.pose())
	}
}

func TestTheOutputChangesLiveAndEndsTheOldStream(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Set up", "Output")
	w.enter("Priority", "120")
	w.enter("Address", "101")
	w.enter("Universe", "7")
	w.until("the new universe", func() bool { return w.last(7).word(103) == 13107 && w.last(7).data[108] == 120 })
	w.see("sACN universe 7, " + w.address() + " on lo")
	w.click("Sending")
	w.see("Off: nothing is sent")
	w.until("both universes to end", func() bool { return len(w.all(packet.terminated)) == 6 })
	sent := len(w.levels(7))
	w.click("Sending")
	w.until("the stream to resume", func() bool { return len(w.levels(7)) > sent })
}

func TestChangesLastUntilTheNextStartButNotIntoAHeadlessRun(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Set up", "Stage")
	w.enter("Home X, Y, Z 1", "2,5")
	w.key(ebiten.KeyEscape)
	w.key(ebiten.KeyEscape)
	checkEnded(w.program, w.receiver, 0)

	r := listen(t)
	checkEnded(launch(t, binary(t, ""), w.dir, nil, "--headless", "--duration", "0.2", "--dmx-to", r.address()), r, 0)
	w = openIn(t, w.dir)
	if math.Abs(w.pose().x-2.5) > 0.01 || !r.last(1).atHome() {
		t.Errorf("the window starts at %+v, and the headless run at %+v", w.pose(), r.pose())
	}
}

func TestALockedShowAsksGlidesRefusesAndResumes(t *testing.T) {
	t.Parallel()
	w := open(t, "--start", "5,0,4")
	w.click("File", "Lock the show")
	w.openPage("Set up", "Output")
	w.enter("Universe", "2")
	w.see("The show is locked; unlock it")
	w.key(ebiten.KeyEscape)
	w.key(ebiten.KeyR)
	w.until("a glide", func() bool { return 1 < w.pose().x && w.pose().x < 4.5 })
	w.key(ebiten.KeySpace)
	w.until("a standstill", w.still)
	w.key(ebiten.KeyEscape)
	w.click("Carry on")
	w.until("more packets", w.more(5))
	w.key(ebiten.KeyEscape)
	w.click("Quit")
	checkEnded(w.program, w.receiver, 0)
	if left, first := w.pose(), openIn(t, w.dir).levels(1)[0].pose(); math.Abs(first.x-left.x) > 0.01 {
		t.Errorf("it left at %+v, and resumes at %+v", left, first)
	}
}

func TestAStoredPositionIsReachedByAGlide(t *testing.T) {
	t.Parallel()
	w := open(t, "--start", "-3,2,6")
	w.key(ebiten.KeyP)
	w.openPage("Set up", "Stage")
	w.enter("Glide time", "1")
	w.key(ebiten.KeyR)
	w.untilHome()
	w.click("Position 1", "Glide there")
	w.until("the position", func() bool { p := w.pose(); return math.Abs(p.x+3)+math.Abs(p.y-2)+math.Abs(p.z-6) < 0.02 })
}

func TestTheGuideIsAnsweredFromThePadAndReversesAnAxis(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.plugPS4()
	w.openPage("Set up", "Profile")
	w.click("Match my visualizer")
	w.see("turns 90° to the left")
	w.until("the test move", func() bool { return math.Abs(w.pose().pan-270) < 0.1 })
	for !w.shows("slides 5 m to the right") {
		w.press(cross)
	}
	w.press(circle)
	for !w.shows("Keep this profile") {
		w.press(cross)
	}
	w.press(cross)
	w.see("Profile=")
	w.stick(rightX, 1)
	w.until("a word that falls as the drone goes right", func() bool { return w.pose().x < -1 })
	if saved := string(must(os.ReadFile(filepath.Join(w.dir, "drone-sim", "matched-profile.toml")))); strings.Count(saved,
		"invert = true") != 2 {
		t.Errorf("saved:\n%s", saved)
	}
}

func TestAProfileIsEditedLive(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Set up", "Profile")
	w.click("3-4  Y", "Invert")
	w.until("an inverted height", func() bool { return w.last(1).word(3) == 52428 })
	w.enter("Min, max 2", "8")
	w.until("a new range", func() bool { return w.last(1).word(3) == 32767 })
	w.see("Channel Y covers 0 to 8 m, but the flight bounds span 0 to 20 m.")
}

func TestAHeadIsAddedAndCalibratedInTheWindow(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Set up", "Heads")
	w.click("Add a head")
	w.until("the head's universe", func() bool { return w.last(2).word(3) != 0 })
	w.click("Calibrate")
	// A head that hangs 8 m above (1, 2), aimed 45° out to four sides.
	w.enter("Tilt", "45")
	for _, c := range [][3]string{{"0", "1", "10"}, {"90", "-7", "2"}, {"180", "1", "-6"}, {"-90", "9", "2"}} {
		w.enter("Pan", c[0])
		w.enter("Point X, Y, Z 1", c[1])
		w.enter("Point X, Y, Z 2", c[2])
		w.click("Record point")
	}
	w.until("the held aim", func() bool { return w.last(2).word(1) == 21845 })
	w.see("miss by 0.0 cm")
	w.click("Use this fit")
	w.see("Position 1=1\nPosition 2=2\nPosition 3=8\n")
	w.until("the head to follow again", func() bool { return w.last(2).word(1) != 21845 })
}

func TestTheAutopilotsStatusShowsInTheWindowAndTheStrip(t *testing.T) {
	t.Parallel()
	w := open(t, "--px4", "tcp:0")
	w.see("PX4: waiting")
	w.until("the status to outlast its notice", func() bool { return strings.Count(w.text(), "PX4: waiting") == 1 })
	w.key(ebiten.KeyB)
	w.see("Full window")
	w.see("PX4: waiting")
}
