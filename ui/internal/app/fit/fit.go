// Package fit turns a flight into the keys of a sequence.
//
// It puts keys where the curve is furthest from the flight, moves them in time and value until the error is evenly
// spread, and takes out those that can then be spared. Every curve is judged through [sequence.Camera], which plays it.
package fit

import (
	"fmt"
	"math"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
)

// Longest is the most seconds of flight that are fitted at once.
const Longest = 3600

// Usual is the tolerance in metres, unless another is chosen.
const Usual = 0.05

// Tolerances are those that are accepted.
var Tolerances = setting.Range{Min: 0.005, Max: 5, Unit: "m"}

// Deviation is how far a camera is from another. The angle is the larger of the turn between them, which
// has both aim and roll, and the difference of their fields of view.
type Deviation struct{ Metres, Degrees float64 }

// Allowed returns what a tolerance in metres permits: a degree for each 5 cm, up to 10°.
func Allowed(tolerance float64) Deviation {
	return Deviation{Metres: tolerance, Degrees: min(tolerance/Usual, 10)}
}

func (d Deviation) String() string { return fmt.Sprintf("%.1f cm and %.1f°", 100*d.Metres, d.Degrees) }

// Or returns the worse of two deviations in each of their parts.
func (d Deviation) Or(other Deviation) Deviation {
	return Deviation{max(d.Metres, other.Metres), max(d.Degrees, other.Degrees)}
}

// between returns how far one pose is from another.
func between(a, b sim.Pose) Deviation {
	turn := max(a.Camera.AngleTo(b.Camera), math.Abs(a.FOV-b.FOV))
	return Deviation{Metres: distance(a.Position, b.Position), Degrees: geom.Degrees(turn)}
}

// Result is the shots that a flight gave.
type Result struct {
	Shots []sequence.Shot
	Keys  int       // that were made
	Off   Deviation // from the flight, at the worst samples
}

func (r Result) String() string {
	if r.Keys == 1 {
		return fmt.Sprintf("1 key, at most %v off", r.Off)
	}
	return fmt.Sprintf("%d keys, at most %v off", r.Keys, r.Off)
}

// Take fits the drone with an index within a tolerance in metres, on the take's own clock. Each jump becomes a cut.
// The shots are level, and their keys have the flight's own roll. Where the flight stays on one of the targets, its
// keys look at that. An error from progress ends the work.
func Take(
	t *take.Take, drone int, tolerance float64, targets map[string]sequence.Track, progress take.Progress,
) (Result, error) {
	if drone < 0 || drone >= t.Drones() {
		return Result{}, fmt.Errorf("the take has no drone %d; its last is drone %d", drone+1, t.Drones())
	}
	start, end := t.Span()
	w, err := newWork(start, end, tolerance, progress)
	if err != nil {
		return Result{}, err
	}
	w.setting.Tracks = targets
	runs, err := sampleRuns(&t.Cursors()[drone], start, end)
	if err != nil {
		return Result{}, err
	}
	for _, samples := range runs {
		if err := w.add(stretch{samples: samples, shot: sequence.Shot{Mount: sim.MountLevel}}); err != nil {
			return Result{}, err
		}
	}
	return w.Result, nil
}

// Sequence returns the result of [Take] as a sequence with a name, for the same drone and the same timecode.
func (r Result) Sequence(name string, of *take.Take, drone int) (q sequence.Sequence) {
	q.SetDefaults()
	q.Name = name
	q.Drone = drone + 1
	q.Timecode = of.Timecode
	q.Shots = r.Shots
	return q
}

// work gathers a result, one shot after another.
type work struct {
	Result
	allowed  Deviation
	setting  sequence.Setting
	progress take.Progress
	seconds  float64 // to be fitted
	done     float64 // s
}

func newWork(start, end, tolerance float64, progress take.Progress) (*work, error) {
	if err := Tolerances.Check("tolerance", tolerance); err != nil {
		return nil, err
	}
	if end-start > Longest {
		return nil, fmt.Errorf("the flight lasts %.1f minutes, and at most %d can become keys; trim it first",
			(end-start)/60, Longest/60)
	}
	if latest := sequence.SettingLimits().Time.Max; end > latest {
		return nil, fmt.Errorf("the flight ends at %.0f s, and a sequence by %.0f s; trim it first", end, latest)
	}
	return &work{allowed: Allowed(tolerance), progress: progress, seconds: end - start}, nil
}

// add fits one more shot.
func (w *work) add(s stretch) error {
	length := s.samples[len(s.samples)-1].time - s.samples[0].time
	f := newFitter(s, w.allowed, w.setting)
	f.room = sequence.MaxKeys - w.Keys
	f.report = func(share float64) error {
		return w.progress(geom.Clamp((w.done+share*length)/w.seconds, 0, 1))
	}
	if err := f.fit(); err != nil {
		return err
	}
	w.Off = w.Off.Or(f.deviation())
	w.Keys += f.last() - f.first() + 1
	w.Shots = append(w.Shots, *f.shot)
	w.done += length
	return nil
}
