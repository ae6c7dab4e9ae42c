package camera

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/take"
)

// keys is a channel of a test's file.
type keys struct {
	target, interpolation string
	times, values         []float32
}

func on(node int, path string) string { return fmt.Sprintf(`{"node":%d,"path":%q}`, node, path) }

const (
	zoomTarget = `{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"/cameras/0/perspective/yfov"}}}`
	lone       = `{"name":"Cam","camera":0}`
	root45     = math.Sqrt2 / 2
)

// file returns glTF with some nodes, of which the first is the scene's, and an animation for each channel.
func file(nodes string, channels ...keys) string {
	var buffer []byte
	var accessors, animations []string
	add := func(numbers []float32, width int) int {
		const form = `{"bufferView":0,"byteOffset":%d,"componentType":5126,"count":%d,"type":%q}`
		accessors = append(accessors, fmt.Sprintf(form, len(buffer), len(numbers)/width, accessorTypes[width]))
		buffer, _ = binary.Append(buffer, binary.LittleEndian, numbers)
		return len(accessors) - 1
	}
	for _, c := range channels {
		width := 3
		if c.target == zoomTarget {
			width = 1
		} else if strings.Contains(c.target, "rotation") {
			width = 4
		}
		const form = `{"channels":[{"sampler":0,"target":%s}],"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}`
		animations = append(animations, fmt.Sprintf(form, c.target, add(c.times, 1), add(c.values, width), c.interpolation))
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[%s],
"cameras":[{"perspective":{"yfov":1,"aspectRatio":1}},{"orthographic":{}}],"animations":[%s],"accessors":[%s],
"bufferViews":[{"buffer":0}],"buffers":[{"uri":"data:;base64,%s"}]}`,
		nodes, strings.Join(animations, ","), strings.Join(accessors, ","), base64.StdEncoding.EncodeToString(buffer))
}

// along returns a channel that moves the first node along X.
func along(interpolation string, times []float32, xs ...float32) keys {
	k := keys{target: on(0, "translation"), interpolation: interpolation, times: times}
	for _, x := range xs {
		k.values = append(k.values, x, 0, 0)
	}
	return k
}

func read(content string) (Move, error) {
	return (&reader{path: "a.gltf", stepsLeft: 100_000}).read([]byte(content))
}

func mustRead(t *testing.T, content string) Move {
	t.Helper()
	move, err := read(content)
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func poseAt(m Move, seconds float64) sim.Pose { return m.Take.Cursors()[0].At(seconds) }

var twoSeconds = []float32{0, 2}

func TestEachKindOfKeyAndParentGivesThePoseThatGLTFDefines(t *testing.T) {
	const parent = `{"children":[1],"translation":[1,2,3],"scale":[2,3,4]},{"camera":0,"translation":[1,1,1],"scale":[5,6,7]}`
	const matrix = `{"children":[1],"matrix":[0,0,-1,0, 0,1,0,0, 1,0,0,0, 0,5,0,1]},{"camera":0,"translation":[1,0,0]}`
	const arm = `{"children":[1]},{"camera":0,"translation":[0,0,2]}`
	quarterTurn := []float32{0, 0, 0, 1, 0, root45, 0, root45}
	sin, cos := math.Sincos(geom.Radians(22.5))
	for name, c := range map[string]struct {
		content      string
		position     r3.Vec // at 0.5 s
		heading, fov float64
	}{
		"still":   {file(lone), r3.Vec{}, 90, 1},
		"scaled":  {file(parent), r3.Vec{X: 3, Y: -7, Z: 5}, 90, 1},
		"matrix":  {file(matrix), r3.Vec{Y: 1, Z: 5}, 180, 1},
		"linear":  {file(lone, along("", twoSeconds, 0, 8)), r3.Vec{X: 2}, 90, 1},
		"step":    {file(lone, along(stepKeys, twoSeconds, 1, 8)), r3.Vec{X: 1}, 90, 1},
		"cubic":   {file(lone, along(cubicKeys, twoSeconds, 9, 0, 0, 12, 8, 9)), r3.Vec{X: 0.125}, 90, 1}, // t³
		"slopes":  {file(lone, along(cubicKeys, twoSeconds, 9, 0, 2, -2, 0, 9)), r3.Vec{X: 0.75}, 90, 1},  // 2t - t²
		"zoom":    {file(lone, keys{zoomTarget, "", twoSeconds, []float32{1, 0.2}}), r3.Vec{}, 90, 0.8},
		"swing":   {file(arm, keys{on(0, "rotation"), "", twoSeconds, quarterTurn}), r3.Vec{X: 2 * sin, Y: -2 * cos}, 112.5, 1},
		"growing": {file(arm, keys{on(0, "scale"), "", twoSeconds, []float32{1, 1, 1, 1, 1, 5}}), r3.Vec{Y: -4}, 90, 1},
		"the short way": {
			file(lone, keys{on(0, "rotation"), "", twoSeconds, []float32{0, 0, 0, 1, 0, -root45, 0, -root45}}), r3.Vec{}, 112.5, 1,
		},
		"a cubic turn": { // half way, at rest at both ends
			file(lone, keys{on(0, "rotation"), cubicKeys, []float32{0, 1}, []float32{7: 1, 17: root45, 19: root45, 23: 0}}),
			r3.Vec{}, 135, 1,
		},
		"a byte-order mark": {"\uFEFF" + file(lone), r3.Vec{}, 90, 1},
	} {
		got := poseAt(mustRead(t, c.content), 0.5)
		turn := geom.Degrees(got.Camera.AngleTo(geom.FromDegrees(geom.XYZ{0, 0, c.heading})))
		if geom.Length(r3.Sub(got.Position, c.position)) > 1e-4 || turn > 0.002 || math.Abs(got.FOV-c.fov) > 1e-4 {
			t.Errorf("%s: it is at %v, turned %v, with a field of view of %v", name, got.Position, got.Camera.Degrees(), got.FOV)
		}
	}
}

func TestAStepOrALeapIsACutAndAQuickMoveIsNot(t *testing.T) {
	frames := []float32{0, 0.04, 0.08, 0.12, 0.16}
	for name, c := range map[string]struct {
		keys keys
		cuts int
	}{
		"a step":            {along(stepKeys, twoSeconds, 0, 0.01), 1},
		"a step in place":   {along(stepKeys, twoSeconds, 3, 3), 0},
		"one time twice":    {along("", []float32{0, 1, 1, 2}, 0, 1, 5, 6), 1},
		"a leap":            {along("", frames, 0, 0.1, 5, 5.1, 5.2), 1},
		"a leap of zoom":    {keys{zoomTarget, "", frames, []float32{1, 1, 0.5, 0.5, 0.5}}, 1},
		"a sudden start":    {along("", frames, 0, 0, 2, 4, 6), 0},
		"a shake":           {along("", frames, 0, 0, 0.05, 0.05, 0.05), 0},
		"a move of its own": {along("", []float32{0, 1, 2, 3}, 0, 0, 9, 9), 0},
	} {
		move := mustRead(t, file(lone, c.keys))
		if got := poseAt(move, 9).Jumps; got != c.cuts {
			t.Errorf("%s has %d cuts, want %d", name, got, c.cuts)
		}
	}
	leap := mustRead(t, file(lone, along("", frames, 0, 0.1, 5, 5.1, 5.2)))
	for seconds := 0.0; seconds < 0.2; seconds += 0.0005 {
		if pose := poseAt(leap, seconds); 0.21 < pose.Position.X && pose.Position.X < 4.99 || pose.Velocity.X > 3 {
			t.Fatalf("at %.4f s it is between the shots: %+v", seconds, pose)
		}
	}
	if x := poseAt(leap, 0.07).Position.X; math.Abs(x-0.175) > 1e-4 {
		t.Errorf("the old shot does not keep its speed up to the cut: it is at %v", x)
	}
}

func TestWhatIsLeftOutOrChosenIsSaid(t *testing.T) {
	const three = `{"children":[1,2,3]},{"name":"Still","camera":0},{"name":"Plan","camera":1},{"name":"Crane","camera":0}`
	crane := along("", []float32{-1, 1}, 0, 2)
	crane.target = on(3, "translation")
	move := mustRead(t, file(three, crane, crane))
	for _, want := range []string{`"Plan" is orthographic`, `"Crane", "Still"`, `and not "animation 2"`, "1 s before time 0"} {
		if !strings.Contains(move.Notice, want) {
			t.Errorf("it does not say %s: %s", want, move.Notice)
		}
	}
	if start, end := move.Take.Span(); start != 0 || end != 1 || poseAt(move, 0).Position.X != 1 {
		t.Errorf("it plays from %v to %v, first at %v", start, end, poseAt(move, 0).Position)
	}
	long := mustRead(t, file(`{"camera":0,"name":"`+strings.Repeat("я", 40)+`"}`))
	if !strings.Contains(long.Notice, "No camera moves") || !strings.Contains(long.Notice, "Names are cut") {
		t.Errorf("a still camera with a long name: %s", long.Notice)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	good := file(lone, along("", twoSeconds, 0, 1))
	with := func(old, other string) string { return strings.Replace(good, old, other, 1) }
	var deep, many string
	for i := range maxDepth {
		deep += fmt.Sprintf(`{"children":[%d]},`, i+1)
	}
	for i := range maxCameras {
		many += fmt.Sprint(",", i+1)
	}
	for want, content := range map[string]string{
		"has no camera":        file("{}"),
		"only orthographic":    file(`{"camera":1}`),
		"camera 7":             file(`{"camera":7}`),
		"node 9":               file(`{"children":[9]}`),
		"inside itself":        file(`{"children":[0]}`),
		"levels of nesting":    file(deep + lone),
		"1000 cameras":         file(`{"camera":0,"children":[` + many[1:] + "]}" + strings.Repeat(","+lone, maxCameras)),
		"4000000 values":       strings.Repeat(",", maxJSONValues+1),
		"1000000 keys":         with(`"count":2`, `"count":2000000`),
		"keys and poses":       file(lone, along("", []float32{0, 9999}, 0, 1)),
		"48 hours":             file(lone, along("", []float32{0, 1e9}, 0, 1)),
		"runs backwards":       file(lone, along("", []float32{2, 1}, 0, 1)),
		"2 times and 3 values": file(lone, along("", twoSeconds, 0, 1, 2)),
		"not a number":         file(lone, along("", twoSeconds, 0, float32(math.NaN()))),
		"1,000 km":             file(lone, along("", twoSeconds, 0, 1e7)),
		`"SMOOTH"`:             file(lone, along("SMOOTH", twoSeconds, 0, 1)),
		"looks nowhere":        file(`{"camera":0,"scale":[0,0,0]}`),
		"which is no lens":     with(`"yfov":1`, `"yfov":60`),
		"has a matrix":         with(`"camera":0`, `"camera":0,"matrix":[1]`),
		"sparse":               with(`"count":2`, `"sparse":{},"count":2`),
		"the file is cut off":  with(`"count":2`, `"count":50`),
		"only version 2":       with(`"2.0"`, `"1.0"`),
		"same folder":          with("data:;base64,", "../"),
		"yfov cannot be":       with(`"yfov":1`, `"yfov":"wide"`),
		"3: is not glTF":       good[:len(good)-5],
	} {
		_, err := read(content)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "a.gltf") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestABufferIsFoundBesideItsFileAndABinaryFileByItsStart(t *testing.T) {
	folder := t.TempDir()
	start, encoded, _ := strings.Cut(file(lone, along("", twoSeconds, 0, 8)), "data:;base64,")
	buffer, _ := base64.StdEncoding.DecodeString(strings.TrimSuffix(encoded, `"}]}`))
	contents := map[string]string{"a.GLTF": start + `my%20keys.bin"}]}`, "my keys.bin": string(buffer), "b": ownGLB(t)}
	for name, content := range contents {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	move, err := Open(filepath.Join(folder, "a.GLTF"))
	if err != nil || poseAt(move, 1).Position.X != 4 || len(move.Sources) != 1 {
		t.Fatal(move, err)
	}
	if !IsGLTF(filepath.Join(folder, "a.GLTF")) || !IsGLTF(filepath.Join(folder, "b")) || IsGLTF(move.Sources[0]) {
		t.Error("a file is taken for what it is not")
	}
}

// zigzag goes along X, zooms, and jumps back each second.
type zigzag struct{}

func (zigzag) At(seconds float64) sim.Pose {
	whole, part := math.Modf(seconds)
	return sim.Pose{Position: r3.Vec{X: part}, Camera: geom.Identity(), FOV: 1 + part, Jumps: int(whole)}
}

func ownGLB(t testing.TB) string {
	var content bytes.Buffer
	if err := (&Film{Rate: 4, Last: 6, Aspect: 2, Camera: zigzag{}}).WriteGLB(&content); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func FuzzAnyFileGivesATakeOrAnError(f *testing.F) {
	f.Add(ownGLB(f))
	f.Add(file(`{"children":[1],"scale":[1,2,3]},`+lone, along(cubicKeys, twoSeconds, 9, 0, 0, 12, 8, 9),
		keys{on(1, "rotation"), stepKeys, twoSeconds, []float32{0, 0, 0, 1, 0, 1, 0, 0}},
		keys{zoomTarget, linearKeys, twoSeconds, []float32{1, 2}}))
	f.Fuzz(func(t *testing.T, content string) {
		move, err := read(content)
		if err != nil {
			return
		}
		start, end := move.Take.Span()
		pose := poseAt(move, (start+end)/2)
		sum := geom.Length(pose.Position) + geom.Length(pose.Velocity) + pose.Camera.Real + pose.Attitude.Real + pose.FOV
		if math.IsNaN(sum) || math.IsInf(sum, 0) || start < 0 || end < start || end > take.Longest {
			t.Errorf("it plays from %v to %v, through %+v", start, end, pose)
		}
	})
}
