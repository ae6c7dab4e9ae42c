package timeline

import (
	"iter"
	"math"
	"sort"

	"drone-sim/render"
	"drone-sim/ui/internal/app/editor"
)

// part is something on the timeline that the pointer can take hold of.
type part struct {
	kind   kind
	key    editor.Ref // of a key; for a shot or a cut, its first
	marker int
}

type kind int

const (
	nothing kind = iota
	onRuler
	onMarker
	onShot
	onCut
	onKey
	onStartHandle
	onEndHandle
	onSpace
)

// reach is the pixels within which the pointer is on a key, a cut or a marker, and within which those attract.
const reach = 6

func (f *frame) partAt(p render.Point) part {
	switch {
	case f.ruler.Contains(p):
		return part{kind: onRuler}
	case f.markers.Contains(p):
		return f.markerAt(p.X)
	case f.shots.Contains(p):
		return f.shotAt(p.X)
	case f.keys.Contains(p):
		return f.keyAt(p)
	}
	return part{kind: onSpace}
}

// markerAt returns the marker whose flag is at a place. Around the flags, the lane is more of the ruler.
func (f *frame) markerAt(x float64) part {
	found := part{kind: onRuler}
	for i, marker := range f.sequence().Markers {
		if flag := f.flag(i); f.x(marker.Time)-reach <= x && x <= flag.X+flag.W {
			found = part{kind: onMarker, marker: i}
		}
	}
	return found
}

// flag returns the area of a marker's name, which ends at the next marker.
func (f *frame) flag(index int) render.Rect {
	markers := f.sequence().Markers
	flag := f.upright(f.markers, markers[index].Time, 1)
	if from, to := f.inSight(); markers[index].Time < from-200*f.pixel() || markers[index].Time > to {
		return flag
	}
	flag.W = f.Width(markers[index].Name, render.Small) + 9
	if next := index + 1; next < len(markers) && markers[next].Time >= markers[index].Time {
		flag.W = max(2, min(flag.W, f.x(markers[next].Time)-flag.X-2))
	}
	return flag
}

func (f *frame) shotAt(x float64) part {
	q := f.sequence()
	if len(q.Shots) == 0 {
		return part{kind: onSpace}
	}
	shot := q.ShotAt(f.timeAt(x + reach/2))
	block := f.block(shot)
	switch {
	case x < block.X-reach || x > block.X+block.W:
		return part{kind: onSpace}
	case x < block.X+min(reach, block.W/3):
		return part{kind: onCut, key: editor.Ref{Shot: shot}}
	}
	return part{kind: onShot, key: editor.Ref{Shot: shot}}
}

// block returns the area of a shot. The last one has room for its name, even with one key.
func (f *frame) block(shot int) render.Rect {
	q := f.sequence()
	block := f.span(f.shots, q.Shots[shot].Start(), shotEnd(q, shot))
	if shot == len(q.Shots)-1 {
		block.W = max(block.W, 48)
	}
	return block
}

func (f *frame) keyAt(p render.Point) part {
	if start, end, shown := f.handles(); shown && start.Inset(-1, -3).Contains(p) {
		return part{kind: onStartHandle}
	} else if shown && end.Inset(-1, -3).Contains(p) {
		return part{kind: onEndHandle}
	}
	found := part{kind: onSpace}
	nearest := float64(reach)
	for key, x := range f.keysInSight() {
		if distance := math.Abs(x - p.X); distance <= nearest {
			nearest = distance
			found = part{kind: onKey, key: key}
		}
	}
	return found
}

// keysInSight returns the keys in order, with where they are drawn.
func (f *frame) keysInSight() iter.Seq2[editor.Ref, float64] {
	q := f.sequence()
	from, to := f.inSight()
	return func(yield func(editor.Ref, float64) bool) {
		for shot := max(0, q.ShotAt(from)-1); shot < len(q.Shots) && q.Shots[shot].Start() <= to; shot++ {
			keys := q.Shots[shot].Keys
			first := sort.Search(len(keys), func(i int) bool { return keys[i].Time >= from })
			for i := first; i < len(keys) && keys[i].Time <= to; i++ {
				key := editor.Ref{Shot: shot, Key: i}
				if !yield(key, f.keyX(key)) {
					return
				}
			}
		}
	}
}

// aside is the pixels by which each of the two keys at one cut stands aside, so that both can be picked.
const aside = 5

// keyX returns where a key is drawn.
func (f *frame) keyX(r editor.Ref) float64 {
	shots := f.sequence().Shots
	seconds := shots[r.Shot].Keys[r.Key].Time
	switch {
	case r.Key == 0 && r.Shot > 0 && shots[r.Shot-1].End() == seconds:
		return f.x(seconds) + aside
	case r.Shot+1 < len(shots) && shots[r.Shot+1].Start() == seconds:
		return f.x(seconds) - aside
	}
	return f.x(seconds)
}

// handles returns the grips by which the selection is stretched, just outside its ends.
func (f *frame) handles() (start, end render.Rect, shown bool) {
	const width, gap = 5, 8
	if !f.editor.CanStretch() {
		return start, end, false
	}
	keys := f.editor.Selection()
	start = f.keys.Inset(0, 2)
	start.W = width
	end = start
	from, to := f.editor.SelectedSpan()
	start.X = f.x(from) - math.Abs(f.keyX(keys[0])-f.x(from)) - gap - width // outside both keys of a cut
	end.X = f.x(to) + math.Abs(f.keyX(keys[len(keys)-1])-f.x(to)) + gap
	return start, end, true
}
