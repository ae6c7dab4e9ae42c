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

func TestAMeshIsReadAgainOnceItsMissingMaterialsAreThere(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, content string) { must(0, os.WriteFile(name, []byte(content), 0o600)) }
	write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	write("s.toml", "scene.name = 'm.obj'\nscene.objects = [{ shape = 'mesh', file = 'm.obj' }]")

	var library Library
	first, _, _ := library.Show("s.toml")
	write("m.mtl", "newmtl a\nKd 1 0 0\n")
	second, _, _ := library.Show("s.toml")
	if before, after := first.Scene.Notices(), second.Scene.Notices(); len(before) != 1 || len(after) != 0 {
		t.Errorf("%q, and then %q", before, after)
	}
}
