package timeline

import (
	"math"
	"slices"

	"drone-sim/render"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/gui/widget"
)

// shotColours take turns, so that neighbours differ.
var shotColours = [...]render.Colour{render.RGB(0x35618f), render.RGB(0x5b4f96)}

// drawShots draws each as a block from its cut, which is paler where it holds its last key.
func (f *frame) drawShots() {
	q := f.sequence()
	if len(q.Shots) == 0 {
		f.Say(f.shots.Inset(edge, 0), "Frame the picture, and set a key.", render.Body, render.Centre, widget.Dim)
		return
	}
	from, to := f.inSight()
	drawn := math.Inf(-1) // the start of the last block; thousands may share a pixel
	for shot := q.ShotAt(from); shot < len(q.Shots) && q.Shots[shot].Start() <= to; shot++ {
		if block := f.block(shot).Inset(0, 1); block.X >= drawn+2 || block.W > 2 {
			drawn = block.X
			f.drawShot(shot, block)
		}
	}
}

func (f *frame) drawShot(index int, block render.Rect) {
	q := f.sequence()
	shot := &q.Shots[index]
	colour := shotColours[index%len(shotColours)]
	f.Fill(block, colour.Fade(0.4))
	f.Fill(f.span(block, shot.Start(), shot.End()), colour)
	f.Fill(f.span(f.keys.Inset(0, f.keys.H/2-1), shot.Start(), shot.End()), colour)
	if f.hover.kind == onShot && f.hover.key.Shot == index {
		f.Fill(block, widget.Ink.Fade(0.1))
	}
	if f.wholeSelected(index) {
		f.Fill(block.Top(2), widget.Accent)
	}

	cut := f.upright(block, shot.Start(), 2)
	if f.hover.kind == onCut && f.hover.key.Shot == index {
		f.Fill(cut.Inset(-1, 0), widget.Accent)
	} else {
		f.Fill(cut, widget.Ink.Fade(0.8))
	}
	if name := block.Intersect(f.all).Inset(6, 0); name.W > 14 {
		f.Say(name, editor.ShotName(q, index), render.Small, render.Left, widget.Ink)
	}
}

func (f *frame) wholeSelected(shot int) bool {
	selection := f.editor.Selection()
	count := len(f.sequence().Shots[shot].Keys)
	first, found := slices.BinarySearchFunc(selection, editor.Ref{Shot: shot}, editor.Ref.Compare)
	last := first + count - 1
	return found && last < len(selection) && selection[last].Shot == shot
}

// drawKeys draws the selected keys over the others. Where keys crowd, it draws only as many as can be seen.
func (f *frame) drawKeys() {
	const apart = 4 // pixels
	if start, end, shown := f.handles(); shown {
		band := start
		band.W = end.X + end.W - start.X
		f.Fill(band, widget.Accent.Fade(0.14))
		f.drawHandle(start, onStartHandle)
		f.drawHandle(end, onEndHandle)
	}
	drawn := math.Inf(-1)
	for key, x := range f.keysInSight() {
		if math.Abs(x-drawn) >= apart {
			drawn = x
			f.drawKey(key, x, widget.Dim)
		}
	}
	drawn = math.Inf(-1)
	for _, key := range f.editor.Selection() {
		x := f.keyX(key)
		if f.all.X <= x && x <= f.all.X+f.all.W && math.Abs(x-drawn) >= apart {
			drawn = x
			f.drawKey(key, x, widget.Accent)
		}
	}
	if f.hover.kind == onKey && f.gesture.held.kind == nothing {
		f.drawKey(f.hover.key, f.keyX(f.hover.key), widget.Ink.Fade(0.5))
	}
}

func (f *frame) drawHandle(area render.Rect, which kind) {
	colour := widget.Accent.Fade(0.7)
	if f.hover.kind == which {
		colour = widget.Ink
	}
	f.Rounded(area, 2, colour)
}

// drawKey draws a diamond, or a square for a corner, where the camera stops.
func (f *frame) drawKey(key editor.Ref, x float64, colour render.Colour) {
	const radius, side = 5.5, 9
	at := render.Point{X: x, Y: f.keys.Centre().Y}
	if key.In(f.sequence()).Corner {
		f.Fill(render.Rect{X: at.X - side/2.0, Y: at.Y - side/2.0, W: side, H: side}, colour)
		return
	}
	f.Polygon([]render.Point{at.Add(0, -radius), at.Add(radius, 0), at.Add(0, radius), at.Add(-radius, 0)}, colour)
}
