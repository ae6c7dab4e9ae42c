package tempo

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"drone-sim/sim/geom"
)

// The tempos that are tried, in beats a minute.
const (
	slowest = 55
	fastest = 210
	usual   = 120 // of a tempo and its double, people rather tap the one that is nearer to this
)

// likeness is how well onsets match themselves some steps later: 1 if they repeat exactly, and 0 by chance.
type likeness []float64

func likenessOf(values []float64, lags int) likeness {
	l := make(likeness, min(lags, len(values)*2/3))
	whole := floats.Dot(values, values) / float64(len(values))
	if whole == 0 {
		return l
	}
	for lag := range l {
		count := len(values) - lag
		l[lag] = floats.Dot(values[:count], values[lag:]) / float64(count) / whole
	}
	return l
}

func (l likeness) at(lag float64) float64 {
	i := int(lag)
	if i+1 >= len(l) {
		return 0
	}
	return geom.Lerp(l[i], l[i+1], lag-float64(i))
}

// metre returns how well the music repeats by beats of some steps, and by bars of them.
func (l likeness) metre(period float64, beatsPerBar int) float64 {
	const beats = 8
	var byBeat float64
	for beat := range beats {
		byBeat += l.at(float64(beat+1)*period) / beats
	}
	bar := float64(beatsPerBar) * period
	byBar := (l.at(bar) + l.at(2*bar)) / 2
	return (l.at(period) + 2*byBeat + byBar) / 4
}

// guess is a period in steps, and how well it suits the music.
type guess struct{ period, metre, score float64 }

// roughPeriod returns the best period to about 0.2%, and the best of those that are not it, its half or its double.
func (o *onsets) roughPeriod(beatsPerBar int) (best, rival guess) {
	const (
		stride  = 1.001
		spread  = 1.2  // octaves, of the tempos that people tap
		related = 0.06 // octaves
	)
	l := likenessOf(o.all, int(o.rate*60/slowest*float64(max(8, 2*beatsPerBar)))+2)
	var guesses []guess
	for tempo := float64(slowest); tempo <= fastest; tempo *= stride {
		g := guess{period: o.rate * 60 / tempo}
		g.metre = l.metre(g.period, beatsPerBar)
		unusual := math.Log2(tempo/usual) / spread
		g.score = g.metre * math.Exp(-unusual*unusual/2)
		guesses = append(guesses, g)
		if g.score > best.score {
			best = g
		}
	}
	for _, g := range guesses {
		apart := math.Abs(math.Remainder(math.Log2(g.period/best.period), 1))
		if apart > related && g.score > rival.score {
			rival = g
		}
	}
	return best, rival
}

// finePeriod returns the period near a rough one by which the strokes of the whole piece line up most sharply.
func (o *onsets) finePeriod(rough float64) float64 {
	const reach, finer = 0.004, 10
	stride := rough / float64(len(o.all)) // moves the last beat by one step
	period := o.sharpest(rough, reach*rough, stride)
	return o.sharpest(period, stride, stride/finer)
}

func (o *onsets) sharpest(around, reach, stride float64) float64 {
	best := around
	var most float64
	for period := around - reach; period <= around+reach; period += stride {
		shape := fold(o.all, 0, period, int(around))
		if sharpness := floats.Dot(shape, shape); sharpness > most {
			best = period
			most = sharpness
		}
	}
	return best
}

// fold lays the beats of some values, which begin at a step, over one another. It returns their sum, in some parts.
func fold(values []float64, first int, period float64, parts int) []float64 {
	shape := make([]float64, parts+1)
	perStep := float64(parts) / period
	place := math.Mod(float64(first), period) * perStep
	for _, value := range values {
		if place >= float64(parts) {
			place -= float64(parts)
		}
		part := int(place)
		later := value * (place - float64(part))
		shape[part] += value - later
		shape[part+1] += later
		place += perStep
	}
	shape[0] += shape[parts]
	return shape[:parts]
}
