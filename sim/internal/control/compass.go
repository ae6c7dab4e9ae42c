package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// compassReach is the angle, in radians, within which a compass's series are exact to 1e-11.
const compassReach = 0.1

// Compass converts between angles and directions that change little from call to call. It works from the last
// exact result by a short series, which is several times quicker than the library's functions.
type Compass struct{ angle, sin, cos float64 }

// Turn returns the horizontal part of v, turned left by an angle.
func (c *Compass) Turn(v r3.Vec, angle float64) r3.Vec {
	d := angle - c.angle
	if d*d > compassReach*compassReach || c.sin == c.cos {
		c.sin, c.cos = math.Sincos(angle)
		c.angle, d = angle, 0
	}
	dd := d * d
	sin, cos := d*(1-dd*(1.0/6-dd*(1.0/120))), 1-dd*(0.5-dd*(1.0/24-dd*(1.0/720)))
	x, y := c.cos*v.X-c.sin*v.Y, c.sin*v.X+c.cos*v.Y
	return r3.Vec{X: cos*x - sin*y, Y: sin*x + cos*y}
}

// heading is [geom.Rotation.Heading].
func (c *Compass) heading(r geom.Rotation) float64 {
	along, across := r.Real*c.cos+r.Kmag*c.sin, r.Kmag*c.cos-r.Real*c.sin
	if across*across >= compassReach*compassReach*along*along {
		c.angle = math.Atan2(r.Kmag, r.Real)
		c.sin, c.cos = math.Sincos(c.angle)
		return geom.WrapAngle(2 * c.angle)
	}
	t := across / along
	tt := t * t
	return geom.WrapAngle(2 * (c.angle + t*(1-tt*(1.0/3-tt*(1.0/5-tt*(1.0/7-tt*(1.0/9)))))))
}
