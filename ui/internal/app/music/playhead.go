package music

import (
	"math"
	"time"
)

// Track gives the level of a channel at a time, in -1..1.
type Track interface {
	At(seconds float64, channel int) float64
}

// Playhead is where the music stands, and how it goes on. Times are in seconds.
type Playhead struct {
	Track   Track // nil for silence
	Time    float64
	Rate    float64 // at which Time runs once Wait is over; 0 is silent
	Wait    float64
	CountIn float64 // the last part of Wait, which has a click each second
	In, Out float64 // between which it loops; both 0 if it does not
}

// advance moves on by some seconds, or back for fewer than none.
func (p *Playhead) advance(seconds float64) {
	if p.Wait > 0 {
		waited := min(p.Wait, seconds)
		p.Wait -= waited
		seconds -= waited
	}
	p.Time += seconds * p.Rate
	if p.Rate > 0 && p.In < p.Out && p.Out <= p.Time {
		p.Time = p.In + math.Mod(p.Time-p.Out, p.Out-p.In)
	}
}

func (p *Playhead) silent() bool { return p.Track == nil || p.Rate == 0 }

// click returns the seconds to go at the count-in's latest click, or 0 if there is none.
func (p *Playhead) click() float64 {
	toGo := math.Ceil(p.Wait)
	if p.silent() || toGo > p.CountIn {
		return 0
	}
	return toGo
}

// past remembers the playhead, so that a late sound starts, jumps and stops as the playhead did.
type past []moment

type moment struct {
	at   time.Time
	head Playhead
}

// note adds the present.
func (p *past) note(now time.Time, head Playhead) { *p = append(*p, moment{now, head}) }

// at returns the playhead of a time, or foresees it, and forgets what came before. The times that are asked for
// jitter, so one may be a little before all that is left.
func (p *past) at(when time.Time) Playhead {
	for len(*p) > 1 && !(*p)[1].at.After(when) {
		*p = (*p)[1:]
	}
	known := (*p)[0]
	known.head.advance(when.Sub(known.at).Seconds())
	return known.head
}
