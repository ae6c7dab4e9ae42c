package session

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/show"
)

// settle waits for every job.
func settle(s *Session) {
	for s.Tick(time.Now()); len(s.jobs) > 0; s.Tick(time.Now()) {
		<-s.jobs[0].done
	}
}

// fly holds the sticks for some simulated seconds, far ahead of the wall clock.
func fly(s *Session, sticks sim.Sticks, seconds float64) {
	for range int(seconds * 10) {
		var now float64
		s.Fly(input.Command{Sticks: sticks}, 0.1)
		s.world.Do(func(w *sim.World) { now = w.Time() })
		s.world.Seek(now+0.1, new(sim.Snapshot))
		s.Tick(time.Now())
	}
}

// withSweep returns a session that holds a take which flies from x = -8 to 8 in 16 s, at a height of 5 m.
func withSweep(t *testing.T) *Session {
	dir := t.TempDir()
	s := start(t, dir, map[string]string{"sweep.csv": "t,x,y,z\n0,-8,0,5\n16,8,0,5\n", settingsFile: "playback.count_in = 1"})
	s.OpenTake(filepath.Join(dir, "sweep.csv"), false)
	settle(s)
	return s
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func poseAt(s *Session, drone int, seconds float64) sim.Pose {
	return s.Playback.Reel.Cursors()[drone].At(seconds)
}

func onSweep(s *Session, seconds float64) bool {
	return geom.Length(r3.Sub(poseAt(s, 0, seconds).Position, r3.Vec{X: seconds - 8, Z: 5})) < 1e-3
}

func TestAPunchInEndsAtTheOutPointAndChangesOnlyItsPart(t *testing.T) {
	s := withSweep(t)
	succeed(t, s.SetRange(4, 6))
	succeed(t, s.Record(PunchIn))
	fly(s, sim.Sticks{}, 1)
	fly(s, sim.Sticks{Throttle: 0.3}, 3)
	settle(s)
	if s.Playback.Reel.Name() != "sweep-edit-001" || !onSweep(s, 3.9) || poseAt(s, 0, 5.9).Position.Z < 6 || !onSweep(s, 15) {
		t.Errorf("%s is at %v; notices %v", s.Playback.Reel.Name(), poseAt(s, 0, 5.9).Position, s.Notices())
	}
}

func TestAReflownTakeKeepsItsPathAndHasTheNewLook(t *testing.T) {
	s := withSweep(t)
	succeed(t, s.Record(Refly))
	succeed(t, s.Edit(func(n *show.Show) { n.Camera.FOV = 40 }))
	fly(s, sim.Sticks{}, 1)
	fly(s, sim.Sticks{Yaw: 0.05}, 17)
	settle(s)
	late := poseAt(s, 0, 10)
	if turned := geom.Degrees(late.Camera.AngleTo(poseAt(s, 0, 5).Camera)); !onSweep(s, 1) ||
		!onSweep(s, 10) || math.Abs(turned-45) > 3 || math.Abs(geom.Degrees(late.FOV)-40) > 0.1 {
		t.Errorf("turned %v° to %+v; notices %v", turned, late, s.Notices())
	}
}

func TestOneDroneIsRecordedWhileATakePlaysTheOther(t *testing.T) {
	s := withSweep(t)
	succeed(t, s.Edit(func(n *show.Show) { n.Fleet.Count = 2 }))
	s.Tick(time.Now())
	s.Select(1)
	succeed(t, s.Record(PunchIn))
	fly(s, sim.Sticks{Throttle: 0.2}, 5)
	played := s.Snapshot.Drones[0]
	s.Act(input.Record)
	settle(s)
	if s.Playback.Reel.Drones() != 2 || !played.Replayed || !onSweep(s, 3) || poseAt(s, 1, 4).Position.Z < 7 {
		t.Errorf("the other was at %v; notices %v", played.Position, s.Notices())
	}
}

func TestWaypointsBecomeATakeThatCanBeExported(t *testing.T) {
	s := start(t, t.TempDir(), nil)
	s.Act(input.DropWaypoint)
	fly(s, sim.Sticks{Roll: 0.3}, 2)
	s.Act(input.DropWaypoint)
	succeed(t, s.MakePath())
	settle(s)
	succeed(t, s.ExportTake(show.TakeExports[0]))
	settle(s)
	_, err := os.Stat(filepath.Join(s.TakesFolder(), "path-001.csv"))
	if end := poseAt(s, 0, 100).Position; err != nil ||
		geom.Length(r3.Sub(end, s.Show().Path.Waypoints[1].Position.Vec())) > 1e-3 || end.X < 3 {
		t.Errorf("it ends at %v; error %v", end, err)
	}
}

func TestTheDronesThatATakeNeedsAreNotKept(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir, map[string]string{"pair.csv": "t,drone,x,y,z\n0,1,0,0,5\n0,2,0.5,0,5\n"})
	s.Drop(filepath.Join(dir, "pair.csv"))
	settle(s)
	fly(s, sim.Sticks{}, 0.1)
	if len(s.Snapshot.Drones) != 2 || len(s.Playback.Violations) != 2 || s.stored.Fleet.Count != 1 {
		t.Errorf("%d drones, with %v", len(s.Snapshot.Drones), s.Playback.Violations)
	}
	succeed(t, s.Load(nil))
	if s.Show().Fleet.Count != 1 {
		t.Errorf("%d drones are left", s.Show().Fleet.Count)
	}
}

func TestStopWinsOverATakeAndOverTimecode(t *testing.T) {
	s := withSweep(t)
	s.Act(input.PlayPause)
	fly(s, sim.Sticks{}, 1)
	s.Act(input.Stop)
	fly(s, sim.Sticks{}, 1)
	if s.Drone().Replayed || s.Playback.Playing {
		t.Errorf("still playing: %+v", s.Playback.Transport)
	}
	s.deck(func(w *sim.World, p *player) {
		for i := range 3 {
			now := time.Unix(int64(i+1), 0)
			p.obey(w, dmx.Cues{Timecode: float64(i), Heard: now, Running: true}, now)
			if w.Drone(0).Replayed() != (i == 0) {
				t.Errorf("at packet %d, replayed is %v", i, w.Drone(0).Replayed())
			}
			w.Drone(0).Stop()
		}
	})
}
