package dmx

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"io/fs"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
)

func TestEveryProfileComesBackFromItsFileAndSaysWhatIsVerified(t *testing.T) {
	for _, name := range append(Profiles(), "../testdata/profile-v1.toml") {
		profile, path := must(LoadProfile(name, "")), filepath.Join(t.TempDir(), "saved.toml")
		if err := profile.Save(path); err != nil || !reflect.DeepEqual(must(LoadProfile(path, "")),
			profile) || !strings.Contains(profile.Notes, "verified") {
			t.Errorf("%s: %v, %+v", name, err, profile)
		}
	}
}

func TestFixedRangesStayWhenTheStageGrowsAndTheShortfallIsNamed(t *testing.T) {
	profile := must(LoadProfile("capture", ""))
	stadium := r3.Box{Min: r3.Vec{X: -20, Y: -20}, Max: r3.Vec{X: 60, Y: 20, Z: 30}}
	want := []string{"Channel X covers -50 to 50 m, but the flight bounds span -20 to 60 m."}
	got := profile.Shortfalls(stadium)
	if !slices.Equal(got, want) || DefaultSettings().Profile.Shortfalls(stadium) != nil {
		t.Errorf("got %q", got)
	}
}

func FuzzProfile(f *testing.F) {
	for _, name := range Profiles() {
		f.Add(string(must(builtIn.ReadFile("profiles/" + name + ".toml"))))
	}
	f.Fuzz(func(t *testing.T, content string) {
		p, err := parseProfile(files.Text{Path: "fuzz.toml", Content: content})
		if err != nil {
			return
		}
		for _, r := range p.Decode(p.Encode(posed(r3.Vec{Z: 4}, Angles{}, 90), cube), 1, cube) {
			if math.IsNaN(r.Value) || math.IsInf(r.Value, 0) {
				t.Errorf("reads %+v", r)
			}
		}
	})
}

func TestAGDTFFixtureDecodesTheWordsToThePose(t *testing.T) {
	const hostile = `<a href="x">&é</a>`
	profile := must(LoadProfile("../testdata/profile-v1.toml", ""))
	d := posed(r3.Vec{X: 1, Y: 2, Z: 3}, Angles{100, 20, 30}, 60)
	profile.Name, profile.Channels[0].Name = hostile, hostile
	file, slots := must(profile.GDTF(d, cube)), profile.Encode(d, cube)
	var fixture struct {
		Type struct {
			LongName  string `xml:",attr"`
			ShortName string `xml:",attr"`
			Channels  []struct {
				Offset   string `xml:",attr"`
				Function struct {
					Attribute                string  `xml:",attr"`
					PhysicalFrom, PhysicalTo float64 `xml:",attr"`
				} `xml:"LogicalChannel>ChannelFunction"`
			} `xml:"DMXModes>DMXMode>DMXChannels>DMXChannel"`
		} `xml:"FixtureType"`
	}
	description := must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(file), int64(len(file)))), "description.xml"))
	if err := xml.Unmarshal(description, &fixture); err != nil || fixture.Type.LongName != hostile {
		t.Fatalf("%v in %s", err, description)
	}
	if fixture.Type.ShortName == "" {
		t.Error("there is no ShortName, without which BlenderDMX creates no show")
	}
	want := map[string]float64{
		"XYZ_X": 1, "XYZ_Y": 7, "XYZ_Z": 3, "Rot_Z": 100, "Rot_X": 20,
		"Rot_Y": -30, "Zoom": 60, "Control1": 128, "Control2": 1,
	}
	for _, c := range fixture.Type.Channels {
		word, top, f := 0.0, 1.0, c.Function
		for offset := range strings.SplitSeq(c.Offset, ",") {
			word, top = 256*word+float64(slots[must(strconv.Atoi(offset))-1]), 256*top
		}
		if got := f.PhysicalFrom + (f.PhysicalTo-f.PhysicalFrom)*word/(top-1); math.Abs(got-want[f.Attribute]) > 0.03 {
			t.Errorf("%s is %g, want %g", f.Attribute, got, want[f.Attribute])
		}
		delete(want, f.Attribute)
	}
	if len(want) > 0 {
		t.Errorf("missing %v", want)
	}
}

func TestThePatchSheetListsHeadsAndKeepsNamesAsText(t *testing.T) {
	s := DefaultSettings()
	s.Heads = []Head{head(2, 101)}
	s.Heads[0].Name = `=1+1, "left"`
	rows := must(csv.NewReader(bytes.NewReader(must(s.PatchSheet(sim.Fleet{}, cube)))).ReadAll())
	want := []string{`'=1+1, "left"`, "2", "103", "104", "", "Tilt", "follow", "16", "-135", "135", "0.00412", "deg"}
	if len(rows) != 10 || !slices.Equal(rows[9], want) {
		t.Errorf("got %q", rows)
	}
}
