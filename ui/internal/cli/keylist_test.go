package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestIgnoredKeysAreGroupedAndNamedOnce(t *testing.T) {
	got := listKeys([]string{
		"Cameras.a.CaptureSettings.1.Gamma", "Cameras.b.CaptureSettings.2.Blur", "Cameras.b.CaptureSettings.2.Gamma", "ViewMode",
		"Sensors.left.Draw", "Sensors.right.Draw",
	})
	if want := "  in the file: ViewMode\n  in CaptureSettings: Blur, Gamma\n  in left, right: Draw\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestTheListOfIgnoredKeysStaysShort(t *testing.T) {
	var paths []string
	for i := range 3000 {
		paths = append(paths, fmt.Sprintf("place%d.key%d", i%30, i))
	}
	if got := listKeys(paths); len(got) > 1500 || !strings.HasSuffix(got, "and 20 more such lines\n") {
		t.Errorf("got %s", got)
	}
}
