package take

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
)

func ignore(float64) error { return nil }

func reopened(t *testing.T, content []byte) (*Take, error) {
	path := filepath.Join(t.TempDir(), "file")
	check(os.WriteFile(path, content, 0o600))
	take, _, err := Open(path)
	return take, err
}

func TestAnExportedTablePlaysAsTheTakeDid(t *testing.T) {
	take, table := opened("../../testdata/take-v1.take"), new(bytes.Buffer)
	take.tracks[1].name = `=Über, "two"`
	check(take.WriteCSV(table, 60, ignore))
	again := must(reopened(t, table.Bytes()))
	for drone := range 2 {
		got, want := again.path(drone).at(1.5), take.path(drone).at(1.5)
		if again.Name(drone) != take.Name(drone) || distance(got, want) > 1e-5 ||
			got.Camera.AngleTo(want.Camera) > 2e-5 || got.Colour != want.Colour {
			t.Errorf("%q: got %+v, want %+v", again.Name(drone), got, want)
		}
	}
}

func TestASkybrushZipHasOnlyASCIITablesInTheDronesOrder(t *testing.T) {
	take, file := made(1, across, func(float64) r3.Vec { return r3.Vec{Y: 2} }), new(bytes.Buffer)
	take.tracks[0].name, take.tracks[1].name = "../Zoë", "Alpha"
	check(take.WriteSkybrush(file, 4, ignore))
	archive := must(zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len())))
	first := string(must(fs.ReadFile(archive, "0001 _Zo_.csv")))
	if len(archive.File) != 2 || !strings.HasPrefix(first, "Time_msec,x [m],y [m],z [m],Red,Green,Blue\n0,-5,0,5,0,0,0\n250,-4.75,0,5,") {
		t.Errorf("%d entries; the first is\n%s", len(archive.File), first)
	}
	if again := must(reopened(t, file.Bytes())); again.path(1).at(1).Position.Y != 2 ||
		math.Abs(again.path(0).at(0.6).Position.X+4.4) > 1e-9 {
		t.Errorf("got %+v", again.path(0))
	}
}

func zipped(entries ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(entries); i += 2 {
		must(must(archive.Create(entries[i])).Write([]byte(entries[i+1])))
	}
	check(archive.Close())
	return file.Bytes()
}

func TestTablesFromElsewherePlay(t *testing.T) {
	for name, content := range map[string][]byte{
		"plain":       []byte("t,x,y,z\n0,0,0,0\n2,3,1,4\n"),
		"spreadsheet": []byte("\ufeffMy move\r\n\r\nZ (cm);Time [ms];X;Y;Yaw (°);Note\r\n0;0;0;0;80;a\r\n400;2000;3,0;1;100;b\r\n;;;;;\r\n"),
		"Skybrush":    zipped("Drone 10.csv", "0,9,9,9\n", "Drone 2.csv", "0,0,0,0\n2000,3,1,4\n", "__MACOSX/._Drone 1.csv", "\x00"),
		"its header":  zipped("show/a.csv", "Time_msec,x,y,z,red,green,blue\n0,0,0,0,255,255,255\n2000,3,1,4,255,255,255\n"),
	} {
		take, err := reopened(t, content)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p := take.Cursors()[0].At(1)
		if distance(p, sim.Pose{Position: r3.Vec{X: 1.5, Y: 0.5, Z: 2}}) > 1e-9 ||
			math.Abs(geom.Degrees(p.Camera.Heading())-90) > 0.01 || p.Colour != (sim.Colour{255, 255, 255}) {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}

func TestAMistakeInATableNamesItsLine(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "a.csv", UncompressedSize64: 1 << 40}))
	check(archive.Close())
	for content, want := range map[string]string{
		"t,x,y,z\n1,0,0,0\n0.5,0,0,0":               "file:3: time runs backwards, from 1 s to 0.5 s",
		"t,x,y,z\n0,0,NaN,0":                        "file:2: y:",
		"t,x,y\n0,0,0":                              "file:1: the header lacks z",
		"t,x,y,z,yaw\n0,0,0,0,90":                   `file:2: yaw: 90 is too large for radians; name the column "yaw [deg]"`,
		"t [frames],x,y,z\n0,0,0,0":                 `file:1: t: the unit "frames" is not known`,
		"t,x,y,z\n0,1e300,0,0":                      "file:2: x:",
		bomb.String():                               "unpacks to more than the limit of 512 MB",
		string(zipped("a.csv", "0,0,0,0\n5,0,0\n")): "file/a.csv:2: z has no value",
		magic + "2\n":                               "from a newer drone-sim",
	} {
		if _, err := reopened(t, []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("t,drone,x,y,z,yaw [deg],fov,red\n0,1,0,0,0,90,1,255\n1,1,1,1,1,0,1,0\n1,b,1,1,1,0,1,0\n")
	f.Add("# note\n1.7e9 0 0 1 0 0 0 1\n1.7e9 2 0 1 0 0 1 0\n")
	f.Add("id;t;px;py;pz;yaw [deg]\n#1;0;1.500;0;0,5;0\n#1;1;0;0;0;720\n")
	f.Fuzz(func(t *testing.T, content string) {
		if tracks, err := new(tableReader).read(files.Text{Content: content}); err == nil {
			checkFinite(t, &Take{tracks: tracks})
		}
	})
}
