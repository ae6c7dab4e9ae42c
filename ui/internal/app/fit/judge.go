package fit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

// density is how many samples of a span are probed, at least, if it has so many.
type density int

const (
	sparse density = 7
	medium density = 20
	dense  density = math.MaxInt
)

// step returns the samples from one probe to the next, in a span of some samples.
func (d density) step(samples int) int {
	const widest = rate / 8 // so that a twitch in a long span is seen
	return min(max(1, samples/int(d)), widest)
}

// residual is what the curve lacks to be at a sample.
type residual struct {
	position r3.Vec
	turn     r3.Vec  // about the world's axes, in degrees
	fov      float64 // degrees
}

// rewind makes the camera forget the keys as they were.
func (f *fitter) rewind() { f.camera = *sequence.NewCamera(&f.sequence, f.setting) }

func (f *fitter) probe(at int) residual {
	f.probed++
	s := &f.samples[at]
	pose := f.camera.At(s.time)
	return residual{
		position: r3.Sub(s.position, pose.Position),
		turn:     r3.Scale(180/math.Pi, s.camera.Mul(pose.Camera.Inverse()).Vector()),
		fov:      s.fov - geom.Degrees(pose.FOV),
	}
}

// misses returns the squares of a residual's parts, where 1 is as much as is allowed.
func (f *fitter) misses(r residual) (position, turn, fov float64) {
	const margin = 0.99 // for a player whose instants are not quite those of the samples
	metres := margin * f.allowed.Metres
	degrees := margin * f.allowed.Degrees
	position = r3.Norm2(r.position) / (metres * metres)
	turn = r3.Norm2(r.turn) / (degrees * degrees)
	fov = r.fov * r.fov / (degrees * degrees)
	return position, turn, fov
}

// verdict is how well some spans follow the flight.
type verdict struct {
	miss   float64 // the largest
	sample int     // where that is
	cost   float64 // is ruled by the largest misses, but falls when any of them does
}

// judge probes the spans from one to another, as far as they are in the stretch.
func (f *fitter) judge(first, last int, d density) (v verdict) {
	f.rewind()
	for span := max(first, f.first()); span <= min(last, f.last()-1); span++ {
		from, to := f.at[span], f.at[span+1]
		step := d.step(to - from)
		var sum, count float64
		for at := from; at < to; at += step {
			position, turn, fov := f.misses(f.probe(at))
			sum += position*position*position + turn*turn*turn + fov*fov*fov
			count++
			if miss := max(position, turn, fov); miss > v.miss {
				v.miss = miss
				v.sample = at
			}
		}
		v.cost += sum / count
		if span == 0 {
			v.include(f.speedMiss(0, 0, 1), from)
		}
		if span+1 == len(f.at)-1 {
			v.include(f.speedMiss(span+1, to-1, to), to)
		}
	}
	return v
}

func (v *verdict) include(miss float64, sample int) {
	v.cost += miss * miss * miss
	if miss > v.miss {
		v.miss = miss
		v.sample = sample
	}
}

// speedMiss is as [fitter.misses], for the velocity between two samples at a shot's first or last key. With it, a
// flight that goes on through a cut does not jolt there.
func (f *fitter) speedMiss(key, from, to int) float64 {
	const within = 0.5 // s in which the velocity's error would add up to the tolerance
	k := &f.shot.Keys[key]
	if !k.Moving {
		return 0
	}
	a, b := &f.samples[from], &f.samples[to]
	flown := r3.Scale(1/(b.time-a.time), r3.Sub(b.position, a.position))
	_, velocity := f.camera.PositionAt(k.Time)
	miss := distance(flown, velocity) * within / f.allowed.Metres
	return miss * miss
}

// deviation returns that of the worst samples.
func (f *fitter) deviation() (d Deviation) {
	f.rewind()
	for at := range f.samples {
		r := f.probe(at)
		d.Metres = max(d.Metres, geom.Length(r.position))
		d.Degrees = max(d.Degrees, geom.Length(r.turn), math.Abs(r.fov))
	}
	return d
}
