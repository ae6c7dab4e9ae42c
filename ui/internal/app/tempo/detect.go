package tempo

import (
	"errors"
	"fmt"
)

// The seconds of music that are needed, and that are listened to at most.
const (
	shortest = 12
	Longest  = 600
)

// ErrUnsure is in the error for music whose tempo cannot be told.
var ErrUnsure = errors.New("unsure")

// Sound is a piece of music.
type Sound interface {
	Length() float64 // s
	Rate() float64   // frames a second
	// Mono fills a slice with the levels from a frame on, and with 0 past the end.
	Mono(first int, levels []float64)
}

// Finding is the beat that was heard.
type Finding struct {
	Grid
	BarIsClear bool // else Downbeat may be on another beat, or between two
	Partial    bool // the music goes on past [Longest]
}

// Detect finds the one steady beat of some music, or its half or its double. It calls report with the share that is
// done, and gives up with that function's error.
//
// It marks where the sound gets louder, takes the period at which those strokes repeat best, and sharpens that over
// the whole piece. Then each passage must keep to the grid, or have no beat at all.
func Detect(sound Sound, beatsPerBar int, report func(share float64) error) (Finding, error) {
	const (
		leastMetre = 0.08
		tie        = 0.9 // of the best score, which a rival must not reach
		leastOn    = 0.5 // of all passages
		mostOff    = 0.1 // of those that have a beat
	)
	if sound.Length() < shortest {
		return Finding{}, unsure(fmt.Sprintf("the music is shorter than %d s", shortest))
	}
	o, err := listen(sound, min(sound.Length(), Longest), report)
	if err != nil {
		return Finding{}, err
	}
	best, rival := o.roughPeriod(beatsPerBar)
	if best.metre < leastMetre {
		return Finding{}, unsure("no steady beat stands out")
	}
	period := o.finePeriod(best.period)
	tempo := 60 * o.rate / period
	p := o.passages(period)
	if float64(p.on) < leastOn*float64(p.all) || float64(p.off) > mostOff*float64(p.on+p.off) {
		return Finding{}, unsure(fmt.Sprintf("too little of the music keeps to one beat, of about %.0f bpm", tempo))
	}
	if rival.score > tie*best.score {
		return Finding{}, unsure(fmt.Sprintf("it could be %.1f or %.1f bpm", tempo, 60*o.rate/rival.period))
	}
	step, certain := o.barStart(period, beatsPerBar)
	downbeat := o.start + step/o.rate
	return Finding{Grid: Grid{Tempo: tempo, Downbeat: downbeat}, BarIsClear: certain, Partial: sound.Length() > Longest}, nil
}

func unsure(why string) error {
	return fmt.Errorf("detection is %w, since %s; tap or type it", ErrUnsure, why)
}
