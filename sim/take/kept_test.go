package take

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"drone-sim/sim"
)

// disturbed records 3 s to a path, and calls disturb after the flush of a second.
func disturbed(path string, second int, disturb func(*Recorder)) (*Recorder, error) {
	w, deck := world(plain)
	var s sim.Snapshot
	w.Snapshot(&s)
	r := must(Record(path, &s, 0))
	deck.Record(w, r)
	for i := 1; i <= 3; i++ {
		for range 240 {
			w.Step()
		}
		_ = r.Flush(false) // Close returns its error
		if i == second {
			disturb(r)
		}
	}
	return r, r.Close()
}

func TestARecordingIsWholeWhateverHappensToItsFile(t *testing.T) {
	const beside = "a-recovered-1.take"
	theirs := []byte("theirs")
	cases := map[string]struct {
		disturb func(path string) error
		name    string
		unlinks bool // which Windows refuses while the file is open
	}{
		"deleted":        {os.Remove, "a.take", true},
		"folder deleted": {func(path string) error { return os.RemoveAll(filepath.Dir(path)) }, "a.take", true},
		"moved":          {func(path string) error { return os.Rename(path, path+".old") }, "a.take", true},
		"replaced": {func(path string) error {
			check(os.WriteFile(path+".new", theirs, 0o600))
			return os.Rename(path+".new", path)
		}, beside, true},
		"truncated":   {func(path string) error { return os.Truncate(path, 0) }, beside, false},
		"overwritten": {func(path string) error { return os.WriteFile(path, theirs, 0o600) }, beside, false},
		"overwritten at its size": {func(path string) error {
			return os.WriteFile(path, make([]byte, must(os.Stat(path)).Size()), 0o600)
		}, beside, false},
	}
	calm, err := disturbed(filepath.Join(t.TempDir(), "a.take"), 0, nil)
	if err != nil || calm.Notice() != "" {
		t.Fatalf("notice %q, error %v", calm.Notice(), err)
	}
	want := must(os.ReadFile(calm.Path()))
	for name, c := range cases {
		if c.unlinks && runtime.GOOS == "windows" {
			continue
		}
		for _, second := range []int{1, 3} {
			path := filepath.Join(t.TempDir(), "a.take")
			var left []byte
			r, err := disturbed(path, second, func(*Recorder) {
				check(c.disturb(path))
				left, _ = os.ReadFile(path)
			})
			got, _ := os.ReadFile(filepath.Join(filepath.Dir(path), c.name))
			if err != nil || !bytes.Equal(got, want) || filepath.Base(r.Path()) != c.name || !strings.Contains(r.Notice(), c.name) {
				t.Errorf("%s at %d s: %d of %d bytes, notice %q, error %v", name, second, len(got), len(want), r.Notice(), err)
			}
			if bytes.Equal(left, theirs) && !bytes.Equal(must(os.ReadFile(path)), theirs) {
				t.Errorf("%s at %d s: the other program's file was changed", name, second)
			}
		}
	}
}

func TestATruncatedRecordingWithNoSpareCopyFails(t *testing.T) {
	_, err := disturbed(filepath.Join(t.TempDir(), "a.take"), 1, func(r *Recorder) {
		r.file.dropSpare()
		check(os.Truncate(r.Path(), 0))
	})
	if err == nil || !strings.Contains(err.Error(), "cannot be made again") {
		t.Errorf("error %v", err)
	}
}

func TestTheSpareCopyHasNoName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.take")
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	must(disturbed(path, 0, nil))
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
