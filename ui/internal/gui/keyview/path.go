package keyview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// pieces is how many straight lines stand for a span, at the most. It is a power of two.
const pieces = 32

// samples are positions at even times from one key to the next.
type samples [pieces + 1]r3.Vec

// path is the curve through some keys. A span is sampled when it is first drawn in detail, and kept until an edit
// comes near it.
type path struct {
	keys  []sequence.Key // which never change
	spans []*samples     // nil where there are none yet
	shown []shownKey     // in the view of this frame
}

type shownKey struct {
	at      render.Point
	visible bool
}

// follow makes it the path through some keys.
func (p *path) follow(keys []sequence.Key) {
	const before, after = 2, 2 // the spans that a key shapes
	switch {
	case len(keys) != len(p.keys):
		p.spans = make([]*samples, max(0, len(keys)-1))
		p.shown = make([]shownKey, len(keys))
	case len(keys) > 0 && &keys[0] != &p.keys[0]:
		for i := range keys {
			if keys[i] != p.keys[i] {
				clear(p.spans[max(0, i-before):min(i+after, len(p.spans))])
			}
		}
	}
	p.keys = keys
}

func (p *path) camera() *sequence.Camera {
	return sequence.NewCamera(&sequence.Sequence{Shots: []sequence.Shot{{Keys: p.keys}}}, sequence.Setting{})
}

func (p *path) timeIn(span int, share float64) float64 {
	return geom.Lerp(p.keys[span].Time, p.keys[span+1].Time, share)
}

func (p *path) samples(span int) *samples {
	if p.spans[span] == nil {
		p.spans[span] = new(samples)
		camera := p.camera()
		for i := range pieces {
			p.spans[span][i], _ = camera.PositionAt(p.timeIn(span, float64(i)/pieces))
		}
		p.spans[span][pieces] = p.keys[span+1].Position.Vec()
	}
	return p.spans[span]
}

// project finds where the keys appear, and returns how many are in sight.
func (p *path) project(view *render.View) (count int) {
	for i := range p.keys {
		shown := &p.shown[i]
		shown.at, shown.visible = view.Project(p.keys[i].Position.Vec())
		if shown.visible {
			count++
		}
	}
	return count
}

// trace gives the straight lines that stand for a projected span. There are at most some, a power of two.
func (p *path) trace(view *render.View, span, most int, line func(from, to render.Point)) {
	const shortest = 5 // pixels
	from, to := p.shown[span], p.shown[span+1]
	length := distance(from.at, to.at)
	if !from.visible && !to.visible && !p.nearSight(view, span, length) {
		return
	}
	count := most
	for count > 1 && length < shortest*float64(count) {
		count /= 2
	}
	last := p.keys[span].Position.Vec()
	for i := 1; i <= count; i++ {
		next, shown := p.keys[span+1].Position.Vec(), to
		if i < count {
			next = p.samples(span)[i*pieces/count]
			shown.at, shown.visible = view.Project(next)
		}
		if from.visible && shown.visible {
			line(from.at, shown.at)
		} else if a, b, visible := view.ProjectLine(last, next); visible {
			line(a, b)
		}
		last = next
		from = shown
	}
}

// nearSight reports whether a span, whose keys appear some pixels apart, may pass through a view that has neither.
func (p *path) nearSight(view *render.View, span int, pixels float64) bool {
	wider := *view
	wider.Area = view.Area.Inset(-pixels/2, -pixels/2) // the curve strays by a third at most
	_, _, visible := wider.ProjectLine(p.keys[span].Position.Vec(), p.keys[span+1].Position.Vec())
	return visible
}

// timeNearest returns the time at which a span appears nearest to a place.
func (p *path) timeNearest(view *render.View, span int, at render.Point) (seconds float64) {
	const probes = 1000
	camera := p.camera()
	least := math.Inf(1)
	for probe := range probes + 1 {
		when := p.timeIn(span, float64(probe)/probes)
		position, _ := camera.PositionAt(when)
		if shown, visible := view.Project(position); visible && distance(shown, at) < least {
			least = distance(shown, at)
			seconds = when
		}
	}
	return seconds
}

// targetPath is the path of a target, which is empty unless that has keys.
type targetPath struct {
	path
	given []sequence.TargetKey
}

func (p *targetPath) follow(given []sequence.TargetKey) {
	if slices.Equal(given, p.given) {
		return
	}
	p.given = given
	keys := make([]sequence.Key, len(given))
	for i, key := range given {
		keys[i] = sequence.Key{Time: key.Time, Position: key.Position}
	}
	p.path.follow(keys)
}

// resized returns a list with a length, which keeps what it can of another.
func resized[T any](list []T, length int) []T {
	if length <= len(list) {
		return slices.Delete(list, length, len(list))
	}
	return append(list, make([]T, length-len(list))...)
}
