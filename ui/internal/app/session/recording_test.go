package session_test

import (
	"testing"
	"time"

	"drone-sim/input"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/apptest"
)

// recording returns a session that has recorded a second to a file, and goes on.
func recording(t *testing.T) (a *apptest.App, path string) {
	a = apptest.Start(t, t.TempDir(), "")
	path = a.Path("flight.take")
	a.Must(a.Transport.RecordTo(path, a.Now))
	a.Fly(input.Command{}, 1)
	return a, path
}

func holdsASecond(path string) bool {
	recorded, _, err := take.Open(path)
	if err != nil {
		return false
	}
	_, end := recorded.Span()
	return end > 0.9
}

func TestARecordingReachesItsFileWhileTheWindowIsStuck(t *testing.T) {
	a, path := recording(t)
	a.Lock()
	defer a.Unlock()
	a.Session.Run(func() {})
	for deadline := time.Now().Add(20 * time.Second); !holdsASecond(path); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a crash would lose the recording")
		}
	}
}

func TestSilenceEndsARecordingProperlyWhileTheWindowIsStuck(t *testing.T) {
	a, path := recording(t)
	a.Lock()
	defer a.Unlock()
	a.Silence()
	if _, notice, err := take.Open(path); err != nil || notice != "" || !holdsASecond(path) {
		t.Errorf("notice %q, error %v", notice, err)
	}
}
