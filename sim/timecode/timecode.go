// Package timecode numbers frames as SMPTE timecode does.
package timecode

import (
	"fmt"
	"math"
)

// Rate is the frames in a second. It is whole, or 29.97 or 59.94, which drop frame numbers.
type Rate float64

// DropFrame skips two numbers each minute, except in every tenth, and so keeps up with a clock.
const DropFrame Rate = 29.97

// rounding is the seconds by which a time may fall short of a frame and still count as that frame's. Keys are
// stored to the millisecond.
const rounding = 0.00051

// Label is the timecode of one frame.
type Label struct {
	Hours, Minutes, Seconds, Frames int
	DropsFrames                     bool
}

// String returns "01:01:05:09", or "01:01:05;09" with dropped frames.
func (l Label) String() string {
	separator := ":"
	if l.DropsFrames {
		separator = ";"
	}
	return fmt.Sprintf("%02d:%02d:%02d%s%02d", l.Hours, l.Minutes, l.Seconds, separator, l.Frames)
}

// Counted returns how many frames are numbered in one second of timecode.
func (r Rate) Counted() int { return int(math.Round(float64(r))) }

// DropsFrames reports whether its timecode skips numbers.
func (r Rate) DropsFrames() bool { return r == DropFrame || r == 2*DropFrame }

// Period returns the seconds that a frame lasts.
func (r Rate) Period() float64 {
	if r.DropsFrames() {
		return 1.001 / float64(r.Counted())
	}
	return 1 / float64(r)
}

// At returns the label of the frame that runs at some seconds after midnight, and the share of that frame which
// has gone. A time before midnight counts as midnight.
func (r Rate) At(seconds float64) (label Label, gone float64) {
	frame, gone := math.Modf((max(0, seconds) + rounding) / r.Period())
	return r.Label(int(frame)), gone
}

// Label returns the label of a frame, which is counted from midnight. The hours begin again after 23.
func (r Rate) Label(frame int) Label {
	if r.DropsFrames() {
		frame += r.skipped(frame)
	}
	whole := frame / r.Counted()
	return Label{
		Hours:       whole / 3600 % 24,
		Minutes:     whole / 60 % 60,
		Seconds:     whole % 60,
		Frames:      frame % r.Counted(),
		DropsFrames: r.DropsFrames(),
	}
}

// skipped returns how many numbers drop-frame timecode has left out before a frame.
func (r Rate) skipped(frame int) int {
	eachMinute := r.Counted() / 15
	shortMinute := 60*r.Counted() - eachMinute // frames
	tenMinutes := 10*shortMinute + eachMinute
	shortMinutes := 9*(frame/tenMinutes) + max(0, frame%tenMinutes-eachMinute)/shortMinute
	return eachMinute * shortMinutes
}
