package keyview

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/gui/widget"
)

// slack is how far the pointer may stray in a click, in pixels.
const slack = 3

// gesture lasts from a press to its release. The press itself changes nothing, since it may turn out to be a chip's.
type gesture struct {
	pick
	from    render.Point
	adding  bool // Shift or Ctrl was held
	double  bool
	strayed bool // it is no click

	carry *editor.Carry // nil unless something is being moved
	slide slide
}

// holds reports whether the gesture began on something. Any other steers the view.
func (g *gesture) holds() bool { return g != nil && g.pick != pick{} }

// HeldView returns the view that must stay while the pointer holds something, and whether it does.
func (l *Layer) HeldView() (render.View, bool) { return l.view, l.gesture.holds() }

// Dragging reports whether something is being moved.
func (l *Layer) Dragging() bool { return l.gesture != nil && l.gesture.carry != nil }

// Cancel puts back what is being moved. The rest of the gesture does nothing.
func (l *Layer) Cancel() error {
	carry := l.gesture.carry
	l.gesture.carry = nil
	return carry.Move(r3.Vec{})
}

// LetGo ends the gesture, which may outlast the view that it began in.
func (l *Layer) LetGo() { l.gesture = nil }

// Work lets the pointer select and drag what was last drawn.
func (l *Layer) Work(e *editor.Editor, hand widget.Hand) error {
	if !hand.Held {
		l.gesture = nil
	}
	if l.gesture == nil || hand.Presses > 0 {
		l.hovered = pick{}
		if l.drawn && (hand.Hovering || hand.Presses > 0) {
			l.hovered = l.pick(e, hand.At)
		}
	}
	if hand.Presses > 0 {
		adding := hand.Modifiers.Shift || hand.Modifiers.Command
		l.gesture = &gesture{pick: l.hovered, from: hand.At, adding: adding, double: hand.Presses == 2}
	}
	g := l.gesture
	if g == nil {
		return nil
	}
	if !g.strayed && distance(hand.At, g.from) > slack {
		g.strayed = true
		l.beginDrag(e, g)
	}
	if g.carry != nil && g.carry.Overtaken() {
		g.carry = nil
	}
	switch {
	case g.carry != nil:
		return g.carry.Move(g.slide.offset(hand.At.X-g.from.X, hand.At.Y-g.from.Y))
	case hand.Released && !g.strayed:
		return l.click(e, g)
	}
	return nil
}

func (l *Layer) beginDrag(e *editor.Editor, g *gesture) {
	held := g.point
	if g.handle != none {
		held = l.anchor(e)
	}
	position, exists := held.position(e)
	if !exists {
		return
	}
	selected := held.kind == cameraKey && e.IsSelected(held.key)
	l.choose(e, held, g.adding || selected)
	if g.handle == none {
		g.handle = facingPlane(&l.view, position)
	}
	l.hovered = pick{handle: g.handle}
	g.slide = slide{view: l.view, start: position, freedom: g.handle}
	if held.kind == cameraKey {
		g.carry = e.CarrySelection()
	} else {
		g.carry = e.CarryTarget(held.place)
	}
}

func (l *Layer) click(e *editor.Editor, g *gesture) error {
	if g.double && g.point.kind == nothing {
		if seconds, found := l.timeAt(e, g.from); found {
			return e.KeyOnCurve(seconds)
		}
	}
	switch {
	case g.point.kind == nothing && (g.adding || g.handle != none): // a slip, which should not cost the selection
	case g.adding && g.point.kind == cameraKey && e.IsSelected(g.point.key):
		clicked := func(key editor.Ref) bool { return key == g.point.key }
		e.Select(slices.DeleteFunc(slices.Clone(e.Selection()), clicked)...)
	default:
		l.choose(e, g.point, g.adding)
	}
	return nil
}

// timeAt returns the time at which the camera's curve passes a place, and whether it does.
func (l *Layer) timeAt(e *editor.Editor, at render.Point) (seconds float64, found bool) {
	least := float64(reach)
	var nearest stroke
	for _, s := range l.strokes {
		if pixels := distanceToLine(at, s.from, s.to); pixels < least {
			least = pixels
			nearest = s
			found = true
		}
	}
	if _, exists := keyPoint(nearest.span).position(e); !found || !exists {
		return 0, false
	}
	return l.shots[nearest.span.Shot].timeNearest(&l.view, nearest.span.Key, at), true
}
