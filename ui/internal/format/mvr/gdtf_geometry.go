package mvr

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// body is the geometry of a fixture in one mode, at rest, with its references followed.
type body struct {
	*budget
	tops  map[string]*element // which a reference can name
	parts map[string][]*part  // by name
	beams []*part
}

// part is one geometry.
type part struct {
	parent   *part
	place    scene.Transform // in the fixture, m
	doubtful bool            // a position on the way to it cannot be used
	breaks   referenceBreaks
}

// referenceBreaks say where a reference puts the channels of the geometry that it repeats.
type referenceBreaks struct {
	shifts map[int]int    // slots, by break
	last   referenceBreak // for channels whose break is "Overwrite"
}

type referenceBreak struct{ number, shift int }

// newBody starts from the geometry that a mode names, or from every one at the top if there is no such.
func newBody(geometries *element, root string, b *budget) *body {
	made := &body{budget: b, tops: map[string]*element{}, parts: map[string][]*part{}}
	roots := geometries.all("")
	for _, top := range roots {
		made.tops[top.attr("Name")] = top
	}
	if top := made.tops[root]; top != nil {
		roots = []*element{top}
	}
	for _, top := range roots {
		made.add(top, &part{place: scene.Scaling(1)}, 0)
	}
	return made
}

func (b *body) add(e *element, parent *part, depth int) {
	if b.step(placeCost+e.size()) != nil || b.check(int64(depth), maxDepth, "levels of geometry") != nil {
		return
	}
	local, ok := position(e.attr("Position"))
	p := &part{parent: parent, place: parent.place.After(local), doubtful: parent.doubtful || !ok, breaks: parent.breaks}
	b.parts[e.attr("Name")] = append(b.parts[e.attr("Name")], p)
	if e.name == "GeometryReference" { // it stands in for the geometry that it names
		p.breaks = readBreaks(e)
		if e = b.tops[e.attr("Geometry")]; e == nil {
			return
		}
		b.parts[e.attr("Name")] = append(b.parts[e.attr("Name")], p)
	}
	if e.name == "Beam" {
		b.beams = append(b.beams, p)
	}
	for i := 0; i < len(e.children) && b.err == nil; i++ {
		b.add(e.children[i], p, depth+1)
	}
}

func readBreaks(reference *element) referenceBreaks {
	breaks := referenceBreaks{shifts: map[int]int{}}
	for _, e := range reference.all("Break") {
		breaks.last.number = breakNumber(e.attr("DMXBreak"))
		breaks.last.shift = max(parseAddress(e.attr("DMXOffset")).slot, 1) - 1
		if _, seen := breaks.shifts[breaks.last.number]; !seen {
			breaks.shifts[breaks.last.number] = breaks.last.shift
		}
	}
	return breaks
}

// named returns every part with a name. If there is none, it returns one at the fixture's origin.
func (b *body) named(name string) []*part {
	if parts := b.parts[name]; len(parts) > 0 {
		return parts
	}
	return []*part{{place: scene.Scaling(1), doubtful: name != ""}}
}

// position reads four rows of a matrix, whose columns are three axes and an origin in metres.
func position(text string) (scene.Transform, bool) {
	const farthest = 10 // m
	v := numbers(text)
	if len(v) != 16 {
		return scene.Scaling(1), text == ""
	}
	column := func(i int) r3.Vec { return r3.Vec{X: v[i], Y: v[4+i], Z: v[8+i]} }
	t := scene.Transform{X: column(0), Y: column(1), Z: column(2), Origin: column(3)}
	if !t.Usable() || geom.Length(t.Origin) > farthest {
		return scene.Scaling(1), false
	}
	return scene.Placing(t.Origin, t.Attitude(), r3.Vec{X: 1, Y: 1, Z: 1}), !mirrored(t)
}

// carries reports whether another part is this one, or moves with it.
func (p *part) carries(other *part) bool {
	for other != nil && other != p {
		other = other.parent
	}
	return other == p
}

// placeAxes finds the pivot and the turn. One part pans about its Z, the other tilts about its X, and the beam leaves
// along its own -Z. A beam that is tilted at rest moves the tilt range along.
func (t *Type) placeAxes(pan, tilt *part, b *body) {
	const askew = 0.01   // the sine of about half a degree
	const offAxis = 0.05 // m
	beam := tilt
	if i := slices.IndexFunc(b.beams, tilt.carries); i >= 0 {
		beam = b.beams[i]
	}
	up := pan.place.Z
	across := tilt.place.X
	shine := r3.Scale(-1, beam.place.Z)
	t.Pivot = geom.XYZOf(tilt.place.Origin).Round(4)
	if cmp.Or(pan.doubtful, tilt.doubtful, beam.doubtful) {
		t.note("A geometry of the GDTF file is missing or has no usable position, so the axes are a guess.")
	}
	panOnTilt := tilt != pan && tilt.carries(pan)
	if panOnTilt || math.Abs(r3.Dot(up, across)) > askew || math.Abs(r3.Dot(shine, across)) > askew {
		t.note("The fixture's axes are not those of a usual moving head, so its aim is a guess.")
		return
	}
	if geom.Length(r3.Cross(up, r3.Sub(tilt.place.Origin, pan.place.Origin))) > offAxis {
		t.note("The head tilts about a point off its pan axis, so the beam may miss by that distance.")
	}
	frame := scene.Transform{X: across, Y: r3.Cross(up, across), Z: up}
	t.Turn = frame.Attitude().Degrees().Round(3)
	atRest := geom.Degrees(math.Atan2(r3.Dot(shine, frame.Y), -r3.Dot(shine, up)))
	for i := range t.Tilt.Range {
		t.Tilt.Range[i] += math.Round(atRest*1000) / 1000
	}
}
