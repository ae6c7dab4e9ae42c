package scene

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// farthestAside is how far a walker may be seen from its line, in its heights.
const farthestAside = 0.4

// company is the people who walk one line. They are seen to step aside for each other, while what is solid of them
// keeps to the line, so that a path which was clear of them stays clear.
type company struct {
	line   []geom.XYZ
	frame  Transform // of the line
	routes []*route
}

// join adds a walker, and returns how far it stands aside at a time, in the world.
func (c *company) join(r *route) func(seconds float64) r3.Vec {
	index := len(c.routes)
	c.routes = append(c.routes, r)
	return func(seconds float64) r3.Vec { return c.aside(index, seconds) }
}

func (c *company) aside(index int, seconds float64) r3.Vec {
	const near, far, step = 0.3, 0.9, 0.2 // heights between two who give way fully and not at all; heights aside
	own := c.routes[index]
	here := own.position(seconds)
	steps := 0.0
	for i, other := range c.routes {
		apart := geom.Length(r3.Sub(other.position(seconds), here)) / own.height
		share := geom.Smooth((far - apart) / (far - near))
		if i < index {
			steps += share
		} else if i > index {
			steps -= share
		}
	}
	if steps == 0 {
		return r3.Vec{}
	}
	return c.frame.direction(r3.Scale(geom.Clamp(steps*step, -farthestAside, farthestAside)*own.height, c.left(here)))
}

// left returns the unit direction across the line at a point on it, which turns smoothly round a corner.
func (c *company) left(at r3.Vec) r3.Vec {
	const corner = 0.25 // m² within which two legs weigh alike
	var along r3.Vec
	for i := 1; i < len(c.line); i++ {
		from := c.line[i-1].Vec()
		leg := r3.Sub(c.line[i].Vec(), from)
		closest := geom.Along(from, leg, geom.Clamp(r3.Dot(r3.Sub(at, from), leg)/r3.Norm2(leg), 0, 1))
		off := r3.Norm2(r3.Sub(at, closest)) + corner
		along = geom.Along(along, geom.Limit(leg, 0.01), 1/(off*off))
	}
	return geom.Facing(geom.Flat(along)).Apply(r3.Vec{Y: 1})
}
