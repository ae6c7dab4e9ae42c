//go:build ebitenginevmguest || probe

package window

import (
	"encoding/json"
	"image"
	"os"
	"runtime"
	"slices"
	"time"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/cockpit"
	"drone-sim/ui/internal/gui/widget"
)

// virtual is true if the window may be shown by a test's host, and so need no display.
const virtual = true

// probe writes what is on the screen, and the time that it took, to the file that DRONE_SIM_PROBE
// names. Tests find controls by it. It is in no release.
type probe struct {
	Spots          []widget.Spot
	Ticks, Frames  int
	Goroutines     int
	Pictures       int           // new ones that were shown in the first place
	PictureSize    image.Point   // of the last
	Updates, Draws time.Duration // in all

	picture *image.RGBA
}

func (p *probe) update(c *cockpit.Cockpit) (done func()) {
	start := time.Now()
	return func() {
		p.Spots = c.Spots
		p.countPicture(c)
		p.Ticks = p.Ticks + 1
		p.Updates = p.Updates + time.Since(start)
		p.Goroutines = runtime.NumGoroutine()
		path := os.Getenv("DRONE_SIM_PROBE")
		if path == "" {
			return
		}
		if report, err := json.Marshal(p); err == nil && os.WriteFile(path+".new", report, 0o600) == nil {
			_ = os.Rename(path+".new", path) // the test that reads it will complain
		}
	}
}

func (p *probe) countPicture(c *cockpit.Cockpit) {
	first := slices.IndexFunc(c.Batches, func(b render.Batch) bool { return b.Picture != nil })
	if first >= 0 && c.Batches[first].Picture != p.picture {
		p.picture = c.Batches[first].Picture
		p.Pictures++
		p.PictureSize = p.picture.Rect.Size()
	}
}

func (p *probe) draw() (done func()) {
	start := time.Now()
	return func() {
		p.Frames = p.Frames + 1
		p.Draws = p.Draws + time.Since(start)
	}
}
