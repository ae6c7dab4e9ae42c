package timeline

import (
	"math"
	"slices"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/transport"
	"drone-sim/ui/internal/gui/widget"
)

// gesture is what the pointer has done since it was pressed. Its zero value is none.
type gesture struct {
	held     part
	piece    transport.Piece
	pressed  render.Point
	grabbed  float64 // s under the pointer at the press
	dragging bool    // the pointer has moved too far for a click

	slide   *editor.Slide // nil unless something moves
	at      float64       // s to which that has got
	kept    []editor.Ref  // the selection that a box adds to
	clicked []editor.Ref  // what the selection narrows to if this is only a click
}

// point obeys the pointer, and reports a right click.
func (f *frame) point() (menu bool) {
	pointer := f.Hold(f.all, "Timeline")
	if pointer.Over {
		f.hover = f.partAt(f.Pointer())
	}
	if f.gesture.piece != f.actions.Transport.Loaded() {
		f.gesture = gesture{}
	}
	if pointer.Pressed {
		f.press(pointer.Double)
	}
	if pointer.Held {
		f.drag()
		f.hover = f.gesture.held
	} else {
		f.release()
		_, end := f.actions.Transport.Span()
		f.view.Follow(f.actions.Transport.Time, end)
	}
	f.turn(pointer.Wheel)

	menu = pointer.Right
	if menu && !pointer.Held {
		f.pick(f.hover, widget.Modifiers{})
	}
	return menu
}

// turn zooms about the pointer, or with Shift pans.
func (f *frame) turn(notches float64) {
	switch {
	case notches == 0:
	case f.Modifiers().Shift:
		f.view.Pan(-notches * f.view.Length() / 10)
	default:
		f.view.Zoom(math.Pow(1.25, notches), f.timeAt(f.Pointer().X))
	}
}

// keysOf returns the keys that a click on a part selects.
func (f *frame) keysOf(p part) []editor.Ref {
	switch p.kind {
	case onKey, onCut:
		return []editor.Ref{p.key}
	case onShot:
		return editor.KeysOf(f.sequence(), p.key.Shot)
	default:
		return nil
	}
}

// pick selects a part. One that is selected already keeps the others, so that all can be dragged.
func (f *frame) pick(p part, held widget.Modifiers) {
	keys := f.keysOf(p)
	switch {
	case p.kind == onMarker:
		f.editor.SelectMarker(p.marker)
	case keys == nil:
	case held.Command:
		f.editor.Toggle(keys...)
	case held.Shift:
		f.editor.Extend(keys...)
	case !f.editor.AreSelected(keys...):
		f.editor.Select(keys...)
	}
}

func (f *frame) press(double bool) {
	p := f.hover
	held := f.Modifiers()
	adding := held.Shift || held.Command
	f.gesture = gesture{held: p, piece: f.actions.Transport.Loaded(), pressed: f.Pointer()}
	g := &f.gesture
	g.grabbed = f.timeAt(g.pressed.X)
	f.pick(p, held)
	switch {
	case p.kind == onSpace && adding:
		g.kept = f.editor.Selection()
	case p.kind == onSpace:
		f.editor.Select()
	case !adding:
		g.clicked = f.keysOf(p)
	}
	g.slide = f.slideOf(p)
	switch {
	case !double || adding || g.slide == nil:
	case p.kind == onKey:
		f.actions.Press(action.Seek, p.key.Rest(f.sequence()))
	default:
		f.actions.Press(action.Seek, g.slide.From)
	}
}

// slideOf begins to move a part, or returns nil for one that does not move.
func (f *frame) slideOf(p part) *editor.Slide {
	switch p.kind {
	case onKey, onShot:
		if !f.editor.IsSelected(p.key) {
			return nil
		}
		return f.editor.Move(p.key.In(f.sequence()).Time)
	case onCut:
		return f.editor.MoveCut(p.key.Shot)
	case onMarker:
		return f.editor.MoveMarker()
	case onStartHandle:
		return f.editor.StretchStart()
	case onEndHandle:
		return f.editor.StretchEnd()
	default:
		return nil
	}
}

func (f *frame) drag() {
	const slack = 3 // pixels that a click may stray
	g := &f.gesture
	g.dragging = g.dragging || math.Abs(f.Pointer().X-g.pressed.X) > slack
	if g.dragging {
		f.panAtSides()
	}
	seconds := f.pointedTime()
	switch {
	case g.held.kind == onRuler:
		const pull = 6 // pixels within which the playhead snaps
		seconds = f.editor.Attracted(seconds, f.timeAt(pull)-f.timeAt(0))
		f.actions.Press(action.Seek, geom.Round(max(0, seconds), 3))
	case !g.dragging:
	case g.held.kind == onSpace:
		boxed := editor.KeysBetween(f.sequence(), min(g.grabbed, seconds), max(g.grabbed, seconds))
		f.editor.Select(slices.Concat(g.kept, boxed)...)
	case g.slide != nil:
		to := f.snapped(g.slide.From + seconds - g.grabbed)
		g.at = g.slide.At(to)
		f.actions.Report(g.slide.To(to))
	}
}

// pointedTime returns the time under the pointer, or at the side that it has left by.
func (f *frame) pointedTime() float64 {
	return f.timeAt(geom.Clamp(f.Pointer().X, f.all.X, f.all.X+f.all.W))
}

// snapped returns where a drag goes. Alt frees it from the snap.
func (f *frame) snapped(seconds float64) float64 {
	if f.Modifiers().Alt {
		return geom.Round(seconds, 3)
	}
	return f.editor.Snapped(seconds, reach*f.pixel())
}

// panAtSides moves the view while a drag is past one of its ends, and quicker the further it is.
func (f *frame) panAtSides() {
	const most = 30 // pixels a tick
	x := f.Pointer().X
	beyond := x - geom.Clamp(x, f.all.X+edge, f.all.X+f.all.W-edge)
	if beyond > 0 || beyond < 0 && f.view.From > 0 {
		f.view.Pan(geom.Clamp(beyond/3, -most, most) * f.pixel())
	}
}

func (f *frame) release() {
	if g := &f.gesture; !g.dragging && g.clicked != nil {
		f.editor.Select(g.clicked...)
	}
	f.gesture = gesture{}
}

// drawBox draws the span that a box selects.
func (f *frame) drawBox() {
	g := &f.gesture
	if g.held.kind != onSpace || !g.dragging {
		return
	}
	from := min(g.grabbed, f.pointedTime())
	to := max(g.grabbed, f.pointedTime())
	area := f.under(f.keys)
	f.Fill(f.span(area, from, to), widget.Accent.Fade(0.15))
	f.Fill(f.upright(area, from, 1), widget.Accent)
	f.Fill(f.upright(area, to, 1), widget.Accent)
}

// drawScrollBar shows which part is in sight, and pans when it is dragged.
func (f *frame) drawScrollBar(bar render.Rect) {
	const narrowest = 16
	_, end := f.actions.Transport.Span()
	whole := max(end, f.view.To)
	pointer := f.Hold(bar, "Timeline scroll bar")
	pointed := (f.Pointer().X - bar.X) / bar.W * whole
	if pointer.Pressed {
		f.scrolled = f.view.Length() / 2
		if f.view.Holds(pointed) {
			f.scrolled = pointed - f.view.From
		}
	}
	if pointer.Held && f.view.Length() < whole {
		f.view.Pan(min(pointed-f.scrolled, whole-f.view.Length()) - f.view.From)
	}
	thumb := bar.Inset(0, 4)
	thumb.W = max(narrowest, bar.W*f.view.Length()/whole)
	thumb.X += min(bar.W*f.view.From/whole, bar.W-thumb.W)
	colour := widget.Edge
	if pointer.Over || pointer.Held || f.view.Length() < end {
		colour = widget.Faint
	}
	f.Rounded(thumb, 2, colour)
}
