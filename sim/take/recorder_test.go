package take

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"drone-sim/sim"
)

// recordedSecond returns a world and its recorder, which has written one second and goes on.
func recordedSecond(t *testing.T) (*sim.World, *Recorder) {
	w, deck := world(plain)
	var s sim.Snapshot
	w.Snapshot(&s)
	r := must(Record(filepath.Join(t.TempDir(), "a.take"), &s, 0))
	deck.Record(w, r)
	for range 240 {
		w.Step()
	}
	check(r.Flush(false))
	return w, r
}

func expectEndAfterASecond(t *testing.T, r *Recorder, reason string) {
	t.Helper()
	if err := r.Close(); err == nil || !strings.Contains(err.Error(), reason) {
		t.Fatalf("it ended with %v, want %q", err, reason)
	}
	take, _, err := Open(r.Path())
	check(err)
	if _, end := take.Span(); math.Abs(end-1) > 0.01 {
		t.Errorf("%v s play", end)
	}
}

func TestARecordingThatOutrunsTheDiskEndsWithNoGapInIt(t *testing.T) {
	w, r := recordedSecond(t)
	r.pending = make([]sim.Pose, backlog)
	w.Step()
	r.pending = nil // the disk has caught up
	for range 240 {
		w.Step()
	}
	expectEndAfterASecond(t, r, "cannot keep up")
}

func TestARecordingEndsBeforeItIsTooLongToOpen(t *testing.T) {
	w, r := recordedSecond(t)
	r.steps = Longest * 240
	w.Step()
	expectEndAfterASecond(t, r, "48 hours")
}
