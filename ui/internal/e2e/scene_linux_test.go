package e2e

import (
	"archive/zip"
	"math"
	"slices"
	"strings"
	"testing"

	"drone-sim/ui/internal/gui/widget"
)

func zipOf(entries map[string]string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range entries {
		must(must(archive.Create(name)).Write([]byte(content)))
	}
	must(0, archive.Close())
	return file.String()
}

func TestOneClickMakesAHeadOfARigFollowTheDrone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "rig.mvr", zipOf(map[string]string{
		"GeneralSceneDescription.xml": `<GeneralSceneDescription><Scene><Layers><Layer><ChildList><Fixture name="Spot">
			<Matrix>{1,0,0}{0,1,0}{0,0,1}{0,-4000,8000}</Matrix><GDTFSpec>spot</GDTFSpec><Addresses><Address>3.21</Address></Addresses>
			</Fixture></ChildList></Layer></Layers></Scene></GeneralSceneDescription>`,
		"spot.gdtf": zipOf(map[string]string{"description.xml": `<GDTF><FixtureType><DMXModes><DMXMode><DMXChannels>
			<DMXChannel Offset="1,2"><LogicalChannel Attribute="Pan"/></DMXChannel>
			<DMXChannel Offset="3,4"><LogicalChannel Attribute="Tilt"><ChannelFunction PhysicalFrom="-90" PhysicalTo="90"/></LogicalChannel></DMXChannel>
			<DMXChannel Offset="5,6"><LogicalChannel Attribute="Dimmer"/></DMXChannel>
			</DMXChannels></DMXMode></DMXModes></FixtureType></GDTF>`}),
	}))
	w := openIn(t, dir, "--scene", "rig.mvr", "--start", "0,0,4")
	w.openPage("Set up", "Heads")
	before := w.find("Spot")
	w.click("Spot")
	if !slices.ContainsFunc(readReport(w.dir).Spots, func(s widget.Spot) bool { return s.Name == "Spot" && s.Area == before }) {
		t.Error("the head's button has moved from under the pointer")
	}
	w.until("a lit beam, 45° from straight down", func() bool {
		p := w.last(3)
		return math.Abs(float64(p.word(23))/65535-0.75) < 0.001 && p.word(25)>>8 == 255
	})
}
