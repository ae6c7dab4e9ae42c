package preview

import (
	"slices"
	"time"

	"drone-sim/sim/geom"
)

// The pixels of a picture.
const (
	leastPixels = 320 * 180   // with fewer, nobody could frame a shot
	firstPixels = 480 * 270   // until some frames have been timed
	mostPixels  = 1920 * 1080 // a frame cannot be given up half way, so a larger one would delay the next move
)

// What a moving frame may take. Between quick and slow nothing changes, and a change aims between them.
const (
	quickFrame = 22 * time.Millisecond
	aimedFrame = 30 * time.Millisecond
	slowFrame  = 38 * time.Millisecond
)

const (
	judgedFrames = 5 // whose median decides, so that one stall changes nothing
	largestStep  = 2 // the factor by which the pixels may change at once
	restAfterCut = 3 * time.Second
)

// resolution chooses the pixels of a moving picture, from the time that its frames take. The zero value is ready.
type resolution struct {
	budget float64 // pixels; 0 before the first change
	took   []time.Duration
	cutAt  time.Time
}

// pixels returns those of the next moving frame, of a picture that has some when it is sharp.
func (r *resolution) pixels(sharp float64) float64 {
	if r.budget == 0 {
		return min(firstPixels, sharp)
	}
	return min(r.budget, sharp)
}

// note takes in a moving frame with some pixels that has just been finished.
func (r *resolution) note(now time.Time, pixels, sharp float64, took time.Duration) {
	if pixels != r.pixels(sharp) { // it was begun before the last change
		return
	}
	r.took = append(r.took, took)
	if len(r.took) < judgedFrames {
		return
	}
	slices.Sort(r.took)
	usual := r.took[judgedFrames/2]
	r.took = r.took[:0]

	rested := now.Sub(r.cutAt) >= restAfterCut
	switch {
	case usual > slowFrame:
		r.cutAt = now
	case usual >= quickFrame || !rested:
		return
	}
	step := geom.Clamp(float64(aimedFrame)/float64(usual), 1.0/largestStep, largestStep)
	r.budget = geom.Clamp(pixels*step, leastPixels, mostPixels)
}
