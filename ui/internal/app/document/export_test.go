package document_test

import (
	"os"
	"testing"

	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/show"
)

func TestNoExportOrSaveReplacesAFileThatTheShowReads(t *testing.T) {
	const table = "t,x,y,z\n0,0,0,5\n1,1,0,5\n"
	sources := map[string]string{
		"show.toml": `vehicle.name = "vehicle.toml"
output.profile = "profile.toml"
scene = { name = "set.toml", objects = [{ shape = "mesh", file = "own.obj" }] }
playback = { music = "song.wav", takes = ["listed.csv"] }
layers = [{ name = "paint", kind = "texture", members = [{ tag = "wall", texture = "wall.png" }] }]`,
		"set.toml":     `objects = [{ shape = "mesh", file = "set.obj" }]`,
		"vehicle.toml": apptest.Sample(t, "vehicle-v1.toml"),
		"profile.toml": apptest.Sample(t, "profile-v1.toml"),
		"own.obj":      apptest.Sample(t, "ramps.obj"),
		"set.obj":      apptest.Sample(t, "ramps.obj"),
		"other.take":   apptest.Sample(t, "take-v1.take"),
		"song.wav":     "music",
		"wall.png":     "picture",
		"listed.csv":   table,
		"loaded.csv":   table,
	}
	a := apptest.Start(t, apptest.Folder(t, sources), "show.toml")
	a.Transport.Open(a.Path("loaded.csv"), false)
	a.Settle()
	for name, content := range sources {
		spellings := []string{name, "./" + name}
		_ = os.Symlink(a.Path(name), a.Path(name+".link")) // Windows allows that to few users, and Wine only pretends
		if _, err := os.Lstat(a.Path(name + ".link")); err == nil {
			spellings = append(spellings, name+".link")
		}
		for _, spelling := range spellings {
			path := a.Dir + "/" + spelling
			a.Document.Export(path, show.Exports[0].Write)
			a.Must(a.Transport.Export(export.Kinds[0], export.Kinds[0].Defaults(), path))
			if name != "show.toml" {
				a.Document.Save(path, true, func(error) {})
			}
			a.Settle()
			if now, _ := os.ReadFile(a.Path(name)); string(now) != content {
				t.Fatalf("%s was replaced", spelling)
			}
		}
	}
	if !a.Said("files that are read") {
		t.Errorf("the notices are %v", a.Notices.Shown())
	}
	a.Save("show.toml")
}
