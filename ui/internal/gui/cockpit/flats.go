package cockpit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/gui/panel"
	"drone-sim/ui/internal/gui/widget"
)

// flatSides are the ways in which the flat views look. From the top the audience is below, and from the side it is left.
var flatSides = map[panel.View]struct {
	label    string
	attitude geom.Rotation
}{
	panel.ViewTop:   {"Top", geom.FromEuler(0, math.Pi/2, math.Pi/2)},
	panel.ViewFront: {"Front", geom.FromEuler(0, 0, math.Pi/2)},
	panel.ViewSide:  {"Side", geom.FromEuler(0, 0, math.Pi)},
}

// flats is what is remembered of the flat views.
type flats struct {
	subject flatSubject
	framed  map[panel.View]*flatView // those that have been shown for that subject
}

// flatSubject is what the flat views are framed afresh for.
type flatSubject struct{ show, sequence string }

type flatView struct {
	render.Flat
	frame   render.Rect // that it was fitted to
	steered bool        // a person has moved it, so it is not fitted again when the frame changes
}

// follow forgets the viewpoints when another sequence is loaded, and leaves a flat view when none is.
func (f *flats) follow(s *session.Session, display *panel.Display) {
	subject := flatSubject{s.Document.Path(), s.Transport.Title()}
	if subject != f.subject {
		*f = flats{subject: subject}
	}
	if display.View.Flat() && s.Transport.Sequence == nil {
		display.View = panel.ViewOrbit
	}
}

// toggleView shows a view, or the orbit if that one shows already.
func (c *Cockpit) toggleView(view panel.View) {
	if c.Display.View == view {
		view = panel.ViewOrbit
	}
	c.Display.View = view
}

// steerFlat lets the pointer pan and zoom the flat view that is chosen, and returns it.
func (c *Cockpit) steerFlat(hand widget.Hand, stage r3.Box, area, frame render.Rect) render.View {
	frame.CutTop(widget.RowHeight) // the chips
	flat := c.flats.framed[c.Display.View]
	if flat == nil || !flat.steered && flat.frame != frame {
		attitude := flatSides[c.Display.View].attitude
		flat = &flatView{Flat: render.NewFlat(attitude, c.session.Editor.Extent(stage), frame), frame: frame}
		if c.flats.framed == nil {
			c.flats.framed = map[panel.View]*flatView{}
		}
		c.flats.framed[c.Display.View] = flat
	}
	if hand.Moved != (render.Point{}) || hand.Wheel != 0 {
		flat.steered = true
		flat.Drag(hand.Moved.X, hand.Moved.Y)
		flat.Zoom(hand.Wheel, hand.At, frame)
	}
	return flat.View(area, frame)
}
