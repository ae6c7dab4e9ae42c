// Package keyview lays the loaded sequence and the show's targets over a 3D view, where the pointer selects and
// drags their keys.
package keyview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/editor"
)

// reach is how near the pointer must come to a thing, in pixels.
const reach = 8

// Layer is what lasts from one tick to the next. The zero value is ready to use.
type Layer struct {
	view    render.View // as it was last drawn, which is what a person points at
	drawn   bool
	shots   []path
	targets []targetPath
	strokes []stroke // of the shots, as they were last drawn

	chosen  point // that was last clicked
	hovered pick
	gesture *gesture // nil while the button is up
}

type kind int

const (
	nothing kind = iota
	cameraKey
	targetPlace
)

// point is something that can be selected and moved.
type point struct {
	kind  kind
	key   editor.Ref
	place editor.TargetPlace
}

func keyPoint(key editor.Ref) point { return point{kind: cameraKey, key: key} }

func placePoint(target string, key int) point {
	return point{kind: targetPlace, place: editor.TargetPlace{Target: target, Key: key}}
}

// position returns where a point is, and whether it still exists.
func (p point) position(e *editor.Editor) (r3.Vec, bool) {
	var found *geom.XYZ
	switch q := e.Sequence(); {
	case p.kind == targetPlace:
		found = p.place.In(e.Document.Show().Targets)
	case p.kind == cameraKey && q != nil && p.key.Shot < len(q.Shots) && p.key.Key < len(q.Shots[p.key.Shot].Keys):
		found = &p.key.In(q).Position
	}
	if found == nil {
		return r3.Vec{}, false
	}
	return found.Vec(), true
}

// anchor returns the point that has the handles: one of the selected keys, or else the chosen place of a target.
func (l *Layer) anchor(e *editor.Editor) point {
	selection := e.Selection()
	switch {
	case len(selection) == 0 && l.chosen.kind == targetPlace:
		return l.chosen
	case len(selection) == 0:
		return point{}
	case l.chosen.kind == cameraKey && e.IsSelected(l.chosen.key):
		return l.chosen
	}
	return keyPoint(selection[0])
}

// choose makes a point the selection, or adds a key to it.
func (l *Layer) choose(e *editor.Editor, p point, adding bool) {
	l.chosen = p
	switch {
	case p.kind != cameraKey:
		e.Select()
	case adding:
		e.Select(append(slices.Clone(e.Selection()), p.key)...)
	default:
		e.Select(p.key)
	}
}

// pick is what is under the pointer. A handle may lie over a point.
type pick struct {
	point  point
	handle freedom // none for no handle
}

func (l *Layer) pick(e *editor.Editor, at render.Point) pick {
	anchor := l.anchor(e)
	found := pick{point: l.nearestPoint(e, at, anchor)}
	if position, exists := anchor.position(e); exists && found.point != anchor {
		found.handle = handleAt(handlesOf(&l.view, position), at)
	}
	return found
}

// nearestPoint returns the one within reach. Of several at one place, as in a hold, it returns the preferred one.
func (l *Layer) nearestPoint(e *editor.Editor, at render.Point, preferred point) (nearest point) {
	const tie = 0.5 // pixels
	least := float64(reach)
	away := func(position r3.Vec) float64 {
		if shown, visible := l.view.Project(position); visible {
			return distance(shown, at)
		}
		return math.Inf(1)
	}
	consider := func(p point, position geom.XYZ) {
		if pixels := away(position.Vec()); pixels < least {
			least = pixels
			nearest = p
		}
	}
	if q := e.Sequence(); q != nil {
		for shot := range q.Shots {
			for i := range q.Shots[shot].Keys {
				consider(keyPoint(editor.Ref{Shot: shot, Key: i}), q.Shots[shot].Keys[i].Position)
			}
		}
	}
	for _, target := range e.Document.Show().Targets {
		if target.Position != nil {
			consider(placePoint(target.Name, 0), *target.Position)
		}
		for i, key := range target.Keys {
			consider(placePoint(target.Name, i), key.Position)
		}
	}
	if position, exists := preferred.position(e); exists && away(position) < least+tie {
		return preferred
	}
	return nearest
}

func distance(a, b render.Point) float64 {
	x, y := a.X-b.X, a.Y-b.Y
	return math.Sqrt(x*x + y*y)
}

// distanceToLine returns the pixels from a place to the nearest part of a line.
func distanceToLine(at, from, to render.Point) float64 {
	x, y := to.X-from.X, to.Y-from.Y
	share := geom.Clamp(((at.X-from.X)*x+(at.Y-from.Y)*y)/max(x*x+y*y, 1e-12), 0, 1)
	return distance(at, from.Add(share*x, share*y))
}
