package e2e

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

func TestACameraFromBlenderDrivesTheStream(t *testing.T) {
	t.Parallel()
	blender, err := exec.LookPath("blender")
	need(t, "Blender", err)
	dir := t.TempDir()
	animate := exec.Command(blender, "-b", "--factory-startup", "--python-exit-code", "1",
		"-P", "../app/export/testdata/blender_make.py", "--", dir)
	if output, err := animate.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var frames []struct {
		Position, Forward geom.XYZ
		FOV               float64
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "frames.json"))), &frames); err != nil {
		t.Fatal(err)
	}

	r := listen(t)
	checkEnded(headless(t, "--dmx-to", r.address(), "--pre-roll", "0.5", "--play", filepath.Join(dir, "packed.glb")), r, 0)
	shows := func(p pose, frame int, metres, degrees float64) bool {
		f := frames[frame]
		pitch, pan := geom.Radians(p.pitch), geom.Radians(p.pan)
		sight := geom.FromEuler(0, pitch, pan-math.Pi/2).Apply(r3.Vec{X: 1}) // a pan of 0 faces the audience
		near := geom.Length(r3.Sub(r3.Vec{X: p.x, Y: p.y, Z: p.z}, f.Position.Vec())) < metres
		aimed := geom.Length(r3.Sub(sight, f.Forward.Vec())) < geom.Radians(degrees)
		return near && aimed && math.Abs(p.fov-geom.Degrees(f.FOV)) < 0.01
	}
	packets := r.levels(1)
	if first := packets[0].pose(); !shows(first, 0, 0.001, 0.01) || !shows(r.pose(), len(frames)-1, 0.001, 0.01) {
		t.Errorf("it goes from %+v to %+v", first, r.pose())
	}
	const aFrame, aFramesTurn = 0.2, 3 // m and degrees that the camera moves at most; the cut is far more
	frame := 0
	for i, p := range packets {
		for !shows(p.pose(), frame, aFrame, aFramesTurn) {
			if frame++; frame == len(frames) {
				t.Fatalf("packet %d is off Blender's path: %+v", i, p.pose())
			}
		}
	}
}
