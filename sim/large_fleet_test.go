package sim_test

import (
	"reflect"
	"runtime"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// large is enough drones to be shared among cores and to have a sparse history, and leaves a part of a batch over.
const large = 2003

func weavingFleet(t testing.TB, count int) *sim.World {
	w := newFlight(t, vehicle("cf2x"), openAir, func(s *sim.Settings) { s.Fleet.Count = count }).world
	for i := range count {
		w.Drone(i).Follow(weave{})
	}
	return w
}

func TestALargeFleetIsTheSameOnAnyNumberOfCoresAndAskedOneByOne(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var snapshots [2]sim.Snapshot
	for run := range snapshots {
		runtime.GOMAXPROCS(1 + 3*run)
		w := weavingFleet(t, large)
		for range 9 {
			w.Step()
		}
		w.Snapshot(&snapshots[run])
		poses := w.Poses(nil)
		for i, got := range snapshots[run].Drones {
			var want sim.DroneState
			w.Drone(i).Snapshot(&want)
			if !reflect.DeepEqual(got, want) || poses[i] != w.Drone(i).Pose() {
				t.Fatalf("drone %d is %+v in the fleet, with the pose %+v, and %+v alone", i, got, poses[i], want)
			}
			if first := snapshots[run].Drones[0]; got.Velocity != first.Velocity {
				t.Fatalf("drone %d was not stepped as the first: %v, not %v", i, got.Velocity, first.Velocity)
			}
		}
	}
	if !reflect.DeepEqual(snapshots[0].Drones, snapshots[1].Drones) {
		t.Error("the fleet differs between one core and several")
	}
}

func TestALargeFleetIsInterpolatedWithinTwoMillimetresOfALoneDrone(t *testing.T) {
	fleet, lone := sim.NewRunner(weavingFleet(t, large)), sim.NewRunner(weavingFleet(t, 1))
	var got, want sim.Snapshot
	for packet := range 20 {
		due := time.Unix(0, 0).Add(time.Duration(packet) * time.Second / 44)
		for _, r := range []*sim.Runner{fleet, lone} {
			if packet%2 == 1 { // another caller came first
				r.Now(due.Add(8*time.Millisecond), func(*sim.World) {})
			}
		}
		fleet.At(due, &got)
		lone.At(due, &want)
		a, b := got.Drones[0].Camera, want.Drones[0].Camera
		apart := geom.Length(r3.Sub(a.Position, b.Position))
		turned := geom.Degrees(a.Attitude.AngleTo(b.Attitude))
		near(t, "the time", got.Time, want.Time, 1e-9)
		if apart > 0.002 || turned > 0.1 {
			t.Fatalf("at %.3f s the cameras are %.4f m and %.3f° apart", want.Time, apart, turned)
		}
	}
}
