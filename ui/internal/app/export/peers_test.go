package export_test

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// shutter is the times round a frame's own that motion blur looks at, in frames: 180° and 330°, centred.
var shutter = []float64{-0.46, -0.25, 0.25, 0.46}

var openingNames = []string{"Eye", `드론 "two" \ 🚁`, "歌手", "鼓手", "Подиум", "truck"}

// checkOpening has a script look at each frame of a file, and between them. It returns what the frames show.
func checkOpening(t *testing.T, script []string, file string, p show.Performance, q question, zooms bool) []seen {
	frames := frameTimes(p, q.Rate)
	q.Names = openingNames
	q.Times = slices.Clone(frames)
	for _, seconds := range frames[1 : len(frames)-1] {
		for _, offset := range shutter {
			q.Times = append(q.Times, seconds+offset/q.Rate)
		}
	}
	answers := ask(t, script, file, q)
	own := cameraOf(p)
	var off worst
	for i, seconds := range frames {
		want := own.At(seconds)
		if !zooms {
			want.FOV = own.At(0).FOV
		}
		off.add(answers[i].pose(), want)
	}
	off.check(t)
	checkObjects(t, p, frames, answers)

	const mostMetres, mostDegrees = 0.2, 20 // that the camera moves in half a frame; a cut is far more
	for i, blurred := range answers[len(frames):] {
		frame := 1 + i/len(shutter)
		var smear worst
		smear.add(blurred.pose(), answers[frame].pose())
		if smear.metres > mostMetres || smear.degrees > mostDegrees {
			t.Errorf("frame %d smears by %+v at %+.2f frames", frame, smear, shutter[i%len(shutter)])
		}
	}
	return answers[:len(frames)]
}

func checkObjects(t *testing.T, p show.Performance, times []float64, answers []seen) {
	world := must(p.Show.NewWorld())
	var parked sim.Snapshot
	world.Snapshot(&parked)
	places := must(sequence.Tracks(p.Show.Targets, world.Scene()))
	own := cameraOf(p)
	for i, seconds := range times {
		wanted := map[string]geom.XYZ{
			openingNames[0]: geom.XYZOf(own.At(seconds).Position), openingNames[1]: geom.XYZOf(parked.Drones[1].Position),
			"歌手": geom.XYZOf(places["歌手"](seconds)), "鼓手": {-1, 3, 1},
		}
		for name, want := range wanted {
			if got := answers[i].Places[name]; distance(got.Vec(), want.Vec()) > millimetre {
				t.Fatalf("at %.3f s %s is at %v, want %v", seconds, name, got, want)
			}
		}
		for _, body := range world.Scene().Bodies {
			corners, _ := body.Buffers(seconds)
			for _, want := range corners {
				near := func(got geom.XYZ) bool { return distance(got.Vec(), want) < millimetre }
				if !slices.ContainsFunc(answers[i].Corners[body.Name], near) {
					t.Fatalf("at %.3f s %s lacks the corner %v: %v", seconds, body.Name, want, answers[i].Corners[body.Name])
				}
			}
		}
	}
}

func TestBlenderShowsOurCameraAtEveryFrameAndNoCutSmears(t *testing.T) {
	for rate, size := range map[float64][2]int{30: wide, 23.976: {1080, 1920}} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			script := blender(t, "testdata/blender_read.py")
			p := opening(t)
			const zooms = false // Blender 3.4 reads only the first frame's lens
			file := write(t, p, "gltf", "q.glb", rate, size)
			checkOpening(t, script, file, p, question{Rate: exactRates[rate], Size: size}, zooms)
		})
	}
}

func TestOpenUSDShowsOurCameraAndItsLensAtEveryFrameAndNoCutSmears(t *testing.T) {
	checker := tool(t, "usdchecker")
	python := tool(t, filepath.Join(filepath.Dir(checker), "python3")) // the one that has pxr
	for rate, size := range map[float64][2]int{30: wide, 29.97: {2048, 858}} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			p := opening(t)
			file := write(t, p, "usd", "q.usda", rate, size)
			run(t, checker, "--strict", file)
			script := []string{python, "testdata/usd_read.py"}
			for i, frame := range checkOpening(t, script, file, p, question{Rate: exactRates[rate]}, true) {
				focal := 18 / math.Tan(frame.FOV/2)
				if math.Abs(frame.Focal-focal) > 0.001 || math.Abs(frame.Aspect-float64(size[0])/float64(size[1])) > 1e-5 {
					t.Fatalf("frame %d has %v mm and an aspect of %v; want %v mm for %v", i, frame.Focal, frame.Aspect, focal, size)
				}
			}
		})
	}
}

func TestTheGLTFValidatorFindsNoFault(t *testing.T) {
	node := tool(t, "node")
	need(t, exec.Command(node, "-e", `require("gltf-validator")`).Run())
	p := opening(t)
	oneKey := p
	oneKey.Sequence = new(p.Sequence.Clone())
	oneKey.Sequence.Shots = []sequence.Shot{{Keys: p.Sequence.Shots[0].Keys[:1]}}
	concert := opening(t)
	must(new(assets.Library).Scene("concert"))(concert.Show)
	run(t, node, "testdata/validate.js",
		write(t, p, "gltf", "q.glb", 29.97, wide), write(t, p, "gltf", "q.gltf", 24, wide),
		write(t, oneKey, "gltf", "still.glb", 30, wide), write(t, concert, "gltf", "concert.glb", 30, wide))
}

func TestACameraThatBlenderExportsPlaysAsBlenderShowsIt(t *testing.T) {
	folder := t.TempDir()
	run(t, append(blender(t, "testdata/blender_make.py"), folder)...)
	frames := readSeen(t, filepath.Join(folder, "frames.json"))
	for _, name := range []string{"packed.glb", "in two.gltf", "curves.glb"} {
		t.Run(name, func(t *testing.T) {
			reel := must(new(assets.Library).Take(filepath.Join(folder, name)))
			if reel.Drones() != 2 || reel.Name(0) != "Кран カメラ" || !strings.Contains(reel.Notice, "a cut, at 2.44 s.") {
				t.Errorf("it has %d drones, first %q, and says: %s", reel.Drones(), reel.Name(0), reel.Notice)
			}
			var off worst
			played := reel.Cursors()[0]
			for _, frame := range frames {
				off.add(played.At(frame.Time), frame.pose())
			}
			if name == "curves.glb" && off.degrees < 1 {
				off.degrees = 0 // Blender gives the handles of a quaternion's curve unit length as it exports them
			}
			off.check(t)
			if before, after := played.At(2.42), played.At(2.44); before.Jumps == after.Jumps {
				t.Error("the cut has become a flight")
			}
		})
	}
}
