package sequence

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// restFactors say how much longer a span takes, at one top speed, with none, one or both of its ends at rest.
var restFactors = [...]float64{1, fromRest, 1.875}

// Even retimes the keys between two of a shot's, so that the camera keeps an even pace from the one to the other.
// A hold keeps its length. The pace weighs turning against travel, and the camera slows for a bend that would else
// be harder than both the pace's acceleration and the keys' hardest.
func (p Pace) Even(keys []Key, first, last int, in Setting) {
	const (
		rounds  = 4  // the curve's length changes a little with its times
		easings = 24 // further rounds for bends
	)
	allowed := max(p.Acceleration, slices.Max(append(pushes(keys, first, last, in), 0)))
	var efforts []float64
	for range rounds {
		efforts = p.efforts(keys, first, last, in)
		apportion(keys[first:last+1], efforts)
	}
	for range easings {
		eased := false
		for i, push := range pushes(keys, first, last, in) {
			if push > allowed {
				efforts[i] *= math.Pow(1.1*push/allowed, 0.25)
				eased = true
			}
		}
		if !eased {
			return
		}
		apportion(keys[first:last+1], efforts)
	}
}

// apportion shares the time from the first key to the last among the spans, by their efforts. One with none keeps its length.
func apportion(keys []Key, efforts []float64) {
	spare := keys[len(keys)-1].Time - keys[0].Time
	total := 0.0
	spans := make([]float64, len(efforts))
	for i, effort := range efforts {
		spans[i] = LeastGap
		if effort == 0 {
			spans[i] = keys[i+1].Time - keys[i].Time
		}
		spare -= spans[i]
		total += effort
	}
	for i := 0; i < len(spans)-1 && total > 0; i++ {
		keys[i+1].Time = keys[i].Time + spans[i] + max(0, spare)*efforts[i]/total
	}
}

// pushes returns the greatest acceleration in each span between two keys.
func pushes(keys []Key, first, last int, in Setting) []float64 {
	camera := cameraOf(keys, in)
	greatest := make([]float64, last-first)
	for i := range greatest {
		for probe := 0.5; probe < probes; probe++ {
			seconds := geom.Lerp(keys[first+i].Time, keys[first+i+1].Time, probe/probes)
			greatest[i] = max(greatest[i], camera.push(seconds))
		}
	}
	return greatest
}

// Schedule times the keys after one of a shot's, at an even pace that just keeps to the limits.
func (p Pace) Schedule(keys []Key, first int, in Setting) {
	const rounds, shortest, hold = 3, 0.5, 1.0 // s
	last := len(keys) - 1
	spans := make([]float64, last-first)
	set := func(factor float64) {
		for i, span := range spans {
			keys[first+i+1].Time = keys[first+i].Time + factor*span
		}
	}
	for i := range spans {
		spans[i] = hold
	}
	for range rounds {
		set(1)
		for i, effort := range p.efforts(keys, first, last, in) {
			if effort > 0 {
				spans[i] = max(effort, shortest)
			}
		}
	}
	factor := 1.0
	const tries = 20 // the first slope depends on the span before, which is not stretched, and nor is a target's motion
	for range tries {
		set(factor)
		haste := p.haste(keys, first, in)
		if haste <= 1 {
			return
		}
		factor *= haste * 1.001 // a little more, so that the next try may be the last
	}
	set(factor)
}

func cameraOf(keys []Key, in Setting) *Camera {
	return NewCamera(&Sequence{Shots: []Shot{{Mount: sim.MountLevel, Keys: keys}}}, in)
}

// probes is how many places of a span are looked at.
const probes = 64

// efforts returns the seconds that each span between two keys takes at the limits of speed and turning.
func (p Pace) efforts(keys []Key, first, last int, in Setting) []float64 {
	camera := cameraOf(keys, in)
	efforts := make([]float64, last-first)
	for i := first; i < last; i++ {
		if holds(&keys[i], &keys[i+1]) {
			continue
		}
		var travel, turn, zoom float64
		before := camera.At(keys[i].Time)
		for probe := 1.0; probe <= probes; probe++ {
			now := camera.At(geom.Lerp(keys[i].Time, keys[i+1].Time, probe/probes))
			travel += geom.Length(r3.Sub(now.Position, before.Position))
			turn += now.Camera.AngleTo(before.Camera)
			zoom += math.Abs(now.FOV - before.FOV)
			before = now
		}
		const nothing = 1e-6 // s
		if effort := max(travel/p.Speed, geom.Degrees(max(turn, zoom))/p.Turn); effort > nothing {
			efforts[i-first] = effort * restFactors[rests(keys, i)]
		}
	}
	return efforts
}

// holds reports whether the camera waits from one key to the next. It may turn with a target meanwhile.
func holds(a, b *Key) bool {
	sameAim := a.LookAt == b.LookAt && (a.LookAt != "" || a.Heading == b.Heading && a.Tilt == b.Tilt)
	return sameAim && a.Position == b.Position && a.Roll == b.Roll && a.FOV == b.FOV
}

// rests returns how many ends of a span are at rest.
func rests(keys []Key, span int) (count int) {
	for _, i := range [...]int{span, span + 1} {
		heldBefore := i > 0 && keys[i-1].Position == keys[i].Position
		heldAfter := i+1 < len(keys) && keys[i+1].Position == keys[i].Position
		if atRest(keys, i) || heldBefore || heldAfter {
			count++
		}
	}
	return count
}

// push returns the size of the acceleration at a time.
func (c *Camera) push(seconds float64) float64 {
	share := c.seek(seconds)
	_, m := c.span.curve.at(share)
	return geom.Length(m.acceleration)
}

// haste returns the factor on their times at which the spans from a key on would just keep to the limits.
func (p Pace) haste(keys []Key, first int, in Setting) (factor float64) {
	const margin = 1.002 // a peak may lie between two probes
	camera := cameraOf(keys, in)
	for i := first; i+1 < len(keys); i++ {
		step := (keys[i+1].Time - keys[i].Time) / (4 * probes)
		before := camera.At(keys[i].Time)
		for probe := 1.0; probe <= 4*probes; probe++ {
			now := camera.At(keys[i].Time + probe*step)
			acceleration := max(camera.push(keys[i].Time+(probe-1)*step), camera.push(keys[i].Time+probe*step))
			turn := max(now.Camera.AngleTo(before.Camera), math.Abs(now.FOV-before.FOV)) / step
			forSpeed := geom.Length(now.Velocity) / p.Speed
			forAcceleration := math.Sqrt(acceleration / p.Acceleration)
			forTurn := geom.Degrees(turn) / p.Turn
			factor = max(factor, forSpeed, forAcceleration, forTurn)
			before = now
		}
	}
	return margin * factor
}
