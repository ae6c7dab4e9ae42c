package text_test

import (
	"strings"
	"testing"

	"drone-sim/ui/internal/format/text"
)

func TestATitleBecomesANameThatEverySystemAccepts(t *testing.T) {
	for title, want := range map[string]string{
		"Act 1: opening / v2":    "Act 1 - opening - v2",
		"Zoë's cut #2 (v1.2)":    "Zoë's cut #2 (v1.2)",
		"a\\b*c\"<d>|e\tf?":      "a - b - c - d - e - f",
		"../up. ":                "up",
		"nul":                    "nul_",
		"COM1.final":             "COM1_.final",
		"Concert":                "Concert",
		"???":                    "untitled",
		strings.Repeat("幕", 100): strings.Repeat("幕", 66),
	} {
		if got := text.FileName(title); got != want {
			t.Errorf("%q gives %q, want %q", title, got, want)
		}
	}
}
