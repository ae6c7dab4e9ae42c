package assets

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

const sample = "../../../../testdata/show-v1.toml"

func TestAShowOfFormat1OpensWhole(t *testing.T) {
	s, _, err := new(Library).Show(sample)
	if err != nil {
		t.Fatal(err)
	}
	o := s.Output
	if s.Stage.Home.Position != (geom.XYZ{2, -4, 5}) || s.Flight.Rates.Super != 0.65 ||
		s.Flight.Cinema.Climb != 1 || s.Fleet.Badge(0).Name != "Camera 1" ||
		!o.SACN.PerAddress || o.Heads[0].Zoom.Spot != 2 || o.Heads[1].Pan[1] != 270 ||
		o.Profile.Name != "depence" || o.Custom.Slots() != 2 || s.Positions[0].FOV != 60 ||
		s.Inputs.Address != 501 || s.Playback.Offset != -0.5 || s.Safety.Spacing != 1.5 || s.Sequence("path").Shots[0].Keys[0].Time != 3 {
		t.Errorf("got %+v", s)
	}
}

func TestTheSceneAndSensorsOfAShowOfFormat1OpenWhole(t *testing.T) {
	s, _, err := new(Library).Show(sample)
	if err != nil {
		t.Fatal(err)
	}
	want := []sensor.Spec{sensor.New(sensor.Camera), sensor.New(sensor.Lidar)}
	c, l := &want[0], &want[1]
	c.Name = "witness"
	c.Drone = 0
	c.Mount = "rigid"
	c.Offset = geom.XYZ{0, -9, 2}
	c.Rotation = geom.XYZ{0, 0, 90}
	c.Tilt, c.Rate, c.Resolution, c.FOV = 10, 25, [2]int{320, 180}, 60
	l.Name = "scanner"
	l.Part = 2
	l.Mount = "level"
	l.Range = 30
	l.Noise = 0.5
	l.Layer = "classes"
	l.Channels = 8
	l.Points = 256
	l.Vertical = [2]float64{-15, 15}
	l.Horizontal = [2]float64{-90, 90}
	if !slices.Equal(s.Sensors, want) || s.Origin != (sensor.Geo{Latitude: 51.503, Longitude: 0.003, Altitude: 8}) {
		t.Errorf("got %+v at %+v", s.Sensors, s.Origin)
	}
	riser, layers := must(s.BuildScene()).Bodies[0], must(s.OpenLayers())
	if riser.Place.Origin.Z != 0.3 || layers[0].Others || layers[0].Member(riser.Name,
		riser.Tags).Colour[1] != 0x88 || layers[1].Member(riser.Name, nil).Value != 0.25 {
		t.Errorf("got %+v and %+v", s.Scene, s.Layers)
	}
}

func TestAVehicleOfFormat1OpensWholeAndFliesAsItDid(t *testing.T) {
	s := show.Default()
	must(new(Library).Vehicle("../../../../testdata/vehicle-v1.toml"))(&s)
	s.Flight.Mode, s.Flight.Setpoint = "lift", []float64{0.5}
	world := must(s.NewWorld())
	for range 240 {
		world.Step()
	}
	kind, at := s.VehicleType(), world.Drone(0).Motion().Position
	if kind.Notes != "One of everything." || !kind.HasFuel || s.Stage.Size != (geom.XYZ{60, 50, 40}) ||
		geom.Length(r3.Sub(at, r3.Vec{X: 0.257, Y: 3.034, Z: 2.059})) > 0.01 {
		t.Errorf("%+v is at %v after a second", kind, at)
	}
}

func TestAMistakeNamesTheFileTheLineAndWhatIsAccepted(t *testing.T) {
	for content, want := range map[string]string{
		"[stage]\nsise = [1, 2, 3]":                       `show.toml:3: stage.sise: unknown key; the nearest valid key is "size"`,
		"[flight]\n\nmode = 'sport'":                      "show.toml:4: flight.mode",
		"[output]\naddress = 500":                         "show.toml:3: output.address: 500 is too high",
		"[output]\nprofile = 'none'":                      "show.toml:3: output.profile",
		"[flight]\nmode = cinema":                         "show.toml:3: unexpected character U+0063 'c' at start of value",
		"[[channels]]\nsource = 'x'":                      "show.toml: is a profile",
		"[inputs]\naddress = 510":                         "show.toml:3: inputs.address",
		"[camera]\nfov = nan":                             "show.toml:3: camera.fov",
		"[[output.heads]]\n[[output.heads]]\naddress = 2": "show.toml:4: output.heads.2.address: Head 2 (universe 2, slots 2-5) overlaps Head 1",
	} {
		if _, err := parse("show.toml", []byte("version = 1\n"+content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnEmptyFileIsNotTakenForTheDefaultShow(t *testing.T) {
	if _, err := parse("show.toml", []byte("\n")); err == nil {
		t.Error("it opened")
	}
}

func TestSavingLosesNothingThatAPersonWrote(t *testing.T) {
	const byHand = "version = 1 # opening night\n"
	path := filepath.Join(t.TempDir(), "show.toml")
	if err := os.WriteFile(path, []byte(byHand), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := new(show.File).Save(show.Default(), path, false); !errors.Is(err, show.ErrChanged) {
		t.Errorf("saving over a file that was never opened gives %v", err)
	}
	s, file, _ := new(Library).Show(path)
	file, backup, err := file.Save(s, path, false)
	if kept, _ := os.ReadFile(backup); err != nil || string(kept) != byHand {
		t.Errorf("the backup holds %q, error %v", kept, err)
	}
	if _, backup, err := file.Save(s, path, false); backup != "" || err != nil {
		t.Errorf("saving over our own bytes gives %q and %v", backup, err)
	}
}

func FuzzAShowThatOpensIsTheSameAfterSaving(f *testing.F) {
	content, err := os.ReadFile(sample)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(content)
	f.Add([]byte("version = 1\n[output.custom_profile]\nchannels = [{source = 'x'}]"))
	f.Fuzz(func(t *testing.T, content []byte) {
		s, err := parse("show.toml", content)
		if err != nil {
			return
		}
		saved, err := s.Encode("show.toml", show.Title)
		again, errAgain := parse("show.toml", saved)
		if err != nil || errAgain != nil || !show.Equal(s, again) {
			t.Errorf("%v, %v: %+v became %+v", err, errAgain, s, again)
		}
	})
}

func TestTakesAndMusicMoveWithTheirShow(t *testing.T) {
	s := show.Default()
	s.Playback.Takes, s.Playback.Music = []string{must(filepath.Abs("/tour/takes/a.take"))}, must(filepath.Abs("/tour/song.wav"))
	moved, err := parse("/copy/show.toml", must(s.Encode("/tour/show.toml", show.Title)))
	if p := moved.Playback; err != nil || p.Takes[0] != must(filepath.Abs("/copy/takes/a.take")) ||
		p.Music != must(filepath.Abs("/copy/song.wav")) {
		t.Errorf("got %+v, error %v", p, err)
	}
}

// parse is [Library.Show] for a file that need not exist.
func parse(path string, content []byte) (show.Show, error) {
	s, file, err := show.Parse(path, content)
	if err == nil {
		err = file.Complete(&s, new(Library).attach)
	}
	return s, err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
