package video

import (
	"fmt"
	"math"

	"drone-sim/ui/internal/app/ruler"
)

// frameRate is some frames in some seconds, which keeps every frame's time exact.
type frameRate struct{ frames, seconds int }

// exactRate returns the fraction that a rate stands for. Those of television are 1000/1001 of a whole number.
func exactRate(rate float64) frameRate {
	const rounding = 0.005 // as in 23.98
	for _, whole := range []int{24, 30, 48, 60, 120} {
		if television := (frameRate{1000 * whole, 1001}); math.Abs(rate-television.value()) < rounding {
			return television
		}
	}
	return frameRate{int(math.Round(1000 * rate)), 1000}
}

// ExactRate returns the frames a second that a rate stands for, such as 30000/1001 for 29.97.
func ExactRate(rate float64) float64 { return exactRate(rate).value() }

func (r frameRate) value() float64 { return float64(r.frames) / float64(r.seconds) }
func (r frameRate) String() string { return fmt.Sprintf("%d/%d", r.frames, r.seconds) }

// time returns the seconds at which the frame with a number is taken. Frame 0 is at time 0.
func (r frameRate) time(frame int) float64 {
	return float64(frame) * float64(r.seconds) / float64(r.frames)
}

// running returns the number of the frame that shows at a time.
func (r frameRate) running(seconds float64) int {
	const rounding = 1e-6 // s
	return int(math.Floor((seconds + rounding) * r.value()))
}

// timecode writes that of a frame, where frame 0 is some seconds after midnight.
func (r frameRate) timecode(start float64, frame int) string {
	const day = 24 * 3600 // s
	start = math.Mod(math.Mod(start, day)+day, day)
	named := ruler.FrameRate(math.Round(100*r.value()) / 100)
	switch {
	case named.DropsFrames(): // which keeps up with the clock
		return named.Label(int(math.Round(start*r.value())) + frame)
	case r.seconds == 1001 || r.frames%r.seconds == 0:
		return named.Label(int(math.Round(start*math.Round(r.value()))) + frame)
	}
	// No timecode counts at such a rate, so this is the clock, and the frames since its last second.
	whole, part := math.Modf(start + r.time(frame) + 1e-6)
	clock := int(whole) % day
	return fmt.Sprintf("%02d:%02d:%02d:%02d", clock/3600, clock/60%60, clock%60, int(part*r.value()))
}
