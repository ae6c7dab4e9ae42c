package ruler

import (
	"math"

	"drone-sim/sim/timecode"
)

// FrameRate is the frames in a second of timecode.
type FrameRate float64

const dropFrame = FrameRate(timecode.DropFrame)

// FrameRates are those of Art-Net timecode.
var FrameRates = []FrameRate{24, 25, dropFrame, 30}

// counted returns how many frames are numbered in one second of timecode.
func (r FrameRate) counted() int { return timecode.Rate(r).Counted() }

// frame returns the seconds that one lasts.
func (r FrameRate) frame() float64 { return timecode.Rate(r).Period() }

// Format writes the frame that runs at some seconds after midnight: "01:01:05:09", or "01:01:05;09" with dropped frames.
func (r FrameRate) Format(seconds float64) string {
	label, _ := timecode.Rate(r).At(seconds)
	return label.String()
}

// DropsFrames reports whether its timecode skips numbers, as that of 29.97 and 59.94 does.
func (r FrameRate) DropsFrames() bool { return timecode.Rate(r).DropsFrames() }

// Label writes the timecode of a frame, which is counted from midnight. It takes any rate that is whole or nearly so.
func (r FrameRate) Label(number int) string { return timecode.Rate(r).Label(number).String() }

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
