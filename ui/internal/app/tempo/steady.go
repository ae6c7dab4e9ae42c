package tempo

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// passages counts the stretches of a piece, of a few seconds each, by how they go with a grid.
type passages struct {
	on, off int // that keep to it, and that have a beat which does not
	all     int
}

func (o *onsets) passages(period float64) (p passages) {
	const (
		seconds   = 6
		leastFit  = 0.5  // of a passage's strokes with those of the rest
		nearlyTop = 0.75 // of the best fit that moving the passage gives
		rhythmic  = 0.4  // likeness
	)
	parts := int(period)
	whole := fold(o.all, 0, period, parts)
	p.all = len(o.all) / int(seconds*o.rate)
	size := len(o.all) / p.all
	for i := range p.all {
		passage := o.all[i*size:][:size]
		own := fold(passage, i*size, period, parts)
		rest := floats.SubTo(make([]float64, parts), whole, own)
		here, anywhere := fit(unit(own), unit(rest))
		repeats := likenessOf(passage, int(2*o.rate))[int(o.rate*60/fastest):]
		switch {
		case here > leastFit && here > nearlyTop*anywhere:
			p.on++
		case slices.Max(repeats) > rhythmic:
			p.off++
		}
	}
	return p
}

// fit returns how well two folded shapes match within about 20 ms of where they are, and at best.
func fit(a, b []float64) (here, anywhere float64) {
	const near = 3 // parts
	twice := slices.Concat(b, b)
	for shift := range b {
		match := floats.Dot(a, twice[shift:][:len(b)])
		anywhere = max(anywhere, match)
		if min(shift, len(b)-shift) <= near {
			here = max(here, match)
		}
	}
	return here, anywhere
}
