package panel_test

import (
	"os"
	"strings"
	"testing"

	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/gui/cockpit/cockpittest"
)

func TestCameraFilesAreWrittenAsTheirFormsAreSetAndOneThatIsDroppedPlays(t *testing.T) {
	w := cockpittest.Start(t, apptest.Folder(t, map[string]string{"move.csv": "t,x,y,z\n0,0,0,2\n9,1,0,2\n"}), "")
	w.App.Transport.Open(w.App.Path("move.csv"), false)
	w.Settle()
	w.Use("File", "Export a USD camera…", "1080×1080", "23.976", "With the scene", "Export a .usda file…")
	w.Choose("move.usda")
	stage, _ := os.ReadFile(w.App.Path("move.usda"))
	if !strings.Contains(string(stage), "= 23.976023") || !strings.Contains(string(stage), "verticalAperture = 36\n") {
		t.Errorf("it wrote:\n%.900s\nand shows:\n%s", stage, w.Text())
	}
	if !w.App.Said("The scene is empty") {
		t.Errorf("it says %v", w.App.Notices.Shown())
	}

	w.Use("File", "Export a glTF camera…", "Export a .glb file…")
	w.Choose("back.glb")
	if back, _ := os.ReadFile(w.App.Path("back.glb")); !strings.Contains(string(back), `"frame_rate":23.976`) {
		t.Errorf("it is not at the rate that was last chosen:\n%.400s", back)
	}
	w.App.Drop(w.App.Path("back.glb"))
	w.Settle()
	if reel := w.App.Transport.Reel; reel.Title() != "back" || reel.Name(0) != "move camera" {
		t.Errorf("it has %s, and says %v", reel.Path, w.App.Notices.Shown())
	}
}
