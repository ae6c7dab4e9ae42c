package shade

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// boxes are the sides of those round the eye in which specks are drawn, in metres. A small one is the more crowded.
var boxes = [...]float64{54, 18, 6}

// fall is one kind of thing that the air carries.
type fall struct {
	counts   [len(boxes)]float64 // in each, in the worst weather
	velocity r3.Vec              // m/s
	flutter  float64             // m to each side
	radius   float64             // m, larger than life, so that a small picture shows it
	exposure float64             // s of its path that it is smeared over
	opacity  float32
	colour   vec
	leafy    bool // it has the shape and the colours of a leaf
}

var (
	rain = fall{
		counts: [...]float64{9000, 12000, 7000}, velocity: r3.Vec{X: 1, Y: 0.4, Z: -8},
		radius: 0.002, exposure: 0.03, opacity: 0.35, colour: grey(1.3),
	}
	snow = fall{
		counts: [...]float64{9000, 12000, 7000}, velocity: r3.Vec{X: 0.3, Y: 0.1, Z: -1}, flutter: 0.12,
		radius: 0.008, exposure: 0.005, opacity: 0.9, colour: grey(2),
	}
	dust = fall{
		counts: [...]float64{0, 6000, 9000}, velocity: r3.Vec{X: 4, Y: 1.5, Z: -0.2}, flutter: 0.2,
		radius: 0.002, exposure: 0.004, opacity: 0.4, colour: ochre.scaled(0.5),
	}
	leaves = fall{
		counts: [...]float64{9000, 4000, 300}, velocity: r3.Vec{X: 0.8, Y: 0.3, Z: -1}, flutter: 0.35,
		radius: 0.07, opacity: 1, leafy: true,
	}
)

// speck is a drop, a flake, a grain or a leaf in the picture.
type speck struct {
	column, row  float32 // of its middle
	across, down float32 // pixels from there to one end of its smear, or to a leaf's tip
	radius       float32 // pixels to each side of that line
	nearness     float32
	colour       vec
	opacity      float32
	leafy        bool
}

// appendSpecks adds all that falls in sight, the farthest box first. It needs the frame's shadows.
func (f *frame) appendSpecks(to []speck) []speck {
	w := &f.surroundings.Weather
	for box := range boxes {
		to = f.appendFall(to, &dust, w.Dust, box)
		to = f.appendFall(to, &rain, w.Rain, box)
		to = f.appendFall(to, &snow, w.Snow, box)
		to = f.appendFall(to, &leaves, w.Leaves, box)
	}
	return to
}

// appendFall fills the world with copies of one box of specks, and adds those within half its side of the eye. So each
// has a path that depends on the time alone, and all cameras agree on it.
func (f *frame) appendFall(to []speck, kind *fall, amount float64, box int) []speck {
	if amount == 0 {
		return to
	}
	side := boxes[box]
	random := rand.New(rand.NewPCG(uint64(box), math.Float64bits(kind.velocity.X))) // each kind has its own
	for range int(kind.counts[box] * amount) {
		start := r3.Scale(side, r3.Vec{X: random.Float64(), Y: random.Float64(), Z: random.Float64()})
		pace, own := 0.8+0.4*random.Float64(), random.Float64()
		phase := 2*pace*f.Time + 1000*own
		at := r3.Sub(geom.Along(start, kind.velocity, pace*f.Time), f.Lens.Position)
		if kind.flutter > 0 {
			at = geom.Along(at, r3.Vec{X: math.Sin(phase), Y: math.Cos(0.7 * phase)}, kind.flutter)
		}
		wrap := func(v float64) float64 { return v - side*math.Round(v/side) }
		if s, shows := f.newSpeck(kind, r3.Vec{X: wrap(at.X), Y: wrap(at.Y), Z: wrap(at.Z)}, side, phase, own); shows {
			to = append(to, s)
		}
	}
	return to
}

// newSpeck takes a place that is measured from the eye, and a number of the speck's own from 0 to 1.
func (f *frame) newSpeck(kind *fall, at r3.Vec, side, phase, own float64) (s speck, shows bool) {
	const closest, thinnest = 0.4, 0.6 // m of depth; pixels of radius
	seen, distance := f.Lens.Attitude.Undo(at), geom.Length(at)
	if seen.X < closest || seen.X > f.Reach || distance > side/2 {
		return s, false
	}
	column, row, perMetre := f.project(seen)
	s = speck{column: column, row: row, nearness: float32(1 / seen.X), leafy: kind.leafy}
	radius := kind.radius * (0.7 + 0.6*own) * perMetre
	colour := kind.colour
	if s.leafy {
		sin, cos := math.Sincos(0.6 * phase)
		s.across, s.down = float32(radius*cos), float32(radius*sin)
		radius *= 0.25 + 0.75*math.Abs(math.Sin(1.3*phase)) // as it tumbles
		colour = leafColour(float32(own))
	} else {
		radius *= math.Sqrt(side / 6) // a far one stands for several
		path := f.Lens.Attitude.Undo(r3.Scale(kind.exposure/2*perMetre, kind.velocity))
		s.across, s.down = float32(path.X*seen.Y/seen.X-path.Y), float32(path.X*seen.Z/seen.X-path.Z)
	}
	s.radius = float32(max(radius, thinnest))
	if !s.overlaps(0, f.Lens.Width, 0, f.Lens.Height) {
		return s, false
	}
	point := single(at)
	fading := within(float32(4 - 8*distance/side))
	s.opacity = kind.opacity * float32(radius) / s.radius * fading * f.openSky(point, vec{})
	s.colour = f.sky.air.toward(colour.times(f.lightInAir(point)), f.sky.clearness(float32(distance)))
	return s, s.opacity > 0
}

// lightInAir returns that on a small thing, which has a side towards every light.
func (f *frame) lightInAir(point vec) vec {
	r := receiver{point: point, normal: f.sky.toSun}
	f.takeSun(&r)
	for i := range f.lights {
		r.normal = f.lights[i].apex.sub(point).unit()
		f.lights[i].shine(&r)
	}
	return f.sky.above.scaled(1.2).along(r.matt, 0.5)
}

// extent returns how many pixels it may reach to each side, and up and down.
func (s *speck) extent() (wide, high float32) {
	return abs(s.across) + s.radius + 1, abs(s.down) + s.radius + 1
}

func (s *speck) overlaps(left, right, top, bottom int) bool {
	wide, high := s.extent()
	return s.row+high > float32(top) && s.row-high < float32(bottom) &&
		s.column+wide > float32(left) && s.column-wide < float32(right)
}

// covers returns the share of a pixel that it hides, which is some pixels right of its middle and below it.
func (s *speck) covers(right, below float32) float32 {
	squared := s.across*s.across + s.down*s.down + 1e-6
	along := (right*s.across + below*s.down) / squared
	if s.leafy {
		aside := (right*s.down - below*s.across) / root(squared)
		return leafCovers(along, aside/s.radius, 1/s.radius)
	}
	along = min(max(along, -1), 1)
	right -= along * s.across
	below -= along * s.down
	return eased(1.3 - root(right*right+below*below)/(s.radius+0.3))
}

func (e *easel) paintSpeck(s *speck) {
	width := e.Lens.Width
	if !s.overlaps(0, width, e.band.Top, e.band.Top+e.band.Rows) {
		return
	}
	wide, high := s.extent()
	top, bottom := e.rowsAround(s.row, high)
	left, right := e.columnsAround(s.column, wide)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			if share := s.covers(float32(column)-s.column, float32(e.band.Top+row)-s.row); share > 0 {
				pixel := &e.pixels[row*width+column]
				*pixel = pixel.toward(s.colour, share*s.opacity*e.behind(row, column, s.nearness))
			}
		}
	}
}
