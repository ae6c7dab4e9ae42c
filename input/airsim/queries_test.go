package airsim

import (
	"bytes"
	"fmt"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

func geoAt(x, y, z float64) geoPoint {
	return geoPointOf(sensor.DefaultOrigin().At(r3.Vec{X: x, Y: y, Z: z}))
}

// allowFolder lets the server write in a new folder, and returns that.
func (c *client) allowFolder() string {
	root := must(os.OpenRoot(c.t.TempDir()))
	c.server.Folder = root
	c.t.Cleanup(func() {
		must(0, c.server.stopRecording(c.t.Context()))
		must(0, root.Close())
	})
	return root.Name()
}

func TestAWallAndTheGroundBlockALineOfSightAndOnesOwnVehicleDoesNot(t *testing.T) {
	c := serve(t, "{}", northWall()).connect()
	own := decoded[multirotorState](c.call("getMultirotorState", "")).GPS
	for to, want := range map[geoPoint]bool{
		geoAt(0, 4, 2): true, geoAt(0, 5, 2): true, geoAt(3, 0, 0): true, geoAt(0, -1e5, 1): true, own: true,
		geoAt(0, 6, 2): false, geoAt(3, 0, -1): false,
	} {
		fromVehicle := decoded[bool](c.call("simTestLineOfSightToPoint", to, ""))
		toVehicle := decoded[bool](c.call("simTestLineOfSightBetweenPoints", to, own))
		if fromVehicle != want || toVehicle != want {
			t.Errorf("%v: %v and %v, not %v", c.server.point(to), fromVehicle, toVehicle, want)
		}
	}
	height := c.server.point(own).Z + 0.02
	if decoded[bool](c.call("simTestLineOfSightBetweenPoints", geoAt(-2, 0, height), geoAt(2, 0, height))) {
		t.Error("a vehicle hides nothing")
	}
	c.expectRefusal("", "simTestLineOfSightToPoint", geoPoint{3e38, 0, 0}, "")
}

func TestTheExtentsHoldTheStageAndWhatStandsOutsideIt(t *testing.T) {
	wall := northWall()
	wall.Position[1] = 300
	c := serve(t, "{}", wall).connect()
	corners := decoded[[]geoPoint](c.call("simGetWorldExtents"))
	low, high := c.server.point(corners[0]), c.server.point(corners[1])
	if math.Abs(high.Y-300.05) > 1e-3 || low.Y > -5 || low.Z > 0 || high.Z < 10 {
		t.Errorf("from %v to %v", low, high)
	}
}

func TestAVoxelIsFullIfItTouchesAnythingSolid(t *testing.T) {
	drum := northWall()
	drum.Shape, drum.Position, drum.Size = "cylinder", geom.XYZ{2, -1, 0}, geom.XYZ{3.1, 3.1, 1.6}
	c := serve(t, "{}", drum, northWall()).connect()
	path := filepath.Join(c.allowFolder(), "map.binvox")
	c.call("simCreateVoxelGrid", vector{Z: -1}, 12, 10, 4, 0.5, path)
	header, runs, _ := bytes.Cut(must(os.ReadFile(path)), []byte("data\n"))
	if want := "#binvox 1\ndim 24 8 20\ntranslate -6 -5 -2\nscale 12\n"; string(header) != want {
		t.Fatalf("the header is %q", header)
	}
	var cells []byte
	for run := range slices.Chunk(runs, 2) {
		cells = append(cells, bytes.Repeat(run[:1], int(run[1]))...)
	}
	if len(cells) != 24*8*20 {
		t.Fatalf("there are %d cells", len(cells))
	}
	bounds := scene.New(must(scene.Build([]scene.Object{drum}, 1))).Bounds()
	for i, got := range cells {
		north, up, east := float64(i%24-12)/2, float64(i/24%8-4)/2+1, float64(i/24/8-10)/2
		gap := math.Hypot(max(0, math.Abs(east-2)-0.25), max(0, math.Abs(north+1)-0.25)) - 1.55
		want := up <= 0.25 || north == 5 || gap < 0 && up-0.25 < bounds.Max.Z
		if (got == 1) != want && math.Abs(gap) > 0.03 { // the cylinder has flat sides
			t.Fatalf("the cell %v north, %v east and %v up is %d", north, east, up, got)
		}
	}
	c.expectRefusal("", "simCreateVoxelGrid", vector{}, 1000, 1000, 1000, 0.1, "large.binvox")
	c.expectRefusal("", "simCreateVoxelGrid", vector{}, 1, 1, 1, 0, "fine.binvox")
}

func TestNothingIsWrittenOutsideTheAllowedFolder(t *testing.T) {
	outside := t.TempDir()
	for _, place := range []string{"", outside, filepath.Join("..", filepath.Base(outside)), "link"} {
		c := serve(t, fmt.Sprintf(`{"Recording": {"Folder": %q}}`, place)).connect()
		if place != "" {
			link := filepath.Join(c.allowFolder(), "link")
			_ = os.Symlink(outside, link) // Windows allows that to few users, and Wine only pretends
			if _, err := os.Lstat(link); err != nil && place == "link" {
				continue
			}
		}
		for _, call := range []pending{
			c.begin("startRecording"),
			c.begin("simCreateVoxelGrid", vector{}, 1, 1, 1, 1, filepath.Join(place, "map.binvox")),
		} {
			if _, err := call.wait(); err == nil || !strings.Contains(err.Error(), "--api-folder") {
				t.Errorf("%q gave %v", place, err)
			}
		}
	}
	if found := must(os.ReadDir(outside)); len(found) > 0 {
		t.Errorf("it wrote %v", found)
	}
}

// recorded returns the rows of the one recording in a folder, and where its images are.
func recorded(folder string) (rows [][]string, images string) {
	table := filepath.Join(folder, must(fs.Glob(os.DirFS(folder), "*/airsim_rec.txt"))[0])
	for line := range strings.Lines(string(must(os.ReadFile(table)))) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows, filepath.Join(filepath.Dir(table), "images")
}

func TestASteppedRecordingHasEverySampleAndItsImages(t *testing.T) {
	c := serve(t, `{"Vehicles": {"../a;b": {}},
		"CameraDefaults": {"CaptureSettings": [
			{"ImageType": 1, "Width": 8, "Height": 4}, {"ImageType": 5, "Width": 8, "Height": 4}]},
		"Recording": {"RecordInterval": 0.1, "Cameras": [
			{"ImageType": 5}, {"CameraName": "1", "ImageType": 1, "PixelsAsFloat": true},
			{"ImageType": 5, "Compress": false}]}}`,
	).connect().takeOff()
	folder := c.allowFolder()
	c.call("startRecording")
	c.call("startRecording")
	c.begin("moveByVelocity", 2, 0, 0, 9, 0, yawMode{}, "")
	c.step(2)
	wasOn := decoded[bool](c.call("isRecording"))
	c.call("stopRecording")
	rows, images := recorded(folder)
	if !wasOn || decoded[bool](c.call("isRecording")) || len(rows) != 22 || rows[0][9] != "ImageFile" {
		t.Fatalf("recording: %v, with the rows %v", wasOn, rows)
	}
	last := rows[21]
	lasted := must(strconv.Atoi(last[1])) - must(strconv.Atoi(rows[1][1]))
	north := must(strconv.ParseFloat(last[2], 64))
	if lasted != 2000 || math.Abs(north-c.kinematics("").Position.X) > 1e-5 {
		t.Errorf("after %d ms the row is %v", lasted, last)
	}
	var pictures [][]byte
	for name := range strings.SplitSeq(last[9], ";") {
		pictures = append(pictures, must(os.ReadFile(filepath.Join(images, name))))
	}
	if must(png.Decode(bytes.NewReader(pictures[0]))).Bounds().Dx() != 8 ||
		len(pictures[1]) != len("Pf\n8 4\n-1\n")+4*32 || len(pictures[2]) != len("P6\n8 4\n255\n")+3*32 {
		t.Errorf("the images are %q", pictures)
	}
}

func TestARecordingOnMoveSkipsACarThatStandsAndOutlastsAReset(t *testing.T) {
	c := serve(t, `{"SimMode": "Car", "Recording": {"RecordOnMove": true, "Cameras": []}}`).connect()
	folder := c.allowFolder()
	c.call("enableApiControl", true, "")
	c.step(6)
	c.call("startRecording")
	c.step(1)
	c.call("reset")
	c.call("setCarControls", carControls{Throttle: 0.5}, "")
	c.step(1)
	c.call("stopRecording")
	rows, _ := recorded(folder)
	if last := rows[len(rows)-1]; len(rows) < 20 || len(rows) > 24 || rows[0][9] != "Throttle" || last[9] != "0.5" {
		t.Errorf("the rows are %v", rows)
	}
}

func TestARecordingThatCannotBeMadeIsRefusedAndLeavesNothing(t *testing.T) {
	for _, camera := range []string{`"CameraName": "side"`, `"VehicleName": "nobody"`, `"ImageType": 99`} {
		c := serve(t, `{"Recording": {"Cameras": [{`+camera+`}]}}`).connect()
		folder := c.allowFolder()
		c.expectRefusal("", "startRecording")
		if found := must(os.ReadDir(folder)); len(found) > 0 {
			t.Errorf("%s leaves %v", camera, found)
		}
	}
}

func TestARecordingLeavesAClientsFlowAlone(t *testing.T) {
	c := serve(t, `{"Recording": {"Cameras": [{"ImageType": 8}]}}`).connect()
	c.allowFolder()
	c.call("startRecording")
	if c.picture(opticalFlow, true, "").Message == "" {
		t.Error("the client's first image counts from one of the recording")
	}
}
