package export_test

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/show"
)

// How far another program may be from us.
const (
	millimetre = 0.001
	hundredth  = 0.01 // degrees
)

// exactRates are those that people type, and what they mean.
var exactRates = map[float64]float64{30: 30, 23.976: 24000.0 / 1001, 29.97: 30000.0 / 1001}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// opening returns a sequence with whole turns, a look straight down, zoom, and cuts on frames and between them.
func opening(t *testing.T) show.Performance {
	s, _, err := new(assets.Library).Show("testdata/show.toml")
	if err != nil {
		t.Fatal(err)
	}
	return show.Performance{Show: &s, Title: "opening", Sequence: &s.Sequences[0]}
}

func cameraOf(p show.Performance) take.Motion {
	return must(p.Parts(must(p.Show.BuildScene())))[0].Motion
}

// write exports a performance with its scene to a file of a name, and returns the path.
func write(t testing.TB, p show.Performance, kindName, name string, rate float64, size [2]int) string {
	t.Helper()
	kind := export.Kinds[slices.IndexFunc(export.Kinds, func(k export.Kind) bool { return k.Name == kindName })]
	request := export.Request{
		Performance: p, Options: kind.Defaults(), Report: func(float64) error { return nil }, Warn: func(string) {},
	}
	request.Rate = rate
	request.Look.Size = size
	request.WithScene = true
	path := filepath.Join(t.TempDir(), name)
	if err := kind.Write(t.Context(), request, path); err != nil {
		t.Fatal(err)
	}
	return path
}

var wide = [2]int{1920, 1080}

// frameTimes returns those of a performance's frames.
func frameTimes(p show.Performance, rate float64) (times []float64) {
	_, end := p.Span()
	for frame := 0.0; frame <= math.Ceil(end*rate); frame++ {
		times = append(times, frame/rate)
	}
	return times
}

// need skips a test that lacks a tool, except in CI.
func need(t *testing.T, lack error) {
	t.Helper()
	if lack != nil && os.Getenv("DRONE_SIM_NO_SKIP") != "" {
		t.Fatal(lack)
	} else if lack != nil {
		t.Skip(lack)
	}
}

func tool(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	need(t, err)
	return path
}

func run(t *testing.T, command ...string) {
	t.Helper()
	if output, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
}

// blender returns the command that runs a script in it.
func blender(t *testing.T, script string) []string {
	return []string{tool(t, "blender"), "-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--"}
}

// question is what a script is to look at.
type question struct {
	Rate  float64   `json:"rate"`
	Size  [2]int    `json:"size"`
	Times []float64 `json:"times"`
	Names []string  `json:"names"`
}

// seen is what another program shows at one time.
type seen struct {
	Time                  float64
	Position, Forward, Up geom.XYZ
	FOV, Focal, Aspect    float64
	Places                map[string]geom.XYZ
	Corners               map[string][]geom.XYZ
}

func readSeen(t *testing.T, path string) (frames []seen) {
	t.Helper()
	if err := json.Unmarshal(must(os.ReadFile(path)), &frames); err != nil || len(frames) == 0 {
		t.Fatal("nothing was seen:", err)
	}
	return frames
}

// ask has a script look at a file.
func ask(t *testing.T, script []string, file string, q question) []seen {
	t.Helper()
	if err := os.WriteFile(file+".question", must(json.Marshal(q)), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, append(script, file, file+".question", file+".answer")...)
	return readSeen(t, file+".answer")
}

func (s seen) pose() sim.Pose {
	sight := scene.Transform{X: s.Forward.Vec(), Z: s.Up.Vec()}
	return sim.Pose{Position: s.Position.Vec(), Camera: sight.Attitude(), FOV: s.FOV}
}

func distance(a, b r3.Vec) float64 { return geom.Length(r3.Sub(a, b)) }

// worst is the largest differences between pairs of poses.
type worst struct{ metres, degrees, zoom float64 }

func (w *worst) add(got, want sim.Pose) {
	w.metres = max(w.metres, distance(got.Position, want.Position))
	w.degrees = max(w.degrees, geom.Degrees(got.Camera.AngleTo(want.Camera)))
	w.zoom = max(w.zoom, geom.Degrees(math.Abs(got.FOV-want.FOV)))
}

func (w *worst) check(t *testing.T) {
	t.Helper()
	t.Logf("off by %.4f mm, %.5f°, and %.5f° of zoom", 1000*w.metres, w.degrees, w.zoom)
	if !(w.metres < millimetre && w.degrees < hundredth && w.zoom < hundredth) {
		t.Fail()
	}
}
