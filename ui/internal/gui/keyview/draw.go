package keyview

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// The more keys are in sight, the less is drawn of each, so that the picture stays readable and quick.
const (
	lineBudget   = 2000 // for the curves, unless there are more spans than that
	mostDetailed = 150  // keys that are round, and show their aim
	mostFrustums = 24   // selected keys
	nearby       = 3    // spans on either side of the handles or the playhead, which are always drawn in full
)

var (
	curveColour    = widget.Accent
	selectedColour = widget.Amber
	targetColour   = render.RGB(0xff8fd0)
)

// stroke is a straight piece of a shot's curve.
type stroke struct {
	from, to render.Point
	span     editor.Ref // its first key
}

// painter draws one frame.
type painter struct {
	*Layer
	ui       *widget.UI
	editor   *editor.Editor
	anchor   point
	pieces   int // of a span, at the most
	detailed bool
	rings    []ring // of the targets that have been drawn
}

// Draw adds the curve, the keys, the targets and the handles to a view. Text keeps to the part that is free.
func (l *Layer) Draw(u *widget.UI, e *editor.Editor, view render.View, free render.Rect) {
	l.view = view
	l.drawn = true
	l.strokes = l.strokes[:0]
	inSight := l.follow(e)
	p := painter{Layer: l, ui: u, editor: e, anchor: l.anchor(e), pieces: pieces, detailed: inSight <= mostDetailed}
	for p.pieces > 1 && p.pieces*inSight > lineBudget {
		p.pieces /= 2
	}
	if len(l.shots) > 0 {
		p.drawShots()
		p.drawSelection()
	}
	for i, target := range e.Document.Show().Targets {
		p.drawTarget(&target, &l.targets[i].path)
	}
	p.drawNames(free)
	p.drawHovered()
	p.drawHandles(free)
}

// follow brings the paths in line with the show and the view, and returns how many keys are in sight.
func (l *Layer) follow(e *editor.Editor) (inSight int) {
	var shots []sequence.Shot
	if q := e.Sequence(); q != nil {
		shots = q.Shots
	}
	l.shots = resized(l.shots, len(shots))
	for i := range shots {
		l.shots[i].follow(shots[i].Keys)
		inSight += l.shots[i].project(&l.view)
	}
	targets := e.Document.Show().Targets
	l.targets = resized(l.targets, len(targets))
	for i := range targets {
		l.targets[i].follow(targets[i].Keys)
		inSight += l.targets[i].project(&l.view)
	}
	return inSight
}

func (p *painter) line(a, b r3.Vec, width float64, colour render.Colour) {
	if from, to, visible := p.view.ProjectLine(a, b); visible {
		p.ui.Line(from, to, width, colour)
	}
}

func (p *painter) dot(at render.Point, radius float64, colour render.Colour) {
	if p.detailed {
		p.ui.Disc(at, radius, colour)
	} else {
		p.ui.Fill(render.Rect{X: at.X, Y: at.Y}.Inset(-radius/2, -radius/2), colour)
	}
}

func (p *painter) drawShots() {
	playhead, _ := editor.KeyAt(p.editor.Sequence(), p.editor.Transport.Time)
	for shot := range p.shots {
		if shot != playhead.Shot {
			p.drawShot(shot, playhead, 1, curveColour.Fade(0.45))
		}
	}
	width := 1.0
	if p.detailed {
		width = 2
	}
	p.drawShot(playhead.Shot, playhead, width, curveColour)
}

func (p *painter) drawShot(shot int, playhead editor.Ref, width float64, colour render.Colour) {
	path := &p.shots[shot]
	for i := range path.spans {
		span := editor.Ref{Shot: shot, Key: i}
		most := p.pieces
		if near(span, playhead) || p.anchor.kind == cameraKey && near(span, p.anchor.key) {
			most = pieces
		}
		path.trace(&p.view, i, most, func(from, to render.Point) {
			p.ui.Line(from, to, width, colour)
			p.strokes = append(p.strokes, stroke{from, to, span})
		})
	}
	pale := widget.Ink.Fade(float64(colour.A))
	for i, shown := range path.shown {
		if !shown.visible {
			continue
		}
		if p.detailed {
			p.drawTick(&path.keys[i], pale.Fade(0.7))
		}
		p.dot(shown.at, 3.5, pale)
	}
}

func near(a, b editor.Ref) bool { return a.Shot == b.Shot && max(a.Key-b.Key, b.Key-a.Key) <= nearby }

// aim returns the attitude of a key, without the lean that its shot may add.
func (p *painter) aim(key *sequence.Key) geom.Rotation {
	roll := geom.FromEuler(geom.Radians(key.Roll), 0, 0)
	if track := p.editor.Transport.Tracks[key.LookAt]; track != nil {
		return geom.Facing(r3.Sub(track(key.Time), key.Position.Vec())).Mul(roll)
	}
	return geom.FromEuler(0, -geom.Radians(key.Tilt), geom.Radians(key.Heading)).Mul(roll)
}

func (p *painter) drawTick(key *sequence.Key, colour render.Colour) {
	const length = 16 // pixels
	position := key.Position.Vec()
	p.line(position, geom.Along(position, p.aim(key).Apply(r3.Vec{X: 1}), p.view.Metres(length, position)), 1.2, colour)
}

func (p *painter) drawFrustum(key *sequence.Key) {
	const length = 34 // pixels
	position := key.Position.Vec()
	aim := p.aim(key)
	sin, cos := math.Sincos(geom.Radians(key.FOV) / 2)
	var corners [4]r3.Vec
	for i, side := range [...]struct{ left, up float64 }{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		direction := aim.Apply(r3.Vec{X: cos, Y: side.left * sin, Z: side.up * sin / sim.Aspect})
		corners[i] = geom.Along(position, direction, p.view.Metres(length, position))
	}
	for i, corner := range corners {
		p.line(position, corner, 1, selectedColour.Fade(0.5))
		p.line(corner, corners[(i+1)%len(corners)], 1, selectedColour)
	}
}

func (p *painter) drawSelection() {
	selection := p.editor.Selection()
	for _, ref := range selection {
		key := &p.shots[ref.Shot].keys[ref.Key]
		if len(selection) <= mostFrustums || keyPoint(ref) == p.anchor {
			if droneIsThere := p.editor.Flight.Drone().Camera.Position == key.Position.Vec(); !droneIsThere {
				p.drawFrustum(key)
			}
			if track := p.editor.Transport.Tracks[key.LookAt]; track != nil {
				p.line(key.Position.Vec(), track(key.Time), 1, targetColour.Fade(0.6))
			}
		}
		if shown := p.shots[ref.Shot].shown[ref.Key]; shown.visible {
			p.dot(shown.at, 5, selectedColour)
		}
	}
}

// drawTarget draws a target's path and keys, and a ring where it is at the playhead.
func (p *painter) drawTarget(target *sequence.Target, path *path) {
	for i := range path.spans {
		path.trace(&p.view, i, p.pieces, func(from, to render.Point) { p.ui.Line(from, to, 1, targetColour.Fade(0.7)) })
	}
	for _, shown := range path.shown {
		if shown.visible {
			p.dot(shown.at, 3, targetColour)
		}
	}
	track := p.editor.Transport.Tracks[target.Name]
	if track == nil {
		return
	}
	if at, visible := p.view.Project(track(p.editor.Flight.SceneTime())); visible {
		p.ui.Ring(at, ringRadius, 1.5, targetColour)
		p.ui.Disc(at, 2, targetColour)
		p.rings = append(p.rings, ring{at, target.Name})
		p.ui.Landmark(at, "Target "+target.Name)
	}
}

func (p *painter) drawHovered() {
	position, exists := p.hovered.point.position(p.editor)
	if at, visible := p.view.Project(position); exists && visible {
		p.ui.Ring(at, reach, 1, widget.Ink)
	}
}

func (p *painter) drawHandles(free render.Rect) {
	position, exists := p.anchor.position(p.editor)
	if !exists {
		return
	}
	floor := p.editor.Document.Show().Stage.Centre[2]
	p.line(position, r3.Vec{X: position.X, Y: position.Y, Z: floor}, 1, selectedColour.Fade(0.35))
	for _, h := range handlesOf(&p.view, position) {
		h.draw(p.ui, h.freedom == p.hovered.handle)
	}
	if at, visible := p.view.Project(position); visible {
		p.ui.Disc(at, 5, selectedColour)
		p.ui.Landmark(at, "Move")
	}
	if p.Dragging() {
		p.drawCoordinates(position, free)
	}
}

// drawCoordinates writes a position in a corner, where it hides none of the work.
func (p *painter) drawCoordinates(position r3.Vec, free render.Rect) {
	const padding = 12 // pixels
	exact := func(metres float64) string { return text.Fixed(metres, 3) }
	words := fmt.Sprintf("X %s   Y %s   Z %s m", exact(position.X), exact(position.Y), exact(position.Z))
	plate := free.CutBottom(widget.RowHeight)
	plate.W = p.ui.Width(words, render.Body) + padding
	p.ui.Rounded(plate, 4, widget.Panel)
	p.ui.Say(plate, words, render.Body, render.Centre, widget.Ink)
}
