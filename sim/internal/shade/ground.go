package shade

import "math"

// coat is what the weather has left on a point.
type coat struct {
	colour vec     // of snow and leaves, times their share
	bare   float32 // the share of the surface's own colour that shows
	mirror float32 // the share that is smooth water
}

// coated reports whether weather may lie on a patch.
func (f *frame) coated(p *patch) bool { return f.lying && p.normal.z > steepest }

// steepest is the Z of the normal of the steepest slope on which anything lies.
const steepest = 0.4

// openSky returns the share of what falls that reaches a point.
func (f *frame) openSky(point, normal vec) float32 {
	if f.shelter == nil {
		return 1
	}
	return within(2.5 * f.shelter.passes(point, normal)) // it blows in under what is thin
}

// coatAt lays water, then leaves, then snow.
func (f *frame) coatAt(r *receiver, depth float32) coat {
	w := &f.surroundings.Weather
	open := f.openSky(r.point, r.flat) * eased(3*(r.normal.z-steepest))
	x, y := f.Lens.Position.X+float64(r.point.x), f.Lens.Position.Y+float64(r.point.y)
	pixel := depth / float32(f.Lens.Focal) / root(abs(r.toEye.dot(r.flat))+0.01) // m that one covers
	c := coat{bare: 1}
	if w.Wet > 0 {
		wet := open * root(float32(w.Wet))
		puddle := open * patches(x/2, y/2, 0.45*float32(w.Wet), pixel/2)
		c.bare = 1 - 0.5*wet - 0.2*puddle
		c.mirror = max(0.35*wet, puddle)
	}
	if w.FallenLeaves > 0 {
		for layer := range 3 {
			colour, share := fallenLeaf(x, y, layer, float32(w.FallenLeaves), pixel)
			c.add(colour, open*share)
		}
	}
	if w.FallenSnow > 0 {
		grain := bumps(12*x, 12*y, 12*pixel)
		white := vec{1.15, 1.2, 1.28}.scaled(1 + 0.15*bumps(x, y, pixel) + 0.08*grain)
		amount := float32(w.FallenSnow)
		c.add(white, open*patches(y, x, amount+0.6*amount*(1-amount)*grain, pixel+0.1))
	}
	return c
}

// add lays a colour over a share of it.
func (c *coat) add(colour vec, share float32) {
	c.colour = c.colour.toward(colour, share)
	c.bare *= 1 - share
	c.mirror *= 1 - share
}

// lightCoated is the end of [frame.light] for a point with a coat. Water mirrors the sky, most at a glance.
func (f *frame) lightCoated(c *coat, r *receiver, clearness float32, into *lighting) {
	facing := within(r.toEye.dot(r.normal))
	glance := (1 - facing) * (1 - facing)
	share := c.mirror * (0.04 + 0.7*glance*glance)
	sky := f.sky.seen(r.normal.scaled(2 * facing).sub(r.toEye))
	into.scale = into.scale.scaled(c.bare * (1 - share))
	into.extra = into.extra.along(r.matt.times(c.colour).along(sky, share), clearness)
}

// scatter returns a number from 0 to 1 that looks random, and depends only on three others.
func scatter(x, y float64, strand int) float32 {
	bits := uint64(int64(x))*0x9E3779B97F4A7C15 + uint64(int64(y))*0xC2B2AE3D27D4EB4F
	bits += uint64(strand) * 0x165667B19E3779F9
	bits = (bits ^ bits>>31) * 0xBF58476D1CE4E5B9
	bits = (bits ^ bits>>29) * 0x94D049BB133111EB
	return float32(bits>>40) / (1 << 24)
}

// bumps wanders about 0, by up to 1, over distances of about 1 and less. It leaves out what is finer than a pixel.
func bumps(x, y float64, pixel float32) (sum float32) {
	for octave, weight := range [...]float32{1.1, 0.6, 0.3} {
		left, top := math.Floor(x), math.Floor(y)
		right, below := eased(float32(x-left)), eased(float32(y-top))
		upper := lerp(scatter(left, top, octave), scatter(left+1, top, octave), right)
		lower := lerp(scatter(left, top+1, octave), scatter(left+1, top+1, octave), right)
		sum += weight * within(1.5-2*pixel) * (lerp(upper, lower, below) - 0.5)
		x, y = 2.2*x+1.5*y, 2.2*y-1.5*x // turned, so that no grid shows
		pixel *= 2.7
	}
	return sum
}

// patches is 1 over about a share of the ground, and 0 over the rest. Far away it is that share.
func patches(x, y float64, share, pixel float32) float32 {
	near := eased(0.5 + (bumps(x, y, pixel)+1.5*(share-0.5))/(0.1+pixel))
	return lerp(near, share, within(pixel-0.2))
}

// fallenLeaf returns the colour of one layer of leaves, and its share of a pixel. Each square of a grid may hold one.
func fallenLeaf(x, y float64, layer int, amount, pixel float32) (colour vec, share float32) {
	const square, filled = 0.2, 0.22 // m; the share of it that a leaf covers
	sin, cos := math.Sincos(float64(layer) + 0.4)
	x, y = (x*cos+y*sin)/square, (y*cos-x*sin)/square
	left, top := math.Floor(x), math.Floor(y)
	own := func(strand int) float32 { return scatter(left, top, 8*layer+strand) }
	if own(0) < amount {
		tip := vec{x: own(1) - 0.5, y: own(2) - 0.5}.unit().scaled(2.4)
		right, up := float32(x-left)-0.4-0.2*own(3), float32(y-top)-0.4-0.2*own(4)
		share = leafCovers(right*tip.x+up*tip.y, right*tip.y-up*tip.x, 2.4*pixel/square)
	}
	blurred := within(3*pixel/square - 0.5)
	return leafColour(own(5)).toward(leafColour(0.5), blurred), lerp(share, filled*amount, blurred)
}

// leafCovers returns the share of a pixel that lies on a leaf, whose stalk and tip are at -1 and 1 along it.
func leafCovers(along, aside, pixel float32) float32 {
	halfWidth := 0.5 * (1 - along*along) * (1 - 0.35*along)
	return within(0.5+(halfWidth-abs(aside))/pixel) * within(4*(1-abs(along)))
}

// leafColour runs from red through rust to yellow.
func leafColour(share float32) vec {
	return vec{0.22, 0.025, 0.01}.toward(vec{0.55, 0.28, 0.02}, share*share)
}
