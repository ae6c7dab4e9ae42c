package session_test

import (
	"net"
	"testing"
	"time"

	"drone-sim/input"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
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
	a.Run(func() {})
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

func TestSilenceTerminatesTheStreamWhileTheWindowIsStuck(t *testing.T) {
	const options, terminated = 112, 0x40 // a byte of an sACN packet, and a bit of that
	a := apptest.Start(t, t.TempDir(), "")
	receiver, err := net.ListenPacket("udp4", "127.0.0.1:0")
	a.Must(err)
	defer receiver.Close()
	a.Must(receiver.SetDeadline(time.Now().Add(20 * time.Second)))
	a.Must(a.Document.Edit("Send", func(s *show.Show) {
		s.Output.SACN.On = true
		s.Output.SACN.To = []string{receiver.LocalAddr().String()}
	}))
	a.Output.SetMuted(false)
	packet := make([]byte, 1500)
	receive := func() {
		_, _, err := receiver.ReadFrom(packet)
		a.Must(err)
	}
	receive()

	a.Lock()
	defer a.Unlock()
	a.Silence()
	for packet[options]&terminated == 0 {
		receive()
	}
}
