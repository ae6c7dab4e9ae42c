package sensor

import (
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

// Distortion bends a picture as AirSim does. Brown's polynomial leads from a place in the picture to the place in a
// pinhole's picture that is shown there. Both are in widths right of the middle and heights below it. So a positive
// K1 gives a barrel, and the numbers are not OpenCV's. The zero value is no distortion.
type Distortion struct{ K1, K2, K3, P1, P2 float64 }

// Validate returns a [setting.Error] for a distortion that is absurd, or that folds the picture over itself.
func (d Distortion) Validate() error {
	const steps, leastArea = 16, 0.01
	if d == (Distortion{}) {
		return nil
	}
	if err := (setting.Range{Min: -10, Max: 10}).Check("distortion", d.K1, d.K2, d.K3, d.P1, d.P2); err != nil {
		return err
	}
	for i := range steps + 1 {
		for j := range steps + 1 {
			right, down := d.slopes(r2.Vec{X: float64(i)/steps - 0.5, Y: float64(j)/steps - 0.5})
			if r2.Cross(right, down) < leastArea {
				return setting.Errorf("distortion", "would fold the picture over itself")
			}
		}
	}
	return nil
}

// straighten returns the pinhole's place for one in the picture. Past an edge, where the polynomial may fold, the
// shift stays that of the edge.
func (d Distortion) straighten(place r2.Vec) r2.Vec {
	inside := inPicture(place)
	x, y := inside.X, inside.Y
	square := x*x + y*y
	radial := square * (d.K1 + square*(d.K2+square*d.K3))
	return r2.Vec{
		X: place.X + x*radial + 2*d.P1*x*y + d.P2*(square+2*x*x),
		Y: place.Y + y*radial + 2*d.P2*x*y + d.P1*(square+2*y*y),
	}
}

func inPicture(place r2.Vec) r2.Vec {
	return r2.Vec{X: geom.Clamp(place.X, -0.5, 0.5), Y: geom.Clamp(place.Y, -0.5, 0.5)}
}

// slopes returns the derivatives of straighten. They are taken from the side of the middle, to hold on an edge.
func (d Distortion) slopes(place r2.Vec) (right, down r2.Vec) {
	const inward = 1e-7
	here := d.straighten(place)
	slope := func(axis r2.Vec) r2.Vec {
		step := inward
		if r2.Dot(place, axis) > 0 {
			step = -inward
		}
		return r2.Scale(1/step, r2.Sub(d.straighten(r2.Add(place, r2.Scale(step, axis))), here))
	}
	return slope(r2.Vec{X: 1}), slope(r2.Vec{Y: 1})
}

// bend is the inverse of straighten, by Newton's method. A step that leads no nearer is halved.
func (d Distortion) bend(straight r2.Vec) r2.Vec {
	const tries, closeEnough = 60, 1e-8
	place, stride := inPicture(straight), 1.0
	miss := r2.Sub(straight, d.straighten(place))
	for i := 0; i < tries && r2.Norm2(miss) > closeEnough*closeEnough; i++ {
		right, down := d.slopes(place)
		step := r2.Vec{X: r2.Cross(miss, down), Y: r2.Cross(right, miss)}
		next := r2.Add(place, r2.Scale(stride/r2.Cross(right, down), step))
		if nextMiss := r2.Sub(straight, d.straighten(next)); r2.Norm2(nextMiss) < r2.Norm2(miss) {
			place, miss, stride = next, nextMiss, 1
		} else {
			stride /= 2
		}
	}
	return place
}

// optics is a lens with its distortion.
type optics struct {
	scene.Lens
	Distortion Distortion
}

// optics returns the geometry of a camera.
func (m *Moment) optics(s *Spec) optics { return optics{m.Lens(s), s.Distortion} }

// Ray returns the direction through the middle of a pixel, in the camera's frame, at a depth of 1.
func (o *optics) Ray(column, row int) r3.Vec {
	if o.Distortion == (Distortion{}) {
		return o.Lens.Ray(column, row)
	}
	width, height := float64(o.Width), float64(o.Height)
	place := o.Distortion.straighten(r2.Vec{X: (float64(column)+0.5)/width - 0.5, Y: (float64(row)+0.5)/height - 0.5})
	return r3.Vec{X: 1, Y: -place.X * width / o.Focal, Z: -place.Y * height / o.Focal}
}

// project returns the column and the row at which a point of the world shows, unless it is behind the camera. They
// are whole in the middle of a pixel, and may lie outside the picture.
func (o *optics) project(point r3.Vec) (pixel r2.Vec, ahead bool) {
	return o.pixel(o.Attitude.Undo(r3.Sub(point, o.Position)))
}

// pixel is the inverse of Ray, for a direction of any length.
func (o *optics) pixel(ray r3.Vec) (pixel r2.Vec, ahead bool) {
	const nearest = 1e-6 // m
	if ray.X < nearest {
		return r2.Vec{}, false
	}
	width, height := float64(o.Width), float64(o.Height)
	place := r2.Vec{X: -ray.Y / ray.X * o.Focal / width, Y: -ray.Z / ray.X * o.Focal / height}
	if o.Distortion != (Distortion{}) {
		place = o.Distortion.bend(place)
	}
	return r2.Vec{X: (place.X+0.5)*width - 0.5, Y: (place.Y+0.5)*height - 0.5}, true
}
