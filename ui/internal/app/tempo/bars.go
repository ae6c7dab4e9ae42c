package tempo

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// barStart returns a step at which a bar begins. Syncopated music may be loudest between its beats, so the
// strokes there are taken for the beats if only they make clear bars.
func (o *onsets) barStart(period float64, beatsPerBar int) (step float64, certain bool) {
	loudest, rivalled := o.firstBeat(period)
	beat, certain := o.downbeat(loudest, period, beatsPerBar)
	if rivalled && !certain {
		between := loudest + period/2
		if other, better := o.downbeat(between, period, beatsPerBar); better {
			return between + float64(other)*period, false
		}
	}
	return loudest + float64(beat)*period, certain
}

// firstBeat returns the step of the earliest beat, and whether the strokes between beats are nearly as loud. The bass
// counts extra, since cymbals often play there.
func (o *onsets) firstBeat(period float64) (step float64, rivalled bool) {
	const (
		near   = 3 // parts, by which the bass may lag
		nearly = 0.6
	)
	parts := int(period)
	all := fold(o.all, 0, period, parts)
	bass := fold(o.bass, 0, period, parts)
	weights := slices.Clone(all)
	for part := range weights {
		var most float64
		for lag := range near + 1 {
			most = max(most, bass[(part+lag)%parts])
		}
		weights[part] += most
	}
	best := floats.MaxIdx(weights)
	between := slices.Concat(weights, weights)[best+parts/2-near:][:2*near+1]
	return float64(best) * period / float64(parts), slices.Max(between) > nearly*weights[best]
}

// downbeat returns which beat from the first begins a bar: the one at which chords change and the bass plays.
func (o *onsets) downbeat(first, period float64, beatsPerBar int) (beat int, certain bool) {
	const (
		bassWeight = 0.3
		margin     = 1.15 // by which it must beat the others
		near       = 4    // steps
	)
	changes := make([]float64, beatsPerBar)
	bass := make([]float64, beatsPerBar)
	span := int(2 * period)
	bars := int((float64(len(o.all)-span)-first)/period) / beatsPerBar
	for number := 2 * beatsPerBar; number < bars*beatsPerBar; number++ {
		step := int(first + float64(number)*period)
		change := floats.Distance(chordOf(o.notes[step-span:step]), chordOf(o.notes[step:step+span]), 2)
		changes[number%beatsPerBar] += change * change
		bass[number%beatsPerBar] += max(0, slices.Max(o.bass[step-near:step+near]))
	}
	scores := unit(changes)
	floats.AddScaled(scores, bassWeight, unit(bass))
	beat = floats.MaxIdx(scores)
	best := scores[beat]
	scores[beat] = 0
	return beat, best > margin*slices.Max(scores)
}

func chordOf(steps []notes) []float64 {
	var sum notes
	for i := range steps {
		floats.Add(sum[:], steps[i][:])
	}
	return unit(sum[:])
}

// unit scales some values to a length of 1, unless they are all 0.
func unit(values []float64) []float64 {
	floats.Scale(1/max(floats.Norm(values, 2), math.SmallestNonzeroFloat32), values)
	return values
}
