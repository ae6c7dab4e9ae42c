package cockpit

import (
	"path/filepath"
	"testing"
	"unicode/utf8"
)

func TestALongPathLosesOnlyItsFirstFolders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "My Shows", "takes", "one.take")
	for room, want := range map[int]string{
		1000: "Saved " + path + ".",
		32:   filepath.FromSlash("Saved …/My Shows/takes/one.take."),
		1:    filepath.FromSlash("Saved …/takes/one.take."),
	} {
		fits := func(text string) bool { return utf8.RuneCountInString(text) <= room }
		if got := shortenPath("Saved "+path+".", fits); got != want {
			t.Errorf("in %d characters: %q, want %q", room, got, want)
		}
	}
	if plain := "Hit a/b/c/d at 2 m/s"; shortenPath(plain, func(string) bool { return false }) != plain {
		t.Error("a text with no path has changed")
	}
}
