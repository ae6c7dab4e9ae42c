package sensor

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
)

var hall = r3.Box{Min: r3.Vec{X: -10, Y: -10}, Max: r3.Vec{X: 10, Y: 10, Z: 8}}

func dressing(middle, size r3.Vec) scene.Body {
	b := box(middle, size)
	b.Scenery = true
	return b
}

func TestACutawayShowsTheStageThroughWallsAndRoof(t *testing.T) {
	middle := r3.Vec{Z: 1}
	lamp := box(middle, r3.Vec{X: 2, Y: 2, Z: 2})
	lamp.Materials = []scene.Material{{Colour: white, Glow: 1}}
	m := staged(night, lamp,
		dressing(r3.Vec{Y: -10, Z: 4}, r3.Vec{X: 20, Y: 0.2, Z: 8}),
		dressing(r3.Vec{Z: 8}, r3.Vec{X: 20, Y: 20, Z: 0.2}),
		box(r3.Vec{X: 10, Z: 4}, r3.Vec{X: 0.2, Y: 20, Z: 8}))
	m.Bounds = hall
	for _, eye := range []r3.Vec{{Y: -25, Z: 3}, {X: 25, Z: 3}, {X: 1, Y: -3, Z: 30}} {
		var open Picture
		m.Film(Framing{Lens: looking(eye, middle), Cutaway: true}, &open)
		closed := film(m, looking(eye, middle))
		if level(&open, middle) < 128 || level(closed, middle) > 64 {
			t.Errorf("from %v the lamp's level is %d, and %d uncut", eye, level(&open, middle), level(closed, middle))
		}
	}
}

func TestACutawayKeepsWhatIsNoScreen(t *testing.T) {
	for name, body := range map[string]scene.Body{
		"the back wall":    dressing(r3.Vec{Y: 10, Z: 4}, r3.Vec{X: 20, Y: 0.2, Z: 8}),
		"the roof":         dressing(r3.Vec{Z: 8}, r3.Vec{X: 20, Y: 20, Z: 0.2}),
		"a crowd":          dressing(r3.Vec{Y: -14, Z: 1}, r3.Vec{X: 20, Y: 6, Z: 2}),
		"a solid truss":    box(r3.Vec{Y: -10, Z: 6}, r3.Vec{X: 20, Y: 0.3, Z: 0.3}),
		"scenery on stage": dressing(r3.Vec{Y: -3, Z: 3}, r3.Vec{X: 2, Y: 2, Z: 6}),
		"a light":          spot(r3.Vec{Y: -12, Z: 6}, 20),
	} {
		for b := range scene.New([]scene.Body{body}).Seen(0, 0, nil).Bodies() {
			if screens(b, hall, r3.Vec{Y: -25, Z: 3}) {
				t.Errorf("%s is left out", name)
			}
		}
	}
}
