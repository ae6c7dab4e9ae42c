package assets

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"drone-sim/sim"
)

func TestAFileIsReadOnceUntilItChangesAndNothingIsRegistered(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	obj := must(os.ReadFile("../../../../testdata/ramps.obj"))
	mesh := write("ramps.obj", obj)
	vehicle := write("own.toml", must(os.ReadFile("../../../../testdata/vehicle-v1.toml")))
	path := write("s.toml", []byte("vehicle.name = 'own.toml'\nscene.objects = [{ shape = 'mesh', file = 'ramps.obj' }]"))

	var library Library
	first, _, err := library.Show(path)
	second, _, _ := library.Show(path)
	if err != nil || first.Scene.Meshes[mesh] != second.Scene.Meshes[mesh] || first.Designs[vehicle] != second.Designs[vehicle] {
		t.Errorf("a file was read again; error %v", err)
	}
	write("ramps.obj", append(obj, "# edited\n"...))
	if third, _, _ := library.Show(path); third.Scene.Meshes[mesh] == first.Scene.Meshes[mesh] {
		t.Error("the edited mesh was not read")
	}
	if slices.Contains(sim.Vehicles(), vehicle) {
		t.Error("opening a show registered its vehicle")
	}
}
