package mvr

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/sim/rig"
)

func sceneOf(children string) string {
	return `<GeneralSceneDescription><Scene><Layers><Layer><ChildList>` + children +
		`</ChildList></Layer></Layers></Scene></GeneralSceneDescription>`
}

func gdtfOf(geometries, channels string) string {
	return zipped("description.xml", `<GDTF><FixtureType><Geometries>`+geometries+`</Geometries><DMXModes>
		<DMXMode Name="M" Geometry="Base"><DMXChannels>`+channels+`</DMXChannels></DMXMode></DMXModes></FixtureType></GDTF>`)
}

func channelOf(attribute, attributes, functions string) string {
	return fmt.Sprintf(`<DMXChannel %s><LogicalChannel Attribute=%q>%s</LogicalChannel></DMXChannel>`, attributes, attribute, functions)
}

const (
	plainBody = `<Geometry Name="Base"><Axis Name="Yoke"><Axis Name="Head"/></Axis></Geometry>`
	travel    = `<ChannelFunction PhysicalFrom="-200" PhysicalTo="100"/>`
)

var (
	plainPan  = channelOf("Pan", `Offset="1,2" Geometry="Yoke"`, travel)
	plainTilt = channelOf("Tilt", `Offset="3,4" Geometry="Head"`, travel)
)

// oneHead reads a rig of one fixture at the origin, and returns its head and all that is in doubt about it.
func oneHead(t *testing.T, fixture, geometries, channels string) (Head, string) {
	t.Helper()
	description := sceneOf(`<Fixture><GDTFSpec>f</GDTFSpec><GDTFMode>M</GDTFMode>` + fixture + `</Fixture>`)
	r, err := parse([]byte(zipped("GeneralSceneDescription.xml", description, "f.gdtf", gdtfOf(geometries, channels))), fileLimit)
	if err != nil || len(r.Heads) != 1 {
		t.Fatalf("%d heads, error %v", len(r.Heads), err)
	}
	doubts := strings.Join(append(r.Types[0].Doubts(), r.Heads[0].Notes...), " ")
	if doubts != "" && len(r.Doubts) == 0 {
		t.Errorf("there is no notice of: %s", doubts)
	}
	return r.Heads[0], doubts
}

func TestTheSampleRigsGiveTheirHeadWithItsDoubts(t *testing.T) {
	for _, c := range []struct {
		file, patch, notice string
		ready, guessed      bool
	}{
		{"break.mvr", "2.1", "left out", true, false},
		{"guessed-head.mvr", "2.1", "guess", true, true},
		{"placeholder.mvr", "3.21", "Choose channels", false, true},
	} {
		r, err := Load("../../../../testdata/" + c.file)
		if err != nil || len(r.Heads) != 1 {
			t.Fatalf("%s: %d heads, error %v", c.file, len(r.Heads), err)
		}
		h := r.Heads[0]
		placed := fmt.Sprint(h.Universe, ".", h.Address) == c.patch && h.Position == geom.XYZ{2, -3, 7}
		if !placed || h.Ready() != c.ready || r.Types[0].Tilt.Guessed != c.guessed || !strings.Contains(r.Doubts[0], c.notice) {
			t.Errorf("%s: %+v", c.file, r)
		}
	}
}

func TestAnInvertedAxisHasItsEndsSwapped(t *testing.T) {
	plain := [2]float64{-200, 100}
	swapped := [2]float64{100, -200}
	for fixture, want := range map[string][2][2]float64{
		`<DMXInvertPan>true</DMXInvertPan><DMXInvertTilt>false</DMXInvertTilt>`: {swapped, plain},
		`<DMXInvertTilt>1</DMXInvertTilt>`:                                      {plain, swapped},
	} {
		if h, _ := oneHead(t, fixture, plainBody, plainPan+plainTilt); h.Pan != want[0] || h.Tilt != want[1] {
			t.Errorf("%s gives %v and %v", fixture, h.Pan, h.Tilt)
		}
	}
}

func TestRotatedGeometriesTurnTheBeamAndThePivot(t *testing.T) {
	const (
		plain    = `{1,0,0,0}{0,1,0,0}{0,0,1,0}{0,0,0,1}`
		lower    = `{1,0,0,0}{0,1,0,0}{0,0,1,-0.4}{0,0,0,1}`
		overturn = `{1,0,0,0}{0,-1,0,0}{0,0,-1,0}{0,0,0,1}`
		aboutZ   = `{0,-1,0,0}{1,0,0,0}{0,0,1,0}{0,0,0,1}` // by 90°, as are the next
		aboutX   = `{1,0,0,0}{0,0,-1,0}{0,1,0,0}{0,0,0,1}`
		aboutY   = `{0,0,1,0}{0,1,0,0}{-1,0,0,0}{0,0,0,1}`
	)
	read := func(base, yoke, head, beam string) (Head, string) {
		return oneHead(t, "", fmt.Sprintf(`<Geometry Name="Base" Position=%q><Axis Name="Yoke" Position=%q>
			<Axis Name="Head" Position=%q><Beam Position=%q/></Axis></Axis></Geometry>`, base, yoke, head, beam), plainPan+plainTilt)
	}
	for _, c := range []struct {
		base, yoke, head, beam string
		pivot                  geom.XYZ
		shine                  r3.Vec // where the file says pan 0° and tilt 90°
	}{
		{plain, plain, lower, plain, geom.XYZ{0, 0, -0.4}, r3.Vec{Y: 1}},
		{overturn, plain, lower, plain, geom.XYZ{0, 0, 0.4}, r3.Vec{Y: -1}},
		{plain, aboutZ, lower, plain, geom.XYZ{0, 0, -0.4}, r3.Vec{X: -1}},
		{plain, plain, aboutZ, plain, geom.XYZ{}, r3.Vec{X: -1}},
		{plain, plain, aboutX, plain, geom.XYZ{}, r3.Vec{Z: 1}},
		{plain, aboutZ, plain, overturn, geom.XYZ{}, r3.Vec{X: 1}},
	} {
		h, doubts := read(c.base, c.yoke, c.head, c.beam)
		shine := h.Direction(rig.Aim{Tilt: h.Tilt[1] - 10})
		if h.Position != c.pivot || geom.Length(r3.Sub(shine, c.shine)) > 1e-6 || doubts != "" {
			t.Errorf("%+v: at %v, along %v. %s", c, h.Position, shine, doubts)
		}
	}
	if _, doubts := read(plain, plain, aboutY, plain); !strings.Contains(doubts, "aim is a guess") {
		t.Errorf("a head that tilts about its pan axis has the doubts %q", doubts)
	}
}

func TestPanAndTiltCountFromTheAddressesOfTheirBreaks(t *testing.T) {
	const addresses = `<Addresses><Address break="2">2.11</Address><Address break="0">40</Address>
		<Address break="1">2.21</Address></Addresses>`
	for _, c := range []struct {
		pan, tilt int
		want      string
	}{
		{1, 1, "1 40 [1 2] [3 4]"}, {2, 2, "2 21 [1 2] [3 4]"}, {2, 3, "2 11 [11 12] [3 4]"},
		{1, 2, "1 40 [0 0] [0 0]"}, {4, 4, "0 0 [1 2] [3 4]"},
	} {
		h, doubts := oneHead(t, addresses, plainBody, channelOf("Pan", fmt.Sprintf(`Offset="1,2" DMXBreak="%d"`, c.pan), travel)+
			channelOf("Tilt", fmt.Sprintf(`Offset="3,4" DMXBreak="%d"`, c.tilt), travel))
		got := fmt.Sprint(h.Universe, h.Address, h.PanChannels, h.TiltChannels)
		if whole := h.Ready() && h.Address != 0; got != c.want || whole != (doubts == "") {
			t.Errorf("breaks %d and %d give %s, want %s. %s", c.pan, c.tilt, got, c.want, doubts)
		}
	}
}

func TestAReferenceMovesTheChannelsOfItsGeometry(t *testing.T) {
	const body = `<Geometry Name="Base"><Axis Name="Yoke"><Axis Name="Head">
		<GeometryReference Geometry="Pixel"><Break DMXOffset="5"/></GeometryReference>
		<GeometryReference Geometry="Pixel"><Break DMXOffset="9"/></GeometryReference>
		</Axis></Axis></Geometry><Beam Name="Pixel"/>`
	h, _ := oneHead(t, "", body, plainPan+plainTilt+channelOf("Dimmer", `Offset="2" DMXBreak="Overwrite" Geometry="Pixel"`, ""))
	if !slices.Equal(h.Levels, []dmx.Level{{Channel: 6, Value: 255}, {Channel: 10, Value: 255}}) {
		t.Error(h.Levels)
	}
}

func TestALevelIsTheHighlightEvenAtZeroOrElseTheInitialFunctionsDefault(t *testing.T) {
	const functions = `<ChannelFunction Name="Closed" Default="9/1"/><ChannelFunction Name="Open" Default="32/1"/>`
	for attributes, want := range map[string]int{
		`Highlight="0/1"`: 0, `Highlight="65535/2"`: 255, `Highlight="None"`: 9, `InitialFunction="Head_Shutter1.Shutter1.Open"`: 32,
	} {
		h, _ := oneHead(t, "", plainBody, plainPan+plainTilt+channelOf("Shutter1", `Offset="5" `+attributes, functions))
		if !slices.Equal(h.Levels, []dmx.Level{{Channel: 5, Value: want}}) {
			t.Errorf("%s gives %v, want %d", attributes, h.Levels, want)
		}
	}
}

func TestATravelIsThatOfTheFunctionsThatAim(t *testing.T) {
	function := func(name, attribute, value string, from, to int) string {
		return fmt.Sprintf(`<ChannelFunction Name=%q Attribute=%q DMXFrom=%q PhysicalFrom="%d" PhysicalTo="%d"/>`,
			name, attribute, value, from, to)
	}
	for functions, want := range map[string]string{
		function("A", "Pan", "0/2", -90, 90) + function("B", "Pan", "0/2", -180, 180):             "[-180 180] [0 0]",
		function("A", "Pan", "0/2", -90, 0) + function("B", "Pan", "32768/2", 0, 90):              "[-90 90] [0 0]",
		function("A", "Pan", "0/2", -90, 90) + function("B", "PanRotate", "32768/2", -3600, 3600): "[-90 90] [0 32767]",
	} {
		pan := channelOf("Pan", `Offset="1,2" InitialFunction="Yoke_Pan.Pan.B"`, functions)
		if h, _ := oneHead(t, "", plainBody, pan+plainTilt); fmt.Sprint(h.Pan, h.PanValues) != want {
			t.Errorf("%s gives %v %v, want %s", functions, h.Pan, h.PanValues, want)
		}
	}
}

func TestOnlyAFixtureThatMayMoveIsOffered(t *testing.T) {
	description := sceneOf(`<Fixture><GDTFSpec>f</GDTFSpec></Fixture>`)
	dimmer := channelOf("Dimmer", `Offset="1"`, "")
	for i, c := range []struct {
		gdtf  string
		heads int
	}{
		{gdtfOf("", dimmer), 0},
		{gdtfOf("", dimmer+channelOf("ColorAdd_R", `Offset="2"`, "")), 0},
		{gdtfOf("", channelOf("Dummy", `Offset="16"`, "")), 1},
		{"not an archive", 1},
	} {
		r, err := parse([]byte(zipped("GeneralSceneDescription.xml", description, "f.gdtf", c.gdtf)), fileLimit)
		if err != nil || len(r.Heads) != c.heads || len(r.Doubts) == 0 || slices.ContainsFunc(r.Heads, Head.Ready) {
			t.Errorf("case %d: %+v, error %v", i, r, err)
		}
	}
}
