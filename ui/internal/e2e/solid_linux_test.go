package e2e

import (
	"image"
	"testing"
)

func TestASolidStageAndItsInsetEachShowTheirOwnPicture(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	w := openIn(t, dir, write(t, dir, "show.toml", "camera = { tilt = 60 }"))
	w.resize(1100, 680)
	w.click("Solid", "Inset")
	stage, inset := image.Pt(100, 500), image.Pt(760, 150)
	w.until("a grey floor round an inset of blue sky", func() bool {
		picture := w.picture()
		floor, sky := picture.RGBAAt(stage.X, stage.Y), picture.RGBAAt(inset.X, inset.Y)
		grey := floor.R > 50 && int(floor.B) < int(floor.R)+20
		blue := int(sky.B) > int(sky.R)+40
		return grey && blue
	})
}
