package artnet

import (
	"slices"

	"drone-sim/sim/timecode"
)

// Rates are the frame rates of ArtTimeCode, in the order of its field Type.
var Rates = []timecode.Rate{24, 25, timecode.DropFrame, 30}

// Timecode is an ArtTimeCode packet.
type Timecode struct {
	Label timecode.Label
	Rate  timecode.Rate // one of Rates
}

// Append adds the packet to b.
func (t Timecode) Append(b []byte) []byte {
	b = appendHeader(b, opTimecode)
	b = append(b, 0, 0) // a filler, and the main stream
	b = append(b, byte(t.Label.Frames), byte(t.Label.Seconds), byte(t.Label.Minutes), byte(t.Label.Hours))
	return append(b, byte(slices.Index(Rates, t.Rate)))
}

// ParseTimecode reads an ArtTimeCode packet. It reports false for anything else.
func ParseTimecode(b []byte) (Timecode, bool) {
	if !is(b, timecodeSize, opTimecode) || int(b[18]) >= len(Rates) {
		return Timecode{}, false
	}
	rate := Rates[b[18]]
	label := timecode.Label{
		Frames:      int(b[14]),
		Seconds:     int(b[15]),
		Minutes:     int(b[16]),
		Hours:       int(b[17]),
		DropsFrames: rate.DropsFrames(),
	}
	valid := label.Frames < rate.Counted() && label.Seconds < 60 && label.Minutes < 60 && label.Hours < 24
	return Timecode{Label: label, Rate: rate}, valid
}

// Seconds returns the time after midnight at which its frame begins.
func (t Timecode) Seconds() float64 {
	minutes := 60*t.Label.Hours + t.Label.Minutes
	frames := (60*minutes+t.Label.Seconds)*t.Rate.Counted() + t.Label.Frames
	if t.Rate.DropsFrames() { // two numbers are skipped each minute, except in every tenth
		return float64(frames-2*(minutes-minutes/10)) * t.Rate.Period()
	}
	return float64(frames) / float64(t.Rate)
}
