package export_test

import (
	"fmt"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/fit"
	"drone-sim/ui/internal/app/show"
)

func TestOurOwnFileComesBackWithItsZoomAndEveryCut(t *testing.T) {
	sequence := opening(t)
	recorded := show.Performance{Show: sequence.Show, Take: must(sequence.AsTake())}
	for name, p := range map[string]show.Performance{"sequence.glb": sequence, "take.GLTF": recorded} {
		for rate, exact := range exactRates {
			t.Run(fmt.Sprint(name, rate), func(t *testing.T) {
				reel := must(new(assets.Library).Take(write(t, p, "gltf", name, rate, [2]int{1000, 1000})))
				back := reel.Cursors()[0]
				own := cameraOf(p)
				var off worst
				for _, seconds := range frameTimes(p, exact) {
					off.add(back.At(seconds), own.At(seconds))
					if got, want := back.At(seconds).Jumps, own.At(seconds).Jumps; got != want {
						t.Fatalf("at %.3f s it is in shot %d, want %d", seconds, got, want)
					}
				}
				off.check(t)
				checkNothingFliesAcrossACut(t, &back)
				checkKeysCutOnTheSameFrames(t, reel.Take, own, frameTimes(p, exact))
				if reel.Notice != "" || reel.Drones() != 1 {
					t.Errorf("it has %d drones, and says: %s", reel.Drones(), reel.Notice)
				}
			})
		}
	}
}

func checkKeysCutOnTheSameFrames(t *testing.T, back *take.Take, own take.Motion, times []float64) {
	fitted := must(fit.Take(back, 0, fit.Usual, nil, func(float64) error { return nil }))
	keys := fitted.Sequence("", back, 0)
	for _, seconds := range times {
		if got, want := keys.ShotAt(seconds), own.At(seconds).Jumps; got != want {
			t.Fatalf("made editable, at %.3f s it is in shot %d, want %d", seconds, got, want)
		}
	}
}

func checkNothingFliesAcrossACut(t *testing.T, m take.Motion) {
	const step, fastest = 0.0005, 15 // s and m/s
	last := m.At(0)
	for seconds := step; seconds < 6; seconds += step {
		pose := m.At(seconds)
		flown := pose.Jumps == last.Jumps && distance(pose.Position, last.Position) > fastest*step
		if flown || geom.Length(pose.Velocity) > fastest {
			t.Fatalf("at %.4f s it flies from %v to %v at %v", seconds, last.Position, pose.Position, pose.Velocity)
		}
		last = pose
	}
}

// fleet returns a minute of some drones, which rise in a line, hold, and then go round for a quarter of the time.
func fleet(drones int) show.Performance {
	flights := make([]take.Flight, drones)
	for i := range flights {
		flights[i].Poses = func(yield func(float64, sim.Pose) bool) {
			for seconds := 0.0; seconds <= 60; seconds += 0.25 {
				sin, cos := math.Sincos(max(0, seconds-45))
				place := r3.Vec{X: float64(i) + cos, Y: sin, Z: min(seconds, 20)}
				yield(seconds, sim.Pose{Position: place, Attitude: geom.Identity(), Camera: geom.Identity(), FOV: 1})
			}
		}
	}
	flown, _ := take.Gather("", flights)
	return show.Performance{Show: new(show.Default()), Take: flown}
}

func TestAFleetsFileHoldsOnlyTheKeysThatItNeeds(t *testing.T) {
	const drones, frames = 200, 1800
	for kind, bytesInAFrame := range map[string]int64{"gltf": 2, "usd": 4} { // of 32 and of about 70, with every key
		path := write(t, fleet(drones), kind, "fleet", 30, wide)
		if size := must(os.Stat(path)).Size(); size > drones*frames*bytesInAFrame {
			t.Errorf("%s takes %d bytes", kind, size)
		}
	}
}

func BenchmarkAMinuteOfTwoThousandDrones(b *testing.B) {
	p := fleet(2000)
	for _, kind := range []string{"gltf", "usd"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(must(os.Stat(write(b, p, kind, "fleet", 30, wide))).Size())/1e6, "MB")
			}
		})
	}
}
