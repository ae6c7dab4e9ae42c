package flaw

import (
	"fmt"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Most is how many flaws are listed.
const Most = 10000

// cause is what a flaw is about.
type cause struct {
	kind   Kind
	name   string     // of the object, the limit or the channel
	source dmx.Source // of the channel
	limit  float64
	unit   string
}

// sentence says what is wrong, given the worst amount that was noted.
func (c cause) sentence(worst float64) string {
	switch c.kind {
	case Scenery:
		return fmt.Sprintf("The camera passes through %q.", c.name)
	case Stage:
		return fmt.Sprintf("The camera leaves the stage by %s.", amount(worst, "m"))
	case Limit:
		return fmt.Sprintf("The %s reaches %s; the limit is %s.", c.name, amount(worst, c.unit), amount(c.limit, c.unit))
	case Seam:
		return fmt.Sprintf("The camera's %s crosses the seam where its channel (%s) starts again.", c.source, c.name)
	default:
		return fmt.Sprintf("The channel %s (%s) is clamped at %s, %s short.",
			c.name, c.source, amount(c.limit, c.unit), amount(worst, c.unit))
	}
}

func amount(value float64, unit string) string {
	if unit != "°" && unit != "" {
		unit = " " + unit
	}
	return setting.Format(geom.Round(value, 2)) + unit
}

// finding is a flaw that may still grow.
type finding struct {
	cause
	from, to, worst float64
}

// findings joins those of one cause that follow each other closely.
type findings struct {
	all    []finding
	latest map[cause]int // index in all
}

// add must be called in order of time.
func (f *findings) add(c cause, from, to, amount float64) {
	const pause = 0.25 // s
	if i, known := f.latest[c]; known && from-f.all[i].to <= pause {
		f.all[i].to = to
		f.all[i].worst = max(f.all[i].worst, amount)
	} else if len(f.all) < Most {
		f.latest[c] = len(f.all)
		f.all = append(f.all, finding{c, from, to, amount})
	}
}

func (f *findings) flaws() (flaws []Flaw) {
	for _, found := range f.all {
		flaws = append(flaws, Flaw{From: found.from, To: found.to, Kind: found.kind, Text: found.sentence(found.worst)})
	}
	return flaws
}
