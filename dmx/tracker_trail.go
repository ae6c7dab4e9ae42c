package dmx

import (
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// longestGap is the most time between two positions across which a tracker is taken to have moved straight.
const longestGap = 300 * time.Millisecond

// sighting is one position of a tracker, in the stage's axes, and when it came.
type sighting struct {
	at       time.Time
	position r3.Vec
}

// trail is the latest positions of a tracker. Its zero value has none.
type trail struct {
	sightings [16]sighting // the latest first
	count     int
	interval  time.Duration // the usual time between two
}

func (t *trail) add(s sighting) {
	const (
		together = 2 * time.Millisecond // packets that were held up, or one that came by two ways
		memory   = 16                   // intervals that are averaged
	)
	gap := s.at.Sub(t.sightings[0].at)
	switch {
	case t.count == 0 || gap > longestGap:
	case gap < together:
		t.sightings[0].position = s.position
		return
	case t.interval == 0:
		t.interval = gap
	default:
		t.interval += (gap - t.interval) / memory
	}
	copy(t.sightings[1:], t.sightings[:])
	t.sightings[0] = s
	t.count = min(t.count+1, len(t.sightings))
}

// at returns the position a little before a time: so far before, that the next one has usually come. It never
// guesses beyond the latest, so a tracker that is lost stays just where it was.
func (t *trail) at(now time.Time) (position r3.Vec, known bool) {
	const margin = 15 * time.Millisecond // for a late packet, and for a stream that asks ahead
	when := now.Add(-t.interval - margin)
	for i := 1; i < t.count; i++ {
		earlier, later := t.sightings[i], t.sightings[i-1]
		gap := later.at.Sub(earlier.at)
		switch {
		case !when.Before(later.at):
			return later.position, true
		case when.Before(earlier.at):
		case gap > longestGap:
			return earlier.position, true
		default:
			return geom.Between(earlier.position, later.position, when.Sub(earlier.at).Seconds()/gap.Seconds()), true
		}
	}
	return t.sightings[max(0, t.count-1)].position, t.count > 0
}
