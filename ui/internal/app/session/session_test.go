package session_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/document"
	"drone-sim/ui/internal/app/show"
)

type files = map[string]string

func near(a, b r3.Vec, within float64) bool { return geom.Length(r3.Sub(a, b)) <= within }

func TestRememberedFilesOfFormat1OpenWhole(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"settings.toml":    "version = 1\nlock = true",
		"controllers.toml": apptest.Sample(t, "controllers-v1.toml"),
		"resume.toml":      apptest.Sample(t, "resume-v1.toml"),
	}), "")
	camera := a.Flight.Drone().Camera
	if !near(camera.Position, r3.Vec{X: 1, Y: 2, Z: 3}, 1e-6) || math.Abs(geom.Degrees(camera.FOV)-60) > 1e-6 {
		t.Errorf("camera %+v, notices %v", camera, a.Notices.Shown())
	}
	if lens := a.Flight.Lens(); lens.FOV != 60 || lens.Tilt != -5 {
		t.Errorf("the lens is %+v", lens)
	}
	if yaw := a.Flight.Pilot.Settings.Controllers[0].Yaw; yaw != (input.Axis{Raw: 4, Low: -0.9, Centre: 0.01, High: 0.95, Invert: true}) {
		t.Errorf("yaw %+v", yaw)
	}
}

func TestADroppedFileIsAShowOrAProfileOrChangesNothing(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"bad.toml":     "version = 1\nglide = 2\nlokc = true",
		"show.toml":    apptest.Sample(t, "show-v1.toml"),
		"profile.toml": apptest.Sample(t, "profile-v1.toml"),
	}), "")
	before := a.Document.Show()
	a.Drop(a.Path("bad.toml"))
	a.Settle()
	if !a.Said("bad.toml:3") || a.Document.Show() != before {
		t.Errorf("show %+v, notices %v", a.Document.Show(), a.Notices.Shown())
	}
	for _, name := range []string{"show.toml", "profile.toml"} {
		a.Drop(a.Path(name))
		a.Settle()
	}
	o := a.Document.Show().Output
	if o.Name != "Tour camera" || o.Profile.Name != "sample" || o.Universe != apptest.FlagUniverse || o.SACN.On {
		t.Errorf("output %+v", o)
	}
}

func TestOpeningASceneSendsTheDroneHome(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Fly(input.Command{Sticks: sim.Sticks{Roll: 1}}, 1)
	a.Use(assets.SceneFile, "concert")
	a.Settle()
	a.Fly(input.Command{}, 0.1)
	if at := a.Flight.Drone().Position; !near(at, a.Document.Show().HomePlace().Position.Vec(), 0.01) {
		t.Errorf("it is at %v", at)
	}
}

func TestAFrameOfZoomNeitherCopiesNorChangesTheShow(t *testing.T) {
	listed := strings.Repeat("[[fleet.drones]]\nhome = { position = [0, 0, 4] }\n", 2000)
	a := apptest.Start(t, apptest.Folder(t, files{"s.toml": "[flight]\nfly_through = true\n[fleet]\ncount = 2000\n" + listed}), "s.toml")
	before := a.Document.Show()
	allocations := testing.AllocsPerRun(10, func() { a.Flight.Fly(input.Command{Zoom: 1}, 0.02) })
	if allocations > 2 || a.Document.Show() != before || a.Document.Unsaved() {
		t.Errorf("%v allocations, unsaved %v", allocations, a.Document.Unsaved())
	}
	if fov := a.Flight.Lens().FOV; math.Abs(fov-81.2) > 1e-6 {
		t.Errorf("the field of view is %v", fov)
	}
}

func TestZoomAndGearOutlastEditsAndUndo(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Do(action.NextMode))
	a.Fly(input.Command{Zoom: 1}, 1)
	a.Must(a.Flight.SetGear(0.25))
	a.Must(a.Document.Undo())
	a.Fly(input.Command{Sticks: sim.Sticks{Roll: 1}}, 2)
	d := a.Flight.Drone()
	if math.Abs(geom.Degrees(d.Camera.FOV)-50) > 0.1 || math.Abs(geom.Length(d.Velocity)-2) > 0.1 {
		t.Errorf("%.1f° at %.1f m/s", geom.Degrees(d.Camera.FOV), geom.Length(d.Velocity))
	}
}

// climb is a script that keeps its drone for as long as nothing takes that from it.
type climb struct{ ended bool }

func (*climb) Steer(sim.Situation) (*sim.Goal, []float64) {
	return &sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalClimb}, nil
}
func (c *climb) End() { c.ended = true }

// withOwnVehicle returns a session in which a script flies a vehicle from a file.
func withOwnVehicle(t *testing.T) (*apptest.App, *climb) {
	description, err := os.ReadFile("../../../../docs/examples/hexacopter.toml")
	if err != nil {
		t.Fatal(err)
	}
	a := apptest.Start(t, apptest.Folder(t, files{"hex.toml": string(description), "s.toml": "vehicle.name = 'hex.toml'"}), "s.toml")
	script := &climb{}
	a.World().Do(func(w *sim.World) { w.Drone(0).Obey(script) })
	return a, script
}

func TestSavingZoomingEditingAndUndoingLeaveADroneWithItsScript(t *testing.T) {
	a, script := withOwnVehicle(t)
	for range 2 {
		a.Save("s.toml")
		a.Fly(input.Command{Zoom: 1}, 0.2)
	}
	a.Must(a.Document.Edit("gusts", func(s *show.Show) { s.Wind.Gusts = 1 }))
	a.Must(a.Document.Undo())
	if script.ended {
		t.Error("the script lost its drone")
	}
}

func TestARefusedOpenLeavesTheFlyingVehicleAsItWas(t *testing.T) {
	a, script := withOwnVehicle(t)
	notes := a.Document.Show().VehicleType().Notes
	description, _ := os.ReadFile(a.Path("hex.toml"))
	apptest.Write(t, a.Path("hex.toml"), strings.Replace(string(description), `notes = "`, `notes = "Edited. `, 1))
	apptest.Write(t, a.Path("bad.toml"), "glide = -1\nvehicle.name = 'hex.toml'")
	a.Document.Open(a.Path("bad.toml"), document.KeepChanges)
	a.Settle()
	a.Must(a.Document.Edit("gusts", func(s *show.Show) { s.Wind.Gusts = 1 }))
	if !a.Said("bad.toml:1") || script.ended || a.Document.Show().VehicleType().Notes != notes {
		t.Errorf("the script ended: %v; notices %v", script.ended, a.Notices.Shown())
	}
	a.Document.Open(a.Path("s.toml"), document.DiscardChanges)
	a.Settle()
	if now := a.Document.Show().VehicleType().Notes; now != "Edited. "+notes {
		t.Errorf("an open that succeeds gives the vehicle %q", now)
	}
}

func TestMovingABoxReadsNoMesh(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"ramps.obj": apptest.Sample(t, "ramps.obj"),
		"s.toml":    "scene.objects = [{ name = 'box' }, { shape = 'mesh', file = 'ramps.obj' }]",
	}), "s.toml")
	mesh := a.Snapshot.Scene.Bodies[1].Mesh
	a.Must(os.Remove(a.Path("ramps.obj")))
	a.Must(a.Document.Edit("move", func(s *show.Show) { s.Scene.Objects[0].Position[0] = 5 }))
	a.Fly(input.Command{}, 0.1)
	if bodies := a.Snapshot.Scene.Bodies; bodies[0].Place.Origin.X != 5 || bodies[1].Mesh != mesh {
		t.Errorf("the scene is %+v", bodies)
	}
	a.Must(a.Document.Undo())
	a.Fly(input.Command{}, 0.1)
	if bodies := a.Snapshot.Scene.Bodies; bodies[0].Place.Origin.X != 0 || bodies[1].Mesh != mesh {
		t.Errorf("after undo the scene is %+v", bodies)
	}
}

func TestAnEditThatFailsLateChangesNothing(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{
		"s.toml": "scene.objects = [{ shape = 'mesh', file = 'gone.obj', chance = 0 }]",
	}), "s.toml")
	before := a.Document.Show()
	err := a.Document.Edit("both", func(s *show.Show) {
		s.Stage.Size[0] = 50
		s.Scene.Objects[0].Chance = 1
	})
	a.Fly(input.Command{}, 0.1)
	if err == nil || !strings.Contains(err.Error(), "gone.obj") || a.Document.Show() != before || a.Snapshot.Bounds.Max.X != 10 {
		t.Errorf("error %v, bounds %v", err, a.Snapshot.Bounds)
	}
}

func TestUndoLeavesTheFlightAsIfNothingHadBeenEdited(t *testing.T) {
	fly := func(edit bool) sim.Motion {
		a := apptest.Start(t, t.TempDir(), "")
		turn := input.Command{Sticks: sim.Sticks{Pitch: 0.4, Yaw: 0.3}}
		a.Fly(turn, 1)
		if edit {
			a.Must(a.Do(action.StorePosition))
			a.Must(a.Document.Edit("spacing", func(s *show.Show) { s.Fleet.Spacing = 5 }))
			a.Must(errors.Join(a.Document.Undo(), a.Document.Undo()))
		}
		a.Fly(turn, 1)
		return a.Flight.Drone().Motion
	}
	if edited, plain := fly(true), fly(false); !near(edited.Position, plain.Position, 1e-3) || geom.Length(plain.Velocity) < 1 {
		t.Errorf("it flew to %v, and without the edits to %v", edited.Position, plain.Position)
	}
}

func TestTheDronesThatATakeNeedsAreNeitherSavedNorUndone(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, files{"pair.csv": "t,drone,x,y,z\n0,1,0,0,5\n0,2,0.5,0,5\n"}), "")
	a.Must(a.Do(action.NextMode))
	a.Drop(a.Path("pair.csv"))
	a.Settle()
	a.Must(a.Document.Undo())
	a.Fly(input.Command{}, 0.1)
	a.Save("s.toml")
	saved, _, err := new(assets.Library).Show(a.Path("s.toml"))
	if violations := a.Transport.Check.Violations; len(a.Snapshot.Drones) != 2 || len(violations) != 2 || saved.Fleet.Count != 1 {
		t.Errorf("%d drones with %v, and %d saved; error %v", len(a.Snapshot.Drones), violations, saved.Fleet.Count, err)
	}
	a.Must(a.Transport.Load(nil))
	a.Fly(input.Command{}, 0.1)
	if len(a.Snapshot.Drones) != 1 {
		t.Errorf("%d drones are left", len(a.Snapshot.Drones))
	}
}

func BenchmarkMovingABoxBesideALargeMesh(b *testing.B) {
	const side = 300 // squares, of two triangles each
	var obj strings.Builder
	for i := range (side + 1) * (side + 1) {
		fmt.Fprintln(&obj, "v", float64(i%(side+1))/30, float64(i/(side+1))/30, math.Sin(float64(i))/10)
	}
	for i := range side * side {
		corner := i + i/side + 1
		fmt.Fprintln(&obj, "f", corner, corner+1, corner+side+2, corner+side+1)
	}
	a := apptest.Start(b, apptest.Folder(b, files{
		"ground.obj": obj.String(), "s.toml": "scene.objects = [{ name = 'box' }, { shape = 'mesh', file = 'ground.obj' }]",
	}), "s.toml")
	for b.Loop() {
		a.Must(a.Document.Edit("move", func(s *show.Show) { s.Scene.Objects[0].Position[0] += 0.001 }))
	}
}

func TestAnActionRightAfterTheFleetShrinksFindsItsDrone(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Document.Edit("five", func(s *show.Show) { s.Fleet.Count = 5 }))
	a.Flight.Select(4)
	a.Must(errors.Join(a.Do(action.Undo), a.Do(action.Stop)))
	if a.Flight.Selected() != 0 {
		t.Errorf("drone %d is in hand", a.Flight.Selected())
	}
}

func TestANewShowLeavesTheOutputSwitchedOff(t *testing.T) {
	a := apptest.Start(t, t.TempDir(), "")
	a.Must(a.Do(action.OutputOff))
	a.Document.New(document.DiscardChanges)
	if a.Settle(); !a.Output.Muted() {
		t.Error("it is on")
	}
}

func TestALockedShowThatIsOpenedFromTheWindowResumesToo(t *testing.T) {
	first := apptest.Start(t, apptest.Folder(t, files{"s.toml": "lock = true"}), "s.toml")
	first.Fly(input.Command{Sticks: sim.Sticks{Roll: 0.5}, Zoom: 1}, 1)
	left := first.Flight.Here()
	first.Quit()
	a := apptest.Start(t, first.Dir, "")
	a.Document.Open(a.Path("s.toml"), document.KeepChanges)
	a.Jobs.Wait()
	a.Fly(input.Command{}, 0.5)
	if now := a.Flight.Here(); !near(now.Position.Vec(), left.Position.Vec(), 0.01) || now.FOV != left.FOV || left.Position[0] < 1 {
		t.Errorf("it left at %+v, and is at %+v", left, now)
	}
}

func TestASceneThatLacksATargetsObjectIsRefusedInWords(t *testing.T) {
	const file = "version = 2\nscene.name = 'concert'\ntargets = [{ name = 'singer', object = 'band 2' }]"
	a := apptest.Start(t, apptest.Folder(t, map[string]string{"s.toml": file}), "s.toml")
	a.Use(assets.SceneFile, "empty")
	a.Settle()
	if !a.Said(`Nothing has changed: the target "singer"`) {
		t.Errorf("notices %v", a.Notices.Shown())
	}
}

func TestARigsDoubtsAboutItsHeadsAreToldButNotAsFaultsOfItsPicture(t *testing.T) {
	a := apptest.Start(t, apptest.Folder(t, map[string]string{"r.mvr": apptest.Sample(t, "placeholder.mvr")}), "")
	a.Use(assets.SceneFile, a.Path("r.mvr"))
	a.Settle()
	if ofPicture := a.Document.Show().Scene.Notices(); !a.Said("Choose channels") || len(ofPicture) > 0 {
		t.Errorf("of the picture %q; notices %v", ofPicture, a.Notices.Shown())
	}
}
