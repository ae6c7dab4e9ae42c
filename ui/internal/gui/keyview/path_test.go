package keyview

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/apptest"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/gui/widget"
)

var (
	screen = render.Rect{W: 1280, H: 720}
	stage  = r3.Box{Min: r3.Vec{X: -10, Y: -10}, Max: r3.Vec{X: 10, Y: 10, Z: 10}}
)

func drawPlace(t *rapid.T) geom.XYZ {
	metres := rapid.Float64Range(-10, 10)
	return geom.XYZ{metres.Draw(t, "x"), metres.Draw(t, "y"), 5 + metres.Draw(t, "z")/2}
}

func TestSamplesThatAreKeptAfterAnEditEqualFreshOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := make([]sequence.Key, rapid.IntRange(2, 9).Draw(t, "count"))
		for i := range keys {
			keys[i] = sequence.Key{Time: float64(i), Position: drawPlace(t), Moving: rapid.Bool().Draw(t, "moving")}
		}
		var kept path
		for range 4 {
			var fresh path
			kept.follow(keys)
			fresh.follow(keys)
			for span := range fresh.spans {
				if *kept.samples(span) != *fresh.samples(span) {
					t.Fatalf("span %d is stale", span)
				}
			}
			keys = slices.Clone(keys)
			keys[rapid.IntRange(0, len(keys)-1).Draw(t, "edited")].Position = drawPlace(t)
		}
	})
}

func TestNoMovementOfThePointerThrowsAPointFarAway(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var orbit render.Orbit
		orbit.Drag(rapid.Float64Range(0, 1100).Draw(t, "turn"), rapid.Float64Range(-60, 200).Draw(t, "rise"))
		view := orbit.View(stage, r3.Vec{}, screen, screen)
		start := drawPlace(t).Vec()
		at, _ := view.Project(start)
		eye, _ := view.Ray(at)
		for _, h := range handlesOf(&view, start) {
			s := slide{view: view, start: start, freedom: h.freedom}
			offset := s.offset(rapid.Float64Range(-600, 600).Draw(t, "right"), rapid.Float64Range(-600, 600).Draw(t, "down"))
			if near := geom.Length(offset) < 5*geom.Length(r3.Sub(start, eye)); !near {
				t.Fatalf("%s moved it by %v", h.freedom.name(), offset)
			}
		}
	})
}

// BenchmarkAFrameOfDragging draws 2,000 keys that are all in sight, about 2 m apart, of which one has just moved.
// The edit itself is left out.
func BenchmarkAFrameOfDragging(b *testing.B) {
	e := &apptest.Start(b, b.TempDir(), "").Editor
	q := e.Blank()
	q.Shots = make([]sequence.Shot, 1)
	q.Shots[0].SetDefaults()
	for i := range 2000 {
		at := float64(i)
		position := geom.XYZ{9 * math.Sin(at/4), 9 * math.Cos(at/5.3), 5 + 4*math.Sin(at/17)}
		q.Shots[0].Keys = append(q.Shots[0].Keys, sequence.Key{Time: at, Position: position, FOV: 70})
	}
	if err := e.Add("Add", q); err != nil {
		b.Fatal(err)
	}
	e.Select(editor.Ref{Key: 1000})
	versions := [2]*sequence.Sequence{e.Sequence()}
	if err := e.CarrySelection().Move(r3.Vec{X: 1}); err != nil {
		b.Fatal(err)
	}
	versions[1] = e.Sequence()

	view := render.Orbit{}.View(stage, r3.Vec{}, screen, screen)
	var layer Layer
	var u widget.UI
	for frame := 0; b.Loop(); frame++ {
		e.Transport.Sequence = versions[frame%2]
		u.Begin(widget.Input{}, screen, 1)
		u.Surface("scene", screen)
		layer.Draw(&u, e, view, screen)
		u.End()
	}
}
