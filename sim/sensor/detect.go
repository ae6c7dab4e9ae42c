package sensor

import (
	"cmp"
	"image"
	"math"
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
	for b := range view.Bodies() {
		if view.Hidden(b) || !wanted(b) {
			continue
		}
		d := shown[b]
		d.Body = b
		m.locate(&d)
		if d.Pixels > 0 || p.glimpses(view, &d, s.Reach()) {
			d.Box = p.box(&d)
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
func (p *Picture) glimpses(view *scene.Instant, d *Detection, reach float64) bool {
	way := r3.Sub(d.Middle, p.Position)
	ray := p.Attitude.Undo(way)
	within := func(aside float64, pixels int) bool { return math.Abs(aside)*p.Focal < ray.X*float64(pixels)/2 }
	if !within(ray.Y, p.Width) || !within(ray.Z, p.Height) {
		return false
	}
	surface, _ := view.Cast(p.Position, r3.Unit(way), reach)
	return surface.Body == d.Body
}

func (p *Picture) box(d *Detection) r2.Box {
	box := r2.Box{Min: r2.Vec{X: float64(p.Width), Y: float64(p.Height)}}
	grow := func(column, row float64) {
		x, y := geom.Clamp(column+0.5, 0, float64(p.Width)), geom.Clamp(row+0.5, 0, float64(p.Height))
		box.Min = r2.Vec{X: min(box.Min.X, x), Y: min(box.Min.Y, y)}
		box.Max = r2.Vec{X: max(box.Max.X, x), Y: max(box.Max.Y, y)}
	}
	projection := p.Projection()
	for corner := range d.Body.CornersIn(&p.Lens) {
		at := projection.Point(corner)
		grow(at.Y/at.X, at.Z/at.X)
	}
	return box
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
