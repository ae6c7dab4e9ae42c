package vehicle

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/hardware"
)

// Shape is the size and the look of a design, in metres in the body frame.
type Shape struct {
	Look
	Reach     float64 // from the origin to the furthest point of the hull
	Thinnest  float64 // the radius of its smallest sphere
	Clearance float64 // from the origin down to the ground, at rest
}

// Look is what a snapshot shows of it.
type Look struct {
	Wires  [][2]r3.Vec
	Disc   float64
	Places []r3.Vec
	Bounds r3.Box
	Size   float64
}

// outline draws the parts, and gives a description with no hull one that covers them.
func (d *Design) outline() {
	for _, line := range d.Lines {
		d.draw(line...)
	}
	var sag, spring float64
	d.Places = make([]r3.Vec, len(d.Parts))
	for i, p := range d.Parts {
		switch s := p.Spec.(type) {
		case *hardware.MotorSpec:
			d.Places[i] = s.Position.Vec()
		case *hardware.BoosterSpec:
			d.Places[i] = s.Position.Vec()
		case *hardware.SurfaceSpec:
			d.Places[i] = s.Position.Vec()
			along := r3.Scale(s.Chord/2, r3.Unit(s.Forward.Vec()))
			across := r3.Scale(s.Span/2, r3.Unit(r3.Cross(s.Lift.Vec(), s.Forward.Vec())))
			d.drawRing(s.Position, r3.Add(along, across), r3.Sub(along, across), 4)
		case *hardware.WheelSpec:
			d.Places[i] = s.Position.Vec()
			d.drawRing(s.Position, r3.Vec{X: s.Radius}, r3.Vec{Z: s.Radius}, 12)
			sag, spring = sag+s.Spring*(s.Radius-s.Position[2]), spring+s.Spring
		}
	}
	d.Size = 0.01
	for _, wire := range d.Wires {
		d.Size = max(d.Size, geom.Length(wire[0]), geom.Length(wire[1]))
	}
	for _, t := range d.thrusters {
		d.Size = max(d.Size, geom.Length(t.Position.Vec()))
	}
	d.sizeDiscs()
	if len(d.Hull) == 0 {
		d.coverParts()
	}
	d.Thinnest = math.Inf(1)
	for _, s := range d.Hull {
		half := r3.Vec{X: s.Radius, Y: s.Radius, Z: s.Radius}
		d.Thinnest = min(d.Thinnest, s.Radius)
		d.Bounds = d.Bounds.Union(r3.Box{Min: r3.Sub(s.Position.Vec(), half), Max: r3.Add(s.Position.Vec(), half)})
		d.Reach = max(d.Reach, geom.Length(s.Position.Vec())+s.Radius)
		d.Clearance = max(d.Clearance, s.Radius-s.Position[2])
	}
	if spring > 0 {
		d.Clearance = max(d.Clearance, (sag-d.full.Kg*geom.Gravity)/spring)
	}
}

func (d *Design) draw(points ...geom.XYZ) {
	for i := 1; i < len(points); i++ {
		d.Wires = append(d.Wires, [2]r3.Vec{points[i-1].Vec(), points[i].Vec()})
	}
}

func (d *Design) drawRing(centre geom.XYZ, u, v r3.Vec, sides int) {
	points := make([]geom.XYZ, sides+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points[i] = geom.XYZOf(geom.Along(geom.Along(centre.Vec(), u, cos), v, sin))
	}
	d.draw(points...)
}

// sizeDiscs makes the propellers as large as their neighbours allow.
func (d *Design) sizeDiscs() {
	d.Disc = 0.52 * d.Size
	if d.Autopilot != Hovers || d.Tanked {
		d.Disc = 0.13 * d.Size
	}
	for i, a := range d.thrusters {
		for _, b := range d.thrusters[:i] {
			if apart := geom.Length(geom.Flat(r3.Sub(a.Position.Vec(), b.Position.Vec()))); apart > 0.1*d.Size {
				d.Disc = min(d.Disc, 0.45*apart)
			}
		}
	}
}

// coverParts stands four spheres on the plane of the origin, so that a landed vehicle is at height 0.
func (d *Design) coverParts() {
	out, radius := 0.7*d.Size, 0.55*d.Size
	for _, corner := range [...][2]float64{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
		d.Hull = append(d.Hull, Sphere{geom.XYZ{out * corner[0], out * corner[1], radius}, radius})
	}
}
