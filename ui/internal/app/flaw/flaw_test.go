package flaw_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/flaw"
)

// subject returns a sequence in the concert, with a shot for each list of keys.
func subject(t testing.TB, settings string, shots ...string) flaw.Subject {
	t.Helper()
	content := "version = 2\nscene.name = 'concert'\n" + settings + "\n[[sequences]]\nname = 'q'\n"
	for _, keys := range shots {
		content += "[[sequences.shots]]\nkeys = [" + keys + "]\n"
	}
	dir := apptest.Folder(t, map[string]string{"show.toml": content})
	s, _, err := new(assets.Library).Show(filepath.Join(dir, "show.toml"))
	if err != nil {
		t.Fatal(err)
	}
	built, _ := s.BuildScene()
	tracks, _ := sequence.Tracks(s.Targets, built)
	return flaw.Subject{Sequence: &s.Sequences[0], Show: &s, Scene: built, Tracks: tracks}
}

func key(seconds float64, position string, more ...string) string {
	return fmt.Sprintf("{time = %g, position = [%s]%s},", seconds, position, strings.Join(append([]string{""}, more...), ", "))
}

func TestEachFlawIsFoundWhereItIsAndNothingElse(t *testing.T) {
	const front, behind, open = "0,8,5", "0,9.6,5", "0,-6,4"
	const loose = "safety = {speed = 100, acceleration = 100}"
	for _, c := range []struct {
		name, settings string
		shots          []string
		at             float64
		want           []string
	}{
		{"clear", "", []string{key(0, open) + key(4, "3,-6,4")}, 0, nil},
		{"wall", "", []string{key(0, front) + key(4, behind)}, 2, []string{`passes through "video wall"`}},
		{"in the wall", "", []string{key(0, "0,8.8,5") + key(4, "0,8.8,5")}, 3, []string{"video wall"}},
		{"cut across the wall", "", []string{key(0, front) + key(2, front), key(2, behind) + key(4, behind)}, 0, nil},
		{"cut across the seam", "", []string{key(0, open, "heading = -95"), key(2, open, "heading = -85")}, 0, nil},
		{
			"between two samples", loose,
			[]string{key(0, "0,-8,0.5", "moving = true") + key(0.1, "0,-1.5,0.5", "moving = true")}, 0.077,
			[]string{"barrier"},
		},
		{"stage", "", []string{key(0, open) + key(4, "0,-12,4")}, 4, []string{"leaves the stage by 2 m", "Z (y) is clamped at -10 m"}},
		{"speed", "safety.speed = 1", []string{key(0, open) + key(4, "4,-6,4")}, 2, []string{"the limit is 1 m/s."}},
		{"jerk", "", []string{key(0, open) + key(0.4, "1,-6,4")}, 0.2, []string{"acceleration reaches"}},
		{"seam", "", []string{key(0, open, "heading = -100") + key(4, open, "heading = -80")}, 2, []string{"pan crosses the seam"}},
		{"zoom", "", []string{key(0, open) + key(4, open, "fov = 10")}, 4, []string{"Zoom (fov) is clamped at 30°, 20° short"}},
		{"no zoom channel", "output.profile = 'xyz'", []string{key(0, open) + key(4, open, "fov = 10")}, 0, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := flaw.Find(t.Context(), subject(t, c.settings, c.shots...)).Flaws
			if len(got) != len(c.want) {
				t.Fatalf("got %v, want %q", got, c.want)
			}
			for i, f := range got {
				if !strings.Contains(f.Text, c.want[i]) || c.at < f.From-1e-6 || c.at > f.To+1e-6 {
					t.Errorf("got %v, want %q at %g s", f, c.want[i], c.at)
				}
			}
		})
	}
}

func TestAMoverHitsAStillCameraOnTheSequencesClock(t *testing.T) {
	const singer = "targets = [{name = 'singer', object = 'band 2'}]"
	p := subject(t, singer, key(0, "0,0,0")).Tracks["singer"](7)
	chest := fmt.Sprintf("%g,%g,%g", p.X, p.Y, p.Z-0.2)
	got := flaw.Find(t.Context(), subject(t, singer, key(0, chest)+key(30, chest))).Flaws
	hit := func(f flaw.Flaw) bool { return strings.Contains(f.Text, "band 2") && f.From > 6 && f.To < 8 }
	if !slices.ContainsFunc(got, hit) || !slices.IsSortedFunc(got, func(a, b flaw.Flaw) int { return cmp.Compare(a.From, b.From) }) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkFindInFiveMinutes(b *testing.B) {
	var keys strings.Builder
	for i := range 301 {
		keys.WriteString(key(float64(i), fmt.Sprintf("%d,%d,3", i%7-3, i%4)))
	}
	s := subject(b, "", keys.String())
	for b.Loop() {
		flaw.Find(b.Context(), s)
	}
}
