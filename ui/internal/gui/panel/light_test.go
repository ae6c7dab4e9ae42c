package panel_test

import (
	"math"
	"testing"

	"drone-sim/sim/scene"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestTheLensIsTypedAndReadInDegreesAndMillimetres(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Camera")
	w.MustSee("90° / 18 mm")
	w.Enter("Focal length", "50")
	if fov := w.App.Flight.Lens().FOV; math.Abs(fov-39.598) > 0.001 || w.Find("Focal length").Value != "50" {
		t.Errorf("50 mm is %g°, and reads %s", fov, w.Find("Focal length").Value)
	}
	w.Enter("Field of view", "60")
	w.MustSee("60° / 31 mm", "Focal length=31.2")
}

func TestTheShowStatesOnlyTheSurroundingsThatWereChanged(t *testing.T) {
	w := cockpittest.With(t, "scene.name = 'concert'")
	own := w.Show().Surroundings()
	w.Open("Stage")
	w.Enter("Time of day", "9")
	w.Use("Fog")
	w.Enter("Visibility", "30")
	w.Await("the scene", func() bool { return w.App.Snapshot.Scene.Surroundings().Fog == 30 })
	now := w.App.Snapshot.Scene.Surroundings()
	if stated := w.Show().Scene.Surroundings; now.Hour != 9 || now.Haze != own.Haze || stated.Haze != nil {
		t.Errorf("the surroundings are %+v, and the show states %+v", now, stated)
	}
	if w.Use("Use the scene's own"); w.Show().Scene.Surroundings != (scene.Conditions{}) {
		t.Errorf("the show still states %+v", w.Show().Scene.Surroundings)
	}
}

func TestALightIsAddedAheadAndAimed(t *testing.T) {
	w := cockpittest.Untitled(t)
	w.Open("Stage")
	w.Use("Add ahead", "light")
	w.Enter("Intensity", "3")
	w.Enter("Shines at 1", "5")
	w.Await("the light", func() bool {
		lights := w.App.Snapshot.Scene.Scenery
		return len(lights) == 1 && lights[0].Light.Intensity == 3 && lights[0].Place.Z.X < 0
	})
	if w.Command('z'); w.Show().Scene.Objects[0].Aim[0] != 0 {
		t.Errorf("after an undo it shines at %v", *w.Show().Scene.Objects[0].Aim)
	}
}

func TestANewLightShinesAtWhatTheCameraLooksAt(t *testing.T) {
	w := cockpittest.With(t, "scene.objects = [{ shape = 'box', position = [0, 8, 3], size = [4, 2, 6] }]")
	w.Open("Stage")
	w.Use("Add ahead", "light")
	light := w.Show().Scene.Objects[1]
	if aim := *light.Aim; aim.Round(1) != [3]float64{0, 7, 4} || light.Position[2] <= aim[2] {
		t.Errorf("from %v it shines at %v", light.Position, aim)
	}
}

func TestTheStagePageSaysWhenNothingLightsTheScene(t *testing.T) {
	for settings, black := range map[string]bool{
		"scene.surroundings = { hour = 23, fill = 0 }":                         true,
		"scene.surroundings = { hour = 23, fill = 0.3 }":                       false,
		"scene.surroundings = { hour = 12, fill = 0 }":                         false,
		"scene = { name = 'concert', surroundings = { hour = 23, fill = 0 } }": false,
	} {
		w := cockpittest.With(t, settings)
		w.Open("Stage")
		if w.Area("Haze"); w.Sees("It is night") != black {
			t.Errorf("with %s it shows:\n%s", settings, w.Text())
		}
	}
}

func TestAMeshWithNoNameIsListedByItsFile(t *testing.T) {
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{
		"show.toml": "scene.objects = [{ shape = 'mesh', file = 'ramp.obj' }]",
		"ramp.obj":  "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n",
	}), "show.toml")
	w.Open("Stage")
	w.Use("ramp.obj")
	w.MustSee("Middle 1=0")
}
