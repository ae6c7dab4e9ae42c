package preview

import "time"

const (
	interval = 30 * time.Millisecond  // between frames, at least: every second tick of a 60 Hz window
	settling = 300 * time.Millisecond // of stillness, after which a picture is sharpened
)

// Moves, in pixels. A sharp picture stays so through more than it needs to become sharp, so that a slow drift does
// not take it to and fro.
const (
	unseen = 0.3
	nudge  = 2
)

// quality is what kind of frame is due.
type quality int

const (
	noFrame quality = iota
	movingFrame
	sharpFrame
)

// pace decides when a frame is drawn. The zero value is ready.
type pace struct {
	last   quality
	lastAt time.Time
}

// due returns the frame to draw now, if the picture has moved by some pixels since the last.
func (p *pace) due(now time.Time, shift float64) quality {
	waited := now.Sub(p.lastAt)
	still := shift < unseen
	switch {
	case waited < interval:
		return noFrame
	case still && (p.last == sharpFrame || waited < settling):
		return noFrame
	case still || p.last == sharpFrame && shift < nudge:
		p.last = sharpFrame
	default:
		p.last = movingFrame
	}
	p.lastAt = now
	return p.last
}
