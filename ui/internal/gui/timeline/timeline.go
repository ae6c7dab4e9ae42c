// Package timeline draws the lanes of the loaded sequence, and turns what the pointer does there into edits.
package timeline

import (
	"math"

	"drone-sim/render"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/gui/widget"
)

// Timeline is what lasts from one tick to the next. The zero value is ready to use.
type Timeline struct {
	gesture  gesture
	wave     wave
	speeds   []float64 // kept for its memory
	scrolled float64   // s into the view at which the scroll bar is held
}

// frame is the timeline at one tick.
type frame struct {
	*Timeline
	*widget.UI
	lanes
	actions *action.Runner
	editor  *editor.Editor
	view    *ruler.View
	hover   part // what the pointer is on, or holds
}

// lanes are the rows, from the top down.
type lanes struct {
	all                                       render.Rect
	ruler, markers, shots, keys, graph, flaws render.Rect
}

// edge is the pixels at each side that are left for a key at the very end of the view.
const edge = 14

func layOut(area render.Rect) (l lanes) {
	roomy := area.H > 120
	row := 16.0
	if roomy {
		row = 22
	}
	l.all = area
	l.ruler = area.CutTop(16)
	l.markers = area.CutTop(13)
	l.shots = area.CutTop(row)
	l.keys = area.CutTop(row + 2)
	l.flaws = area.CutBottom(5)
	l.graph = area
	return l
}

// Draw draws the loaded sequence in an area. It reports a right click, which asks for the menu of edits.
func (t *Timeline) Draw(u *widget.UI, actions *action.Runner, area render.Rect) (menu bool) {
	f := frame{Timeline: t, UI: u, actions: actions, editor: &actions.Editor, view: actions.Editor.View()}
	footer := area.CutBottom(18)
	bar := area.CutBottom(12)
	f.lanes = layOut(area)

	menu = f.point()
	f.drawScrollBar(bar)
	outer := f.Clip(area)
	f.Fill(area, widget.Well)
	f.drawRuler()
	f.drawBeats()
	f.drawWave()
	f.drawRange()
	f.drawSpeed()
	f.drawFlaws()
	f.drawShots()
	f.drawKeys()
	f.drawMarkers()
	f.drawBox()
	f.drawPlayhead()
	f.Clip(outer)
	f.drawFooter(footer)
	return menu
}

func (f *frame) sequence() *sequence.Sequence { return f.editor.Sequence() }

// pixel returns the seconds in one.
func (f *frame) pixel() float64 { return f.view.Length() / (f.all.W - 2*edge) }

// x returns where a time is. One that is far out of sight is brought nearer, to where it can be drawn exactly.
func (f *frame) x(seconds float64) float64 {
	const far = 1e4
	return f.all.X + edge + max(-far, min((seconds-f.view.From)/f.pixel(), far))
}

func (f *frame) timeAt(x float64) float64 { return f.view.From + (x-f.all.X-edge)*f.pixel() }

// inSight returns the times at the very sides.
func (f *frame) inSight() (from, to float64) {
	return max(0, f.timeAt(f.all.X)), f.timeAt(f.all.X + f.all.W)
}

// span returns the part of a lane between two times.
func (f *frame) span(lane render.Rect, from, to float64) render.Rect {
	lane.X = f.x(from)
	lane.W = f.x(to) - lane.X
	return lane
}

// upright returns a line across a lane at a time.
func (f *frame) upright(lane render.Rect, seconds, width float64) render.Rect {
	lane.X = math.Round(f.x(seconds) - width/2)
	lane.W = width
	return lane
}

// under returns the lanes from one on down.
func (f *frame) under(lane render.Rect) render.Rect {
	lane.H = f.all.Y + f.all.H - lane.Y
	return lane
}

// shotEnd returns when a shot stops showing: at the next cut, or for the last at its last key.
func shotEnd(q *sequence.Sequence, shot int) float64 {
	if shot+1 < len(q.Shots) {
		return q.Shots[shot+1].Start()
	}
	return q.End()
}
