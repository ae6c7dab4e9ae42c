package sim

import (
	"errors"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const (
	slideGap    = 0.01  // m that is left before what stops a slide, so that the vehicle does not lean on it
	slideStride = 1.0   // m of the way whose facets are searched at once
	slideFacets = 20000 // near one way, with one more for each stride
)

// Slide is [Drone.SetMotion] that takes the vehicle along the straight way there. It stops before the first body
// of the scene that its hull would hit, at rest, and that counts as a contact.
func (d *Drone) Slide(m Motion) error {
	if err := d.world.settings.Stage.checkInside(geom.XYZOf(m.Position)); err != nil {
		return err
	}
	way := r3.Sub(m.Position, d.craft.Position)
	length := geom.Length(way)
	if !d.world.solid() || d.ghost || length == 0 {
		return d.SetMotion(m)
	}
	along := r3.Scale(1/length, way)
	free, hit, err := d.firstHit(along, length)
	if err != nil {
		return err
	}
	if hit.Index == 0 {
		return d.SetMotion(m)
	}
	err = d.SetMotion(Motion{Position: geom.Along(d.craft.Position, along, free), Attitude: m.Attitude})
	if err == nil {
		hit.Object = d.world.scene.Name(hit.Index)
		d.report(hit)
		d.touch.until = 0 // the touch does not go on
	}
	return err
}

// firstHit returns how far the vehicle can go along a unit direction, and what it would hit within a length. The
// contact is zero if there is nothing.
func (d *Drone) firstHit(along r3.Vec, length float64) (free float64, hit Contact, err error) {
	w, craft, design := d.world, d.craft, d.craft.Design
	slack := design.Thinnest / 4 // m that a hull may dig in, so that it slides over what it stands on
	reach := design.Reach + slideStride/2
	count := 0
	meet := func(f scene.Facet) {
		count++
		if count > slideFacets {
			return
		}
		for _, sphere := range design.Hull {
			centre := r3.Add(craft.Position, craft.Attitude.Apply(sphere.Position.Vec()))
			if distance, c := approach(&f, centre, along, sphere.Radius-slack, length); distance < length {
				length, hit = distance, c
			}
		}
	}
	for gone := 0.0; gone < length; {
		middle := geom.Along(craft.Position, along, gone+slideStride/2)
		w.shownScene().Facets(middle, reach, w.SceneTime(), false, meet)
		count++ // a stride inside a vast body meets no facet, and still takes time
		if count > slideFacets {
			return 0, Contact{}, errors.New("the way passes too much to be checked; make shorter moves")
		}
		gone += max(slideStride, w.shownScene().Clearance(middle, length)-reach)
	}
	if hit.Index == 0 {
		return length, hit, nil
	}
	return max(0, length-(slack+slideGap)/-r3.Dot(hit.Normal, along)), hit, nil
}

// approach returns how far a sphere goes along a unit direction until it meets a facet, or else a limit. Their gap
// is a convex function of that distance, so Newton's steps never pass the meeting.
func approach(f *scene.Facet, centre, along r3.Vec, radius, limit float64) (float64, Contact) {
	const near = 1e-5 // m
	for gone := 0.0; gone < limit; {
		at := geom.Along(centre, along, gone)
		point := f.Nearest(at)
		out := r3.Sub(at, point)
		normal := r3.Unit(out)
		closing := -r3.Dot(normal, along)
		if !(closing > 1e-9) {
			break
		}
		gap := geom.Length(out) - radius
		if gap < near {
			return gone, Contact{Index: f.Body, Point: point, Normal: normal}
		}
		gone += gap / closing
	}
	return limit, Contact{}
}
