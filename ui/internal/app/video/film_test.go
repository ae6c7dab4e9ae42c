package video

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/sim/take"
)

func TestNoFrameFallsBetweenTwoShots(t *testing.T) {
	v := small(t, cutShow)
	v.Rate = 997
	f := must(newFilm(v))
	for index := range f.frames {
		seconds := f.rate.time(index)
		f.place(seconds)
		want := r3.Vec{Z: 5}
		if seconds >= 0.25 {
			want = r3.Vec{X: 3, Y: 3, Z: 5}
		}
		if at := f.now.Drones[0].Camera.Position; geom.Length(r3.Sub(at, want)) > 1e-9 || f.now.SceneTime() != seconds {
			t.Fatalf("at %v s the camera is at %v, and the scene at %v s", seconds, at, f.now.SceneTime())
		}
	}
}

func TestAFollowSpotLightsItsTargetWhereThatIsAtTheFrame(t *testing.T) {
	const move = `
[[targets]]
name = "walker"
keys = [{ time = 0, position = [-3, 0, 0] }, { time = 1, position = [3, 0, 0] }]
[[sequences]]
name = "q"
[[sequences.shots]]
keys = [{ time = 0, position = [0, 0, 8], tilt = -90, fov = 90 }, { time = 1, position = [0, 0, 8], tilt = -90, fov = 90 }]
`
	draw := func(settings string) []*image.RGBA {
		v := small(t, settings)
		v.Rate = 2
		v.Size = [2]int{160, 90}
		f := must(newFilm(v))
		f.world.SetScene(f.world.Scene().In(scene.Surroundings{Floor: scene.UsualSurroundings().Floor})) // midnight
		frames := make([]*image.RGBA, f.frames)
		for i := range frames {
			frames[i] = image.NewRGBA(image.Rect(0, 0, 160, 90))
			f.draw(i, frames[i])
		}
		return frames
	}
	dark := draw(move)
	lit := draw(move + "[[output.heads]]\nname = \"spot\"\ntarget = \"walker\"\nposition = [0, -4, 10]\n")
	for i, want := range []int{50, 80, 110} { // 10 pixels to a metre
		pool := changed(dark[i], lit[i])
		if !image.Pt(want, 45).In(pool) || pool.Dx() > 20 {
			t.Errorf("in frame %d the pool of light is %v, want it round column %d", i, pool, want)
		}
	}
}

func TestTheAudienceSeesEveryDroneOfATakeEvenOffTheStage(t *testing.T) {
	places := []r3.Vec{{X: -6, Z: 3}, {X: 5, Y: 4, Z: 8}, {X: 14, Y: -3, Z: 26}}
	table := "t,drone,x,y,z\n"
	for seconds := range 2 {
		for i, p := range places {
			table += fmt.Sprintf("%d,%d,%v,%v,%v\n", seconds, i+1, p.X, p.Y, p.Z)
		}
	}
	path := filepath.Join(t.TempDir(), "fleet.csv")
	if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, size := range [][2]int{{1280, 720}, {720, 1280}} {
		v := small(t, cutShow)
		v.Sequence = nil
		v.Take, _, _ = take.Open(path)
		v.Rate = 0.5
		v.View = Audience
		v.Shading = sensor.Flat
		v.Size = size
		picture := drawAll(t, v)[0]
		seat := must(newFilm(v)).seat
		for i, place := range places {
			own := seat.Attitude.Undo(r3.Sub(place, seat.Position))
			x := size[0]/2 - int(math.Round(seat.Focal*own.Y/own.X))
			y := size[1]/2 - int(math.Round(seat.Focal*own.Z/own.X))
			if !image.Rect(x-8, y-8, x+8, y+8).In(picture.Rect) || !hasDrone(picture, x, y) {
				t.Errorf("at %v, drone %d does not show at %d, %d", size, i+1, x, y)
			}
		}
	}
}

// hasDrone reports whether something stands out from the background near a pixel.
func hasDrone(picture *image.RGBA, x, y int) bool {
	for row := y - 5; row <= y+5; row++ {
		here := picture.RGBAAt(x, row)
		beside := picture.RGBAAt(x-20, row)
		if math.Abs(float64(here.B)-float64(beside.B))+math.Abs(float64(here.R)-float64(beside.R)) > 40 {
			return true
		}
	}
	return false
}

func TestTheAudienceSeesTheStageThroughAHallsFrontWall(t *testing.T) {
	const riser = `{ shape = "box", position = [0, 0, 2], size = [8, 4, 4], colour = "#e02020" }`
	const wall = `{ shape = "box", position = [0, -12, 15], size = [80, 0.4, 30], scenery = true }`
	seen := func(objects string) *image.RGBA {
		v := small(t, "scene.objects = ["+objects+"]"+cutShow)
		v.View = Audience
		v.Shading = sensor.Flat
		return drawAll(t, v)[0]
	}
	indoors := seen(riser + "," + wall)
	if !changed(indoors, seen(riser)).Empty() || changed(indoors, seen(wall)).Empty() {
		t.Error("the wall hides the riser")
	}
}

func TestTimecodeCountsAsEachRateDoes(t *testing.T) {
	for _, c := range []struct {
		rate, start float64
		frame       int
		want        string
	}{
		{25, 3600, 26, "01:00:01:01"},
		{23.976, 3600, 24 * 60, "01:01:00:00"},
		{29.97, 3600, 0, "01:00:00;00"},
		{29.97, 0, 1799, "00:00:59;29"},
		{29.97, 0, 1800, "00:01:00;02"},
		{29.97, 0, 17982, "00:10:00;00"},
		{59.94, 0, 3600, "00:01:00;04"},
		{59.94, 0, 35964, "00:10:00;00"},
		{30, -1, 29, "23:59:59:29"},
		{30, -1, 30, "00:00:00:00"},
		{12.5, 0, 750, "00:01:00:00"},
		{0.25, 0, 2, "00:00:08:00"},
	} {
		if got := exactRate(c.rate).timecode(c.start, c.frame); got != c.want {
			t.Errorf("%+v reads %s", c, got)
		}
	}
}

func TestWhatIsBurntInKeepsToItsCornerAndFollowsTheFrame(t *testing.T) {
	v := small(t, cutShow)
	v.Size = [2]int{320, 180}
	v.Shading = sensor.Flat
	v.Sequence.Shots[1].Name = strings.Repeat("舞台の床 ", 12)
	clean := drawAll(t, v)
	v.BurnTimecode = true
	timed := drawAll(t, v)
	v.BurnShotName = true
	named := drawAll(t, v)

	code := changed(clean[0], timed[0])
	if code.Empty() || !code.In(image.Rect(200, 140, 315, 175)) || changed(timed[0], timed[1]).Empty() {
		t.Errorf("the timecode is in %v, and changes in %v", code, changed(timed[0], timed[1]))
	}
	short := changed(timed[7], named[7])
	long := changed(timed[8], named[8])
	if short.Empty() || short.Max.X > 60 || long.Max.X < 200 || long.Max.X >= code.Min.X {
		t.Errorf("the names are in %v and %v, and the timecode in %v", short, long, code)
	}
}

func TestFramesAreNumberedFromZeroAndReplaceNothing(t *testing.T) {
	v := small(t, cutShow)
	v.Size = [2]int{33, 17}
	folder := filepath.Join(t.TempDir(), "100%d")
	if err := v.WriteFrames(t.Context(), folder); err != nil {
		t.Fatal(err)
	}
	if err := v.WriteFrames(t.Context(), folder); err == nil || len(must(os.ReadDir(folder))) != 16 {
		t.Errorf("a second time it says %v, and leaves %d files", err, len(must(os.ReadDir(folder))))
	}
	for i, want := range drawAll(t, v) {
		file := must(os.Open(filepath.Join(folder, fmt.Sprintf("%06d.png", i))))
		got := must(png.Decode(file)).(*image.RGBA)
		file.Close()
		if got.Rect != want.Rect || !changed(got, want).Empty() {
			t.Errorf("file %d is not its frame", i)
		}
	}
}

func TestFramesThatAreGivenUpAreTakenAway(t *testing.T) {
	v := small(t, cutShow)
	givenUp := errors.New("given up")
	v.Report = func(share float64) error {
		if share > 0.5 {
			return givenUp
		}
		return nil
	}
	parent := t.TempDir()
	for _, folder := range []string{filepath.Join(parent, "new"), parent} {
		if err := v.WriteFrames(t.Context(), folder); !errors.Is(err, givenUp) || len(must(os.ReadDir(parent))) > 0 {
			t.Errorf("it ends with %v, and leaves %v", err, must(os.ReadDir(parent)))
		}
	}
}

func TestALongVideoUsesTheSameFewPictures(t *testing.T) {
	v := small(t, cutShow)
	v.Rate = 200
	buffers := map[*byte]bool{}
	err := must(newFilm(v)).each(t.Context(), v.Report, func(picture *image.RGBA) error {
		buffers[&picture.Pix[0]] = true
		return nil
	})
	if err != nil || len(buffers) > framesInFlight {
		t.Errorf("it used %d pictures, and ended with %v", len(buffers), err)
	}
}

// Run it with -benchtime 1201x for every frame of the example once.
func BenchmarkDrawingTheExampleAt960x540(b *testing.B) {
	_, example, _ := strings.Cut(string(must(os.ReadFile("../../../../docs/examples/concert.toml"))), "version = 2\n")
	v := small(b, example)
	v.Size = [2]int{960, 540}
	f := must(newFilm(v))
	frame := image.NewRGBA(image.Rect(0, 0, v.Size[0], v.Size[1]))
	f.draw(0, frame) // which paints the textures
	for i := 0; b.Loop(); i++ {
		f.draw(i*37%f.frames, frame) // in steps, so that a short run sees every shot
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
}

func TestAFrameOfAnyShapeIsTheMiddleOfTheCamerasPicture(t *testing.T) {
	const settings = `scene.objects = [{ shape = "box", position = [0.4, 6, 1.3], size = [1, 1, 1], colour = "#e02020" }]
		[[sequences]]
		name = "q"
		shots = [{ keys = [{ time = 0, position = [0, 0, 1], heading = 90, fov = 70 }] }]`
	draw := func(size [2]int) *image.RGBA {
		v := small(t, settings)
		v.Shading = sensor.Flat
		v.Size = size
		return drawAll(t, v)[0]
	}
	red := func(picture *image.RGBA) (area image.Rectangle) {
		for y := range picture.Rect.Dy() {
			for x := range picture.Rect.Dx() {
				if c := picture.RGBAAt(x, y); c.R/3 > c.G {
					area = area.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		return area.Sub(picture.Rect.Max.Div(2))
	}
	whole := red(draw([2]int{256, 144}))
	for _, size := range [][2]int{{256, 108}, {144, 144}, {82, 144}} {
		if got := red(draw(size)); got != whole || got.Empty() {
			t.Errorf("at %v the box covers %v from the middle, and in the whole picture %v", size, got, whole)
		}
	}
}
