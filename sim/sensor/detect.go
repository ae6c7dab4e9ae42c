package sensor

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// Detection is a body that a camera sees. Its boxes in the picture count pixels from the top left corner.
type Detection struct {
	Body *scene.Placed
	Pose Pose // of its origin

	Middle r3.Vec // of the box round it, which is turned as it is
	Size   r3.Vec // m

	Box    r2.Box          // round all of it that is within the picture, hidden or not
	Seen   image.Rectangle // round the pixels that show it
	Pixels int             // that show it; 0 for one so small that it falls between them
}

// Class returns what kind of thing a body is: its first tag, or else its name without the numbers in it.
func Class(b *scene.Body) string {
	if len(b.Tags) > 0 && b.Tags[0] != "" {
		return b.Tags[0]
	}
	isNumber := func(word string) bool { return strings.Trim(word, "0123456789") == "" }
	return cmp.Or(strings.Join(slices.DeleteFunc(strings.Fields(b.Name), isNumber), " "), b.Name)
}

// Detect returns the wanted bodies that a camera sees, in the order of their IDs. The picture must be the one that
// [Moment.Shoot] made for it. The floor is no body.
func (m *Moment) Detect(s *Spec, p *Picture, wanted func(*scene.Placed) bool) (found []Detection) {
	view, shown := m.view(s, nil), p.shown()
	lens, field := m.optics(s), &p.Lens
	if p.distorted() {
		field = &p.bent.pinhole.Lens
	}
	for b := range view.Bodies() {
		if view.Hidden(b) || !wanted(b) {
			continue
		}
		d := shown[b]
		d.Body = b
		m.locate(&d)
		if d.Pixels > 0 || lens.glimpses(view, &d, s.Reach()) {
			d.Box = lens.box(&d, field)
			found = append(found, d)
		}
	}
	slices.SortFunc(found, func(a, b Detection) int {
		return cmp.Or(cmp.Compare(a.Body.ID, b.Body.ID), cmp.Compare(a.Body.Index, b.Body.Index))
	})
	return found
}

// shown returns the pixels of each body that has any.
func (p *Picture) shown() map[*scene.Placed]Detection {
	body := func(column, row int) *scene.Placed {
		if surface, ok := p.surface(row*p.Width + column); ok {
			return surface.Body
		}
		return nil
	}
	shown := map[*scene.Placed]Detection{}
	for row := range p.Height {
		for start, end := 0, 0; start < p.Width; start = end {
			b := body(start, row)
			for end < p.Width && body(end, row) == b {
				end++
			}
			d := shown[b]
			d.Pixels += end - start
			d.Seen = d.Seen.Union(image.Rect(start, row, end, row+1))
			shown[b] = d
		}
	}
	return shown
}

// locate gives a detection its pose and its box in the world.
func (m *Moment) locate(d *Detection) {
	place, own := d.Body.Place, d.Body.OwnBounds()
	d.Pose = Pose{place.Origin, place.Attitude()}
	d.Middle = r3.Add(place.Origin, d.Pose.Attitude.Apply(own.Center()))
	d.Size = own.Size()
	if drone := d.Body.Index - len(m.Scene.Bodies) - 1; 0 <= drone && drone < len(m.Drones) {
		d.Pose.Position = m.Drones[drone].Position // its body's origin is the middle of its box
	}
}

// glimpses reports whether the middle of a body is in plain sight, although no pixel may show it.
func (o *optics) glimpses(view *scene.Instant, d *Detection, reach float64) bool {
	at, ahead := o.project(d.Middle)
	if inside := o.fromCorner(at) == r2.Add(at, halfPixel); !ahead || !inside {
		return false
	}
	surface, _ := view.Cast(o.Position, r3.Unit(r3.Sub(d.Middle, o.Position)), reach)
	return surface.Body == d.Body
}

var halfPixel = r2.Vec{X: 0.5, Y: 0.5}

// fromCorner returns the nearest place in the picture to a column and a row, counted from its top left corner.
func (o *optics) fromCorner(pixel r2.Vec) r2.Vec {
	at := r2.Add(pixel, halfPixel)
	return r2.Vec{X: geom.Clamp(at.X, 0, float64(o.Width)), Y: geom.Clamp(at.Y, 0, float64(o.Height))}
}

// box goes round the part of a body that a pinhole sees.
// It starts from what is seen, since a distortion may bend an edge past its corners.
func (o *optics) box(d *Detection, field *scene.Lens) r2.Box {
	first := r2.Vec{X: float64(d.Seen.Min.X), Y: float64(d.Seen.Min.Y)}
	last := r2.Vec{X: float64(d.Seen.Max.X - 1), Y: float64(d.Seen.Max.Y - 1)}
	if d.Pixels == 0 {
		first, _ = o.project(d.Middle)
		last = first
	}
	for corner := range d.Body.CornersIn(field) {
		at, _ := o.project(corner)
		first = r2.Vec{X: min(first.X, at.X), Y: min(first.Y, at.Y)}
		last = r2.Vec{X: max(last.X, at.X), Y: max(last.Y, at.Y)}
	}
	return r2.Box{Min: o.fromCorner(first), Max: o.fromCorner(last)}
}

// Silhouette is how many pixels a body would cover if nothing hid it.
type Silhouette struct {
	Inside int // the picture
	Whole  int // in a picture three times as wide and as high
}

// Silhouettes draws each of a picture's detections alone, with no distortion.
func (p *Picture) Silhouettes(found []Detection) []Silhouette {
	all, zeros := make([]Silhouette, len(found)), make([]float32, p.Width*p.Height)
	for i, d := range found {
		// Rounding must not let more of it be seen than there is.
		all[i].Inside = max(d.Body.Covers(&p.Lens, 0, 0, zeros), d.Pixels)
		all[i].Whole = all[i].Inside
		for _, beside := range [...][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			all[i].Whole += d.Body.Covers(&p.Lens, beside[0], beside[1], zeros)
		}
	}
	return all
}
