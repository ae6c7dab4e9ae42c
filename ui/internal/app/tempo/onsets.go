package tempo

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"
)

// The sound is thinned to about one rate, and its spectrum is taken in windows that overlap.
const (
	thinRate   = 11025 // Hz
	windowSize = 512   // thinned samples: 46 ms
	hopSize    = 64    // from one window to the next: 6 ms
	bassBands  = 3     // which end at about 150 Hz
)

// bandEdges part the bins of a spectrum, of about 21 Hz each, into bands that are about equally wide to the ear.
var bandEdges = []int{1, 3, 5, 7, 10, 14, 19, 26, 35, 47, 63, 84, 112, 150, 200, 256}

// notes is how strong each note of the octave is.
type notes [12]float64

// onsets is what begins in the music, step by step.
type onsets struct {
	rate      float64   // steps a second
	start     float64   // s: the time of a stroke that shows most at step 0
	all, bass []float64 // how much louder it gets, less what is usual around then
	notes     []notes
}

func listen(sound Sound, seconds float64, report func(share float64) error) (*onsets, error) {
	const (
		lookBack = 2    // steps, with which each is compared
		entered  = 0.33 // the share of a window that has passed a stroke when it shows most
	)
	thinning := max(1, int(math.Round(sound.Rate()/thinRate)))
	rate := sound.Rate() / float64(thinning)
	o := &onsets{rate: rate / hopSize, start: -entered * windowSize / rate}
	var (
		fft      = fourier.NewFFT(windowSize)
		taper    = window.NewValues(window.Hann, windowSize)
		noteOf   = notesOfBins(rate)
		fresh    = make([]float64, hopSize*thinning)
		samples  = make([]float64, windowSize)
		tapered  = make([]float64, windowSize)
		spectrum = make([]complex128, windowSize/2+1)
		earlier  [lookBack][]float64
	)
	for i := range earlier {
		earlier[i] = make([]float64, len(bandEdges)-1)
	}
	steps := int(seconds * o.rate)
	for step := range steps {
		if err := report(float64(step) / float64(steps)); err != nil {
			return nil, err
		}
		floats.MulTo(tapered, samples, taper)
		fft.Coefficients(spectrum, tapered)
		o.add(spectrum, earlier[step%lookBack], noteOf)
		sound.Mono(step*len(fresh), fresh)
		copy(samples, samples[hopSize:])
		for i := range hopSize {
			samples[windowSize-hopSize+i] = floats.Sum(fresh[i*thinning:][:thinning])
		}
	}
	o.all = lessUsual(o.all, int(o.rate/4))
	o.bass = lessUsual(o.bass, int(o.rate/4))
	return o, nil
}

// add appends a step. It compares a spectrum with the loudness that each band had, which it then renews.
func (o *onsets) add(spectrum []complex128, loudness []float64, noteOf []int) {
	var all, bass float64
	var heard notes
	for band, was := range loudness {
		var power float64
		for bin := bandEdges[band]; bin < bandEdges[band+1]; bin++ {
			own := real(spectrum[bin] * cmplx.Conj(spectrum[bin]))
			power += own
			if note := noteOf[bin]; note >= 0 {
				heard[note] += math.Sqrt(own)
			}
		}
		loudness[band] = math.Pow(power, 0.25) // about as the ear has it
		rise := max(0, loudness[band]-was)
		all += rise
		if band < bassBands {
			bass += rise
		}
	}
	o.all = append(o.all, all)
	o.bass = append(o.bass, bass)
	o.notes = append(o.notes, heard)
}

// notesOfBins returns the note of each bin, or -1 outside the range of chords.
func notesOfBins(rate float64) []int {
	const lowest, highest = 200, 2000 // Hz
	noteOf := make([]int, windowSize/2+1)
	for bin := range noteOf {
		noteOf[bin] = -1
		if pitch := float64(bin) * rate / windowSize; lowest <= pitch && pitch <= highest {
			noteOf[bin] = int(math.Round(12*math.Log2(pitch/55))) % 12
		}
	}
	return noteOf
}

// lessUsual takes from each value the mean of those within some steps of it.
func lessUsual(values []float64, reach int) []float64 {
	rest := make([]float64, len(values))
	for i, value := range values {
		around := values[max(0, i-reach):min(len(values), i+reach+1)]
		rest[i] = value - floats.Sum(around)/float64(len(around))
	}
	return rest
}
