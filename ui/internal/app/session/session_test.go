package session

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/show"
)

// start begins a session whose flags choose universe 9 and send nothing. Its folder holds some files.
func start(t *testing.T, dir string, files map[string]string) *Session {
	t.Helper()
	for name, content := range files {
		if sample, err := os.ReadFile("../../../../testdata/" + content); err == nil {
			content = string(sample)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Start(Options{
		Show: show.Default(), ConfigDir: dir, Remember: true, Log: io.Discard,
		Override: func(s *show.Show) error {
			s.Output.SACN.On = false
			s.Output.Universe = 9
			return nil
		},
		Prepare: func(*sim.World) (bool, error) { return false, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func said(s *Session, text string) bool {
	return slices.ContainsFunc(s.Notices(), func(n Notice) bool { return strings.Contains(n.Text, text) })
}

func TestRememberedFilesOfFormat1OpenWhole(t *testing.T) {
	s := start(t, t.TempDir(), map[string]string{
		settingsFile: "version = 1\nlock = true", controllersFile: "controllers-v1.toml", resumeFile: "resume-v1.toml",
	})
	d, yaw := s.Drone(), s.Pilot.Settings.Controllers[0].Yaw
	if geom.Length(r3.Sub(d.Camera.Position, r3.Vec{X: 1, Y: 2, Z: 3})) > 1e-6 || math.Abs(geom.Degrees(d.Camera.FOV)-60) > 1e-6 ||
		yaw != (input.Axis{Raw: 4, Low: -0.9, Centre: 0.01, High: 0.95, Invert: true}) {
		t.Errorf("camera %+v, yaw %+v, notices %v", d.Camera, yaw, s.Notices())
	}
}

func TestAnEditIsRememberedAndAFlagIsNot(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir, nil)
	s.Act(input.NextMode)
	s.Silence()
	if kept, _, err := show.Load(filepath.Join(dir, settingsFile)); err != nil ||
		kept.Flight.Mode != sim.ModeCinema || kept.Output.Universe != 1 || !kept.Output.SACN.On {
		t.Errorf("kept %+v, error %v", kept, err)
	}
}

func TestDamagedSettingsAreSetAsideWithANotice(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir, map[string]string{settingsFile: "version = 1\n[sta"})
	if aside, _ := os.ReadFile(filepath.Join(dir, settingsFile+".damaged")); !said(s, "set aside") || string(aside) != "version = 1\n[sta" {
		t.Errorf("set aside %q, with the notices %v", aside, s.Notices())
	}
}

func TestADroppedFileIsAShowOrAProfileOrChangesNothing(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir, map[string]string{
		"bad.toml": "version = 1\nglide = 2\nlokc = true", "show.toml": "show-v1.toml", "profile.toml": "profile-v1.toml",
	})
	before := s.Show().Clone()
	s.Drop(filepath.Join(dir, "bad.toml"))
	if !said(s, "bad.toml:3") || !show.Equal(*s.Show(), before) {
		t.Errorf("show %+v, notices %v", s.Show(), s.Notices())
	}
	s.Drop(filepath.Join(dir, "show.toml"))
	s.Drop(filepath.Join(dir, "profile.toml"))
	if o := s.Show().Output; o.Name != "Tour camera" || o.Profile.Name != "sample" || o.Universe != 9 || o.SACN.On {
		t.Errorf("output %+v", o)
	}
}

func TestTheLockGuardsAllThatChangesWhatTheWordsMean(t *testing.T) {
	s := start(t, t.TempDir(), map[string]string{settingsFile: "version = 1\nlock = true"})
	for name, edit := range map[string]func(*show.Show){
		"address": func(n *show.Show) { n.Output.Address = 2 },
		"profile": func(n *show.Show) { n.Output.Profile.Channels[0].Invert = true },
		"stage":   func(n *show.Show) { n.Stage.Size[0] = 30 },
	} {
		if err := s.Edit(edit); !errors.Is(err, ErrLocked) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := s.Edit(func(n *show.Show) { n.Flight.Gear = 2 }); err != nil || !errors.Is(s.Open("any.toml"), ErrLocked) {
		t.Errorf("changing gear gives %v", err)
	}
}

func TestOpeningASceneSendsTheDroneHome(t *testing.T) {
	s := start(t, t.TempDir(), nil)
	fly(s, sim.Sticks{Roll: 1}, 1)
	s.Fly(input.Command{}, 0.1)
	s.OpenScene("concert")
	settle(s)
	s.world.Do(func(w *sim.World) {
		if d := w.Drone(0); geom.Length(r3.Sub(d.Motion().Position, d.Home().Position.Vec())) > 0.01 {
			t.Errorf("it is at %v", d.Motion().Position)
		}
	})
}
