package panel_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func archiveOf(name, content string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	entry, _ := archive.Create(name)
	_, _ = entry.Write([]byte(content))
	_ = archive.Close()
	return file.String()
}

// pairOfHeads is a rig with two fixtures whose GDTF file is missing. The second has its pan inverted.
var pairOfHeads = archiveOf("GeneralSceneDescription.xml", `<GeneralSceneDescription><Scene><Layers><Layer><ChildList>
	<Fixture name="Left"><GDTFSpec>Mover</GDTFSpec><GDTFMode>1</GDTFMode><Addresses><Address>3.1</Address></Addresses></Fixture>
	<Fixture name="Right"><GDTFSpec>Mover</GDTFSpec><GDTFMode>1</GDTFMode><Addresses><Address>3.21</Address></Addresses>
	<DMXInvertPan>true</DMXInvertPan></Fixture></ChildList></Layer></Layers></Scene></GeneralSceneDescription>`)

func openRig(t *testing.T, rig string) *cockpittest.Window {
	const mode = `<DMXMode Name=%q><DMXChannels>
		<DMXChannel Offset=%q><LogicalChannel Attribute="Pan"><ChannelFunction PhysicalFrom="-200" PhysicalTo="200"/></LogicalChannel></DMXChannel>
		<DMXChannel Offset="9"><LogicalChannel Attribute="Tilt"><ChannelFunction PhysicalFrom="-90" PhysicalTo="90"/></LogicalChannel></DMXChannel>
		<DMXChannel Offset="10"><LogicalChannel Attribute="Dimmer"/></DMXChannel></DMXChannels></DMXMode>`
	modes := fmt.Sprintf(mode, "Basic", "1") + fmt.Sprintf(mode, "Wide", "5,6")
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{
		"show.toml":  "version = 1\n[scene]\nname = 'rig.mvr'\n",
		"rig.mvr":    rig,
		"maker.gdtf": archiveOf("description.xml", "<GDTF><FixtureType><DMXModes>"+modes+"</DMXModes></FixtureType></GDTF>"),
	}), "show.toml")
	w.Open("Heads")
	return w
}

func mustReopenTheSame(t *testing.T, w *cockpittest.Window) {
	t.Helper()
	w.App.Save("saved.toml")
	again := cockpittest.Start(t, w.App.Dir, "saved.toml").Show()
	if !show.Equal(again.Scene.Types, w.Show().Scene.Types) || !show.Equal(again.Output.Heads, w.Show().Output.Heads) {
		t.Errorf("saved %+v, opened %+v", w.Show().Scene.Types, again.Scene.Types)
	}
}

func TestAPlaceholderFollowsOnlyOnceItsChannelsAreTyped(t *testing.T) {
	w := openRig(t, apptest.Sample(t, "placeholder.mvr"))
	w.Use("Spot")
	w.MustSee("3.21", "still to choose", "cannot follow")
	if len(w.Show().Output.Heads) != 0 {
		t.Fatal("it follows on guessed channels")
	}
	w.Use("Type channels")
	w.Enter("Pan channels 1", "7")
	w.Enter("Tilt channels 1", "9")
	w.Use("Spot")
	h := w.Show().Output.Heads[0]
	if h.Position != (geom.XYZ{2, -3, 7}) || h.Address != 21 || h.PanChannels != [2]int{7} || h.TiltChannels != [2]int{9} {
		t.Errorf("%+v", h)
	}
	mustReopenTheSame(t, w)
}

func TestOneGDTFFileServesEveryFixtureOfItsType(t *testing.T) {
	w := openRig(t, pairOfHeads)
	useMode := func(mode string) {
		w.Use("Use a GDTF file")
		w.Choose("maker.gdtf")
		w.Settle()
		w.Use(mode)
	}
	useMode("Basic")
	w.Use("Left", "Right")
	w.App.Must(w.App.Document.Edit("By hand", func(s *show.Show) {
		s.Output.Heads[0].Name = "Renamed"
		s.Output.Heads[0].Tilt[0] = -80
	}))
	state := func() string {
		heads := w.Show().Output.Heads
		return fmt.Sprint(heads[0].PanChannels, heads[1].PanChannels, heads[1].Pan, heads[0].Tilt)
	}
	useMode("Wide")
	if got := state(); got != "[5 6] [5 6] [200 -200] [-80 90]" || w.LastStep() != "Use maker.gdtf" {
		t.Errorf("%s, after %q", got, w.LastStep())
	}
	mustReopenTheSame(t, w)
	w.Command('z')
	if got := state(); got != "[1 0] [1 0] [200 -200] [-80 90]" || w.Show().FixtureType(0).Pan.Channels != [2]int{1} {
		t.Errorf("undo gives %s", got)
	}
}

func TestAGuessedTravelIsMarkedUntilItIsConfirmed(t *testing.T) {
	w := openRig(t, apptest.Sample(t, "guessed-head.mvr"))
	w.Use("Spot")
	w.MustSee("guess · ×1", "check · universe 2")
	w.Use("Type channels", "These ranges are right")
	if w.Sees("guess · ") || w.Sees("check · ") {
		t.Errorf("a mark is left:\n%s", w.Text())
	}
}

// The drone of a test is in universe 9.
func TestANewHeadKeepsOutOfTheRigsUniversesAndAClashIsNamed(t *testing.T) {
	w := openRig(t, archiveOf("GeneralSceneDescription.xml", `<GeneralSceneDescription><Scene><Layers><Layer><ChildList>
		<Fixture name="Left"><Addresses><Address>10.101</Address></Addresses></Fixture>
		<Fixture name="Right"><Addresses><Address>11.3</Address></Addresses></Fixture>
		</ChildList></Layer></Layers></Scene></GeneralSceneDescription>`))
	w.Use("Add a head", "Add a head")
	for i, h := range w.Show().Output.Heads {
		if h.Universe != 12 || h.Address != 1+32*i || w.Sees("overlap") {
			t.Errorf("%s is at %d.%d, and the page shows:\n%s", h.Name, h.Universe, h.Address, w.Text())
		}
	}
	w.Enter("Universe", "11")
	w.Enter("Address", "1")
	w.MustSee("overlap", "check · universe 11")
	if doubts := w.Show().Doubts(w.Show().Scene.Base.Heads[1].Head); strings.Contains(fmt.Sprint(doubts), "overlap") {
		t.Errorf("a fixture clashes with itself: %q", doubts)
	}
}

func TestANewHeadHasAClearLineToTheMiddleOfTheStage(t *testing.T) {
	for name, settings := range map[string]string{
		"a wall":    "scene.objects = [{ shape = 'box', position = [0, -6, 10], size = [60, 0.2, 20], scenery = true }]",
		"a roof":    "scene.objects = [{ shape = 'box', position = [0, 0, 5], size = [60, 60, 0.2] }]",
		"concert":   "scene.name = 'concert'",
		"warehouse": "scene.name = 'warehouse'",
	} {
		w := cockpittest.With(t, settings)
		w.Open("Heads")
		w.Use("Add a head", "Add a head")
		built := w.App.Snapshot.Scene
		middle := r3.Vec{Z: built.Ground(r3.Vec{Z: 3}, 0) + 2}
		for _, h := range w.Show().Output.Heads {
			line := r3.Sub(middle, h.Position.Vec())
			_, free := built.Seen(0, 0, nil).Cast(h.Position.Vec(), r3.Unit(line), r3.Norm(line))
			if free < r3.Norm(line) || r3.Norm(line) < 4 {
				t.Errorf("%s: from %v, the beam goes %.1f m of %.1f", name, h.Position, free, r3.Norm(line))
			}
		}
	}
}
