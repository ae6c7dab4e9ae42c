package fit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// strides are the shares of a span by which a key is moved in time, in one try after another.
var strides = [...]float64{0.22, 0.12, 0.06}

// relax moves a key in time, by a share of a span, and then in value. It keeps each move that helps.
func (f *fitter) relax(key int, stride float64, d density) {
	if !f.movable(key) {
		return
	}
	best := f.judge(key-2, key+1, d).cost
	try := func(at int, v value) bool {
		wasAt, was := f.at[key], f.shot.Keys[key]
		f.set(key, at, v)
		if cost := f.judge(key-2, key+1, d).cost; cost < best {
			best = cost
			return true
		}
		f.at[key] = wasAt
		f.shot.Keys[key] = was
		return false
	}

	from := f.at[key]
	offset := valueOf(&f.shot.Keys[key]).plus(f.samples[from].value, -1)
	for _, neighbour := range [...]int{key + 1, key - 1} {
		at := from + int(stride*float64(f.at[neighbour]-from))
		if at != from && try(at, f.samples[at].value.plus(offset, 1)) {
			break
		}
	}
	const damping = 0.6
	now := valueOf(&f.shot.Keys[key])
	try(f.at[key], now.plus(f.pull(key, d).change(now), damping))
}

// pull returns the mean residual of the spans beside a key. Samples count the more, the nearer they are to the key
// and the further off.
func (f *fitter) pull(key int, d density) residual {
	const tiny = 1e-12 // so that no residual at all gives no pull
	var sum residual
	positions, turns, fovs := tiny, tiny, tiny // the sums of their weights
	f.rewind()
	for span := key - 1; span <= key; span++ {
		from, to := f.at[span], f.at[span+1]
		for at := from; at < to; at += d.step(to - from) {
			near := 1 - geom.Smooth(math.Abs(float64(at-f.at[key]))/float64(to-from))
			r := f.probe(at)
			position, turn, fov := f.misses(r)
			sum.position = geom.Along(sum.position, r.position, near*position)
			sum.turn = geom.Along(sum.turn, r.turn, near*turn)
			sum.fov += r.fov * near * fov
			positions += near * near * position
			turns += near * near * turn
			fovs += near * near * fov
		}
	}
	return residual{r3.Scale(1/positions, sum.position), r3.Scale(1/turns, sum.turn), sum.fov / fovs}
}

// change returns what to add to a key's value to make up for a small residual.
func (r residual) change(at value) value {
	const steep = 0.2 // the cosine of a tilt at which roll only does what heading does
	turn := geom.FromEuler(0, 0, geom.Radians(at.heading)).Undo(r.turn)
	change := value{position: r.position, heading: turn.Z, tilt: -turn.Y, fov: r.fov}
	if sin, cos := math.Sincos(geom.Radians(at.tilt)); cos > steep {
		change.roll = turn.X / cos
		change.heading -= change.roll * sin
	}
	return change
}
