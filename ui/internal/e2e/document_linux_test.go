package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

const emptyShow = "version = 1\n"

// folderWithShow returns a new folder that holds tour.toml.
func folderWithShow(t *testing.T) string {
	dir := t.TempDir()
	write(t, dir, "tour.toml", emptyShow)
	return dir
}

func savedShow(dir string) string { return string(must(os.ReadFile(filepath.Join(dir, "tour.toml")))) }

// untilAddress waits for the drone at home to be sent from an address, and for nothing to be before that.
func (w *window) untilAddress(address int) {
	w.t.Helper()
	want := strings.Repeat("\x00", address-1) + homeLevels
	w.until("the patch to move", func() bool { return strings.HasPrefix(string(w.last(1).data[126:]), want) })
}

func TestUndoAndRedoReachTheStreamAndNeverEndIt(t *testing.T) {
	t.Parallel()
	w := open(t)
	w.openPage("Set up", "Output")
	w.enter("Address", "101")
	w.untilAddress(101)
	w.enter("Address", "201")
	w.untilAddress(201)

	w.chord(ebiten.KeyZ, ebiten.KeyControlLeft)
	w.untilAddress(101)
	w.chord(ebiten.KeyZ, ebiten.KeyControlLeft)
	w.untilAddress(1)
	w.chord(ebiten.KeyZ, ebiten.KeyControlLeft, ebiten.KeyShiftLeft)
	w.untilAddress(101)
	w.chord(ebiten.KeyY, ebiten.KeyControlLeft)
	w.untilAddress(201)
	if ended := w.all(packet.terminated); len(ended) > 0 {
		t.Errorf("%d packets ended the stream", len(ended))
	}
}

func TestAnEditSurvivesAKillAndIsRestoredAtTheNextStart(t *testing.T) {
	t.Parallel()
	dir := folderWithShow(t)
	w := openIn(t, dir, "tour.toml")
	w.openPage("Set up", "Output")
	w.enter("Address", "101")
	w.until("the edit to be kept aside", func() bool {
		return len(must(filepath.Glob(filepath.Join(dir, "drone-sim/unsaved/*.toml")))) > 0
	})
	_ = w.cmd.Process.Signal(syscall.SIGKILL)
	w.exitCode()

	w = openIn(t, dir)
	w.see("tour.toml, changed")
	w.untilAddress(1) // it is only offered
	w.click("Restore")
	w.untilAddress(101)
	w.see("=tour.toml (not saved)\n")
	if saved := savedShow(dir); saved != emptyShow {
		t.Errorf("nobody saved, but the file holds:\n%s", saved)
	}
}

func TestAnEditSurvivesTheDisplayAndIsRestoredAtTheNextStart(t *testing.T) {
	t.Parallel()
	dir := folderWithShow(t)
	d := openOnDesktop(t, dir, "tour.toml")
	d.xdotool("keydown", "p") // stores a position
	d.seeTitle("tour.toml (not saved) - drone-sim")
	_ = d.server.Signal(syscall.SIGTERM)
	checkEnded(d.program, d.receiver, 1)

	w := openIn(t, dir, "tour.toml")
	w.click("Restore")
	w.see("=tour.toml (not saved)\n")
	w.openPage("Set up", "Stage")
	w.see("Position 1=")
}

func TestAShowSavedUnderAJapaneseNameIsOfferedAtTheNextStart(t *testing.T) {
	t.Parallel()
	const name = "東京公演"
	w := open(t)
	w.openPage("Set up", "Output")
	w.enter("Address", "101")
	w.click("File", "Save as…")
	w.chooseFile(name)
	w.see("=" + name + ".toml\n")
	w.click("File", "Quit")
	checkEnded(w.program, w.receiver, 0)
	if _, err := os.Stat(filepath.Join(w.dir, name+".toml")); err != nil {
		t.Fatal(err)
	}

	w = openIn(t, w.dir)
	w.see("Recent shows")
	w.untilAddress(1) // no part of it is in the untitled show
	w.click(name + ".toml")
	w.untilAddress(101)
}

func TestTheTitleTellsOfUnsavedChangesAndClosingAsksAboutThem(t *testing.T) {
	t.Parallel()
	dir := folderWithShow(t)
	d := openOnDesktop(t, dir, "tour.toml")
	d.seeTitle("tour.toml - drone-sim")
	d.key("p") // stores a position
	d.seeTitle("tour.toml (not saved) - drone-sim")
	d.key("ctrl+z")
	d.seeTitle("tour.toml - drone-sim")
	d.key("ctrl+shift+z")
	d.seeTitle("tour.toml (not saved) - drone-sim")

	d.clickClose()
	d.click("Carry on")
	d.await("the stream to go on", d.more(10))
	d.clickClose()
	d.click("Save")
	checkEnded(d.program, d.receiver, 0)
	if saved := savedShow(dir); !strings.Contains(saved, "Position 1") {
		t.Errorf("the file holds:\n%s", saved)
	}
}

func TestClosingASavedShowAsksNothing(t *testing.T) {
	t.Parallel()
	d := openOnDesktop(t, folderWithShow(t), "tour.toml")
	d.clickClose()
	checkEnded(d.program, d.receiver, 0)
}
