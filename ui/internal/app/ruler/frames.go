package ruler

import (
	"fmt"
	"math"
)

// FrameRate is the frames in a second of timecode.
type FrameRate float64

// dropFrame skips two numbers each minute, except in every tenth, and so keeps up with a clock.
const dropFrame FrameRate = 29.97

// FrameRates are those of Art-Net timecode.
var FrameRates = []FrameRate{24, 25, dropFrame, 30}

// counted returns how many frames are numbered in one second of timecode.
func (r FrameRate) counted() int { return int(math.Round(float64(r))) }

// frame returns the seconds that one lasts.
func (r FrameRate) frame() float64 {
	if r == dropFrame {
		return 1.001 / 30
	}
	return 1 / float64(r)
}

// Format writes the frame that runs at some seconds after midnight: "01:01:05:09", or "01:01:05;09" with dropped frames.
func (r FrameRate) Format(seconds float64) string {
	return r.Label(int((max(0, seconds) + rounding) / r.frame()))
}

// DropsFrames reports whether its timecode skips numbers, as that of 29.97 and 59.94 does.
func (r FrameRate) DropsFrames() bool { return r == dropFrame || r == 2*dropFrame }

// Label writes the timecode of a frame, which is counted from midnight. It takes any rate that is whole or nearly so.
func (r FrameRate) Label(number int) string {
	separator := ":"
	if r.DropsFrames() {
		number += r.skipped(number)
		separator = ";"
	}
	whole := number / r.counted()
	return fmt.Sprintf("%02d:%02d:%02d%s%02d", whole/3600%24, whole/60%60, whole%60, separator, number%r.counted())
}

// skipped returns how many numbers drop-frame timecode has left out before a frame.
func (r FrameRate) skipped(frame int) int {
	eachMinute := r.counted() / 15
	shortMinute := 60*r.counted() - eachMinute // frames
	tenMinutes := 10*shortMinute + eachMinute
	shortMinutes := 9*(frame/tenMinutes) + max(0, frame%tenMinutes-eachMinute)/shortMinute
	return eachMinute * shortMinutes
}

// lastHour returns the seconds after midnight at which timecode last read a whole hour.
func (r FrameRate) lastHour(seconds float64) float64 {
	frames := 3600 * r.counted()
	if r == dropFrame {
		frames -= 2 * (60 - 6)
	}
	hour := float64(frames) * r.frame()
	return hour * math.Floor((seconds+rounding)/hour)
}

// roundStep returns the shortest round number of frames that lasts at least some seconds, in seconds.
func (r FrameRate) roundStep(least float64) float64 {
	for frames := 1; frames < r.counted(); frames++ {
		if step := float64(frames) * r.frame(); r.counted()%frames == 0 && step >= least {
			return step
		}
	}
	return roundSeconds(max(1, least)) * float64(r.counted()) * r.frame()
}
