package watch

import (
	"context"
	"errors"
	"math"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/action"
)

// climbing returns a world of two drones, of which the second climbs.
func climbing(t *testing.T) *sim.World {
	t.Helper()
	settings := sim.DefaultSettings()
	settings.Fleet.Count = 2
	w, err := sim.NewWorld(settings)
	if err != nil {
		t.Fatal(err)
	}
	if err := w.Drone(1).SetMode("velocity", 0, 0, 0, 1); err != nil {
		t.Fatal(err)
	}
	return w
}

func fly(watcher *Watcher, w *sim.World, steps int) {
	watcher.Stepping()
	for range steps {
		w.Step()
	}
}

func saved(t *testing.T, watcher *Watcher) *take.Take {
	t.Helper()
	path := filepath.Join(t.TempDir(), "flight.take")
	if err := watcher.Save(path); err != nil {
		t.Fatal(err)
	}
	flight, notice, err := take.Open(path)
	if err != nil || notice != "" {
		t.Fatal(err, notice)
	}
	return flight
}

func TestAFullLogKeepsTheWholeFlightAtALowerRate(t *testing.T) {
	w := climbing(t)
	watcher := Watcher{Room: 100}
	watcher.Follow(w)
	fly(&watcher, w, 320)
	halfway := w.Drone(1).Pose().Position
	fly(&watcher, w, 320)

	if held := len(watcher.flown.poses); held > watcher.Room {
		t.Errorf("it holds %d poses", held)
	}
	cursor := saved(t, &watcher).Cursors()[1]
	for seconds, want := range map[float64]r3.Vec{w.Time() / 2: halfway, w.Time(): w.Drone(1).Pose().Position} {
		if got := cursor.At(seconds).Position; geom.Length(r3.Sub(got, want)) > 1e-4 {
			t.Errorf("at %v s the take is at %v, want %v", seconds, got, want)
		}
	}
}

func TestAnEpisodeCanBeSavedUntilTheNextIsStepped(t *testing.T) {
	w := climbing(t)
	watcher := Watcher{Room: Room}
	watcher.Follow(w)
	fly(&watcher, w, 240)
	w.Drone(0).Reset()
	w.Step() // as a task settles
	if _, end := saved(t, &watcher).Span(); end != 1 {
		t.Errorf("after the reset the take lasts %v s, want 1", end)
	}
	fly(&watcher, w, 120)
	if _, end := saved(t, &watcher).Span(); end != 0.5 {
		t.Errorf("the next take lasts %v s, want 0.5", end)
	}
}

func TestThePaceMakesUpForAShortDelayAndNotForALongOne(t *testing.T) {
	var p pace
	now := time.Unix(1000, 0)
	for _, step := range []struct{ late, wait time.Duration }{
		{0, 10}, {4, 6}, {25, -15}, {0, -5}, {0, 5}, {5000, 10},
	} {
		now = now.Add(step.late * time.Millisecond)
		wait := p.wait(now, 0.01)
		if wait != step.wait*time.Millisecond {
			t.Fatalf("%d ms late, it waits %v, want %d ms", step.late, wait, step.wait)
		}
		now = now.Add(max(0, wait))
	}
}

// desktop returns one whose window draws one frame, and stays until it is closed or is sent a reason to end.
// Its stream goes to the socket that is returned.
func desktop(t *testing.T, end <-chan error) (Desktop, net.PacketConn) {
	receiver, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { receiver.Close() })
	d := Desktop{
		target:    receiver.LocalAddr().String(),
		ConfigDir: t.TempDir(),
		Check:     func() error { return nil },
		Run: func(ctx context.Context, r *action.Runner) error {
			r.Mirror.Drawn()
			select {
			case <-ctx.Done():
				return nil
			case err := <-end:
				return err
			}
		},
	}
	return d, receiver
}

func TestTheWindowSendsNothingUntilItsOutputIsSwitchedOn(t *testing.T) {
	d, receiver := desktop(t, nil)
	window, err := d.Open(climbing(t), geom.XYZ{6, 6, 3})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	hears := func(within time.Duration) bool {
		_ = receiver.SetReadDeadline(time.Now().Add(within))
		_, _, err := receiver.ReadFrom(make([]byte, 1500))
		return err == nil
	}
	if hears(200 * time.Millisecond) {
		t.Error("it sends unasked")
	}
	window.session.Lock()
	window.session.Output.SetMuted(false)
	window.session.Unlock()
	if !hears(10 * time.Second) {
		t.Error("it does not send when asked")
	}
}

func TestTheWindowShowsTheWorldAndItsTargets(t *testing.T) {
	w := climbing(t)
	d, _ := desktop(t, nil)
	window, err := d.Open(w, geom.XYZ{})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	bodies := scene.New([]scene.Body{{Name: "target", Mesh: scene.Cube(), Place: scene.Scaling(1)}})
	watcher := Watcher{Window: window, Bodies: func() *scene.Scene { return bodies }}
	watcher.Follow(w)
	fly(&watcher, w, 60)

	window.session.Lock()
	defer window.session.Unlock()
	shown := &window.session.Snapshot
	later := time.Now()
	for range 3 { // the window's own world steps on to the last pose
		later = later.Add(90 * time.Millisecond)
		window.session.Tick(later)
	}
	got := shown.Drones[1].Position.Z
	if want := w.Drone(1).Pose().Position.Z; math.Abs(got-want) > 1e-9 || shown.Scene != bodies {
		t.Errorf("it shows the height %v and %d bodies, want %v and 1", got, len(shown.Scene.Bodies), want)
	}
	var flown sim.DroneState
	w.Drone(1).Snapshot(&flown)
	if !slices.Equal(shown.Drones[1].Rotors, flown.Rotors) {
		t.Errorf("it shows the rotors %v, want %v", shown.Drones[1].Rotors, flown.Rotors)
	}
}

func TestAWindowThatHasEndedHoldsNothingUp(t *testing.T) {
	w := climbing(t)
	end := make(chan error)
	d, _ := desktop(t, end)
	window, err := d.Open(w, geom.XYZ{})
	if err != nil {
		t.Fatal(err)
	}
	end <- errors.New("the display was lost")
	<-window.closed
	watcher := Watcher{Window: window}
	watcher.Follow(w)
	fly(&watcher, w, 10)
	if window.pace != (pace{}) {
		t.Error("it still keeps the pace")
	}
}

func TestAWindowThatCannotOpenSaysWhy(t *testing.T) {
	d, _ := desktop(t, nil)
	d.Run = func(context.Context, *action.Runner) error { return errors.New("no OpenGL") }
	if _, err := d.Open(climbing(t), geom.XYZ{}); err == nil || !strings.Contains(err.Error(), "no OpenGL") {
		t.Errorf("got %v", err)
	}
}
