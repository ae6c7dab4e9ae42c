package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"drone-sim/sim/take"
)

func checkTake(t *testing.T, path string, drones int, seconds float64) {
	t.Helper()
	recorded, notice, err := take.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, end := recorded.Span(); notice != "" || recorded.Drones() != drones || end != seconds {
		t.Errorf("%d drones for %v s, with the notice %q", recorded.Drones(), end, notice)
	}
}

func TestARunOfALargeFleetWaitsForItsWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fleet.take")
	args := append(strings.Fields("run --drones 4200 --fly-through --duration 1s --sample-rate 1 --record"), path)
	var log bytes.Buffer
	if code := Run(t.Context(), args, io.Discard, &log, noWindow{}); code != 0 {
		t.Fatalf("exit %d: %s", code, &log)
	}
	checkTake(t, path, 4200, 1)
}

// truncator empties a file when it is first written to, which is in the middle of a long run.
type truncator struct {
	path string
	done bool
}

func (w *truncator) Write(data []byte) (int, error) {
	if w.done {
		return len(data), nil
	}
	w.done = true
	return len(data), os.Truncate(w.path, 0)
}

func TestARunSaysWhereADisturbedRecordingIs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.take")
	kept := filepath.Join(filepath.Dir(path), "a-recovered-1.take")
	var log bytes.Buffer
	code := Run(t.Context(), []string{"run", "--duration", "60s", "--record", path}, &truncator{path: path}, &log, noWindow{})
	if code != 0 || !strings.Contains(log.String(), kept) {
		t.Fatalf("exit %d: %s", code, &log)
	}
	checkTake(t, kept, 1, 60)
}
