package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestIgnoredKeysAreGroupedAndNamedOnce(t *testing.T) {
	got := listKeys([]string{
		"Cameras.a.CaptureSettings.1.Gamma", "Cameras.b.CaptureSettings.2.Blur", "Cameras.b.CaptureSettings.2.Gamma", "ViewMode",
	})
	if want := "  in the file: ViewMode\n  in CaptureSettings: Blur, Gamma\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestTheListOfIgnoredKeysStaysShort(t *testing.T) {
	var paths []string
	for i := range 3000 {
		paths = append(paths, fmt.Sprintf("place%d.key%d", i%30, i))
	}
	if got := listKeys(paths); len(got) > 1200 || !strings.HasSuffix(got, "and in 20 more places\n") {
		t.Errorf("got %s", got)
	}
}
