package panel_test

import (
	"testing"

	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

// leftUnsaved returns the folder of a show.toml whose glide time of 5 s was changed to 7 s, and not saved.
func leftUnsaved(t *testing.T) string {
	w := cockpittest.With(t, "glide = 5")
	w.Open("Stage")
	w.Enter("Glide time", "7")
	w.App.Quit()
	return w.App.Dir
}

func TestAFirstStartShowsNoPanel(t *testing.T) {
	if w := cockpittest.Untitled(t); w.Has("Scroll bar") {
		t.Errorf("a panel is open:\n%s", w.Text())
	}
}

func TestAStartWithNoShowOffersTheLastOnes(t *testing.T) {
	first := cockpittest.With(t, "glide = 5")
	first.App.Quit()
	w := cockpittest.Start(t, first.App.Dir, "")
	w.MustSee("Recent shows")
	checkApart(t, controls(w))
	w.Use("show.toml")
	if w.Show().Glide != 5 || w.Sees("Recent shows") {
		t.Errorf("the glide time is %v s:\n%s", w.Show().Glide, w.Text())
	}

	w.App.Quit()
	if w = cockpittest.Start(t, first.App.Dir, "show.toml"); w.Sees("Recent shows") {
		t.Error("a start with a show offers others")
	}
}

func TestFlyingClosesTheOfferButNotAPageThatWasAskedFor(t *testing.T) {
	first := cockpittest.With(t, "")
	first.App.Quit()
	w := cockpittest.Start(t, first.App.Dir, "")
	if w.Hold("W", 2); w.Sees("Recent shows") {
		t.Error("the offer stays")
	}
	w.Use("File", "Open recent…")
	w.Hold("W", 2)
	w.MustSee("Recent shows")
}

func TestUnsavedChangesAreOfferedAndRestored(t *testing.T) {
	for _, name := range []string{"", "show.toml"} {
		w := cockpittest.Start(t, leftUnsaved(t), name)
		w.Hold("W", 2) // which must not hide them
		checkApart(t, controls(w))
		w.Use("Restore")
		if w.Show().Glide != 7 || w.Wishes.Title != "show.toml (not saved) - drone-sim" {
			t.Errorf("started with %q: %v s in %s", name, w.Show().Glide, w.Wishes.Title)
		}
	}
}

func TestUnsavedChangesAreDiscardedOnlyAtASecondClick(t *testing.T) {
	w := cockpittest.Start(t, leftUnsaved(t), "show.toml")
	w.Use("Discard")
	w.MustSee("Restore")
	w.Use("Discard")
	w.App.Quit()
	if w = cockpittest.Start(t, w.App.Dir, "show.toml"); w.Has("Restore") || w.Show().Glide != 5 {
		t.Errorf("the glide time is %v s:\n%s", w.Show().Glide, w.Text())
	}
}

func TestALockedShowDimsAndRefusesWhatWouldOpenAnother(t *testing.T) {
	w := cockpittest.Start(t, leftUnsaved(t), "")
	w.Use("File", "Lock the show")
	for _, name := range []string{"Restore", "show.toml", "Open another…"} {
		w.Use(name)
		if !dimmed(w, w.Area(name)) || !beneath(w, w.Area(name), "locked") {
			t.Errorf("%s is not both dimmed and refused in place", name)
		}
		if w.App.Document.Path() != "" || w.Has("File name") {
			t.Errorf("%s works", name)
		}
	}
	if dimmed(w, w.Area("Discard")) {
		t.Error("Discard is dimmed, though the lock allows it")
	}
}
