package match

import (
	"fmt"
	"math"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Question is what to show, and what to ask.
type Question struct {
	Kind    Kind
	Axis    Axis
	Text    string       // what should be seen
	Answers [Skip]string // the words for each; empty if it makes no sense here

	from     values
	travel   float64
	origin   geom.XYZ
	vertical bool // the zoom is the vertical field of view
}

// Shot returns the camera at a share of the move, from 0 to 1.
func (q Question) Shot(share float64) sim.Shot {
	q.from[q.Axis] += share * q.travel
	return q.from.shot(q.origin, q.vertical)
}

var wording = [axes]struct{ move, mark, past, short string }{
	Pan: {
		"turns %s° to the left", "faces straight upstage, away from the audience",
		"Turned left of that", "Turned right of that",
	},
	Pitch: {"tips %s° down", "looks level, at the horizon", "Looks down", "Looks up"},
	Roll:  {"rolls %s°, right side down", "is upright, with a level horizon", "Right side down", "Left side down"},
	X: {
		"slides %s m to the right, as the audience sees it", "stands at X = %s m; 0 is the centre line",
		"Too far right", "Too far left",
	},
	Y: {
		"moves %s m upstage, away from the audience", "stands at Y = %s m; 0 is halfway upstage",
		"Too far upstage", "Too far downstage",
	},
	Z:    {"rises %s m", "is at a height of %s m", "Too high", "Too low"},
	Zoom: {"zooms out by %s°", "has a field of view of %s°", "Too wide", "Too narrow"},
}

// Question returns the question to answer now. There is none once the guide is done.
func (g *Guide) Question() Question {
	s := g.steps[g.step]
	guess, words := g.guesses[s.axis], wording[s.axis]
	q := Question{
		Kind: s.kind, Axis: s.axis, from: g.rest, origin: g.profile.Origin,
		vertical: g.guesses[Zoom].source == dmx.SourceVerticalFOV,
	}
	q.travel = g.travel(s.axis)
	move := fmt.Sprintf(words.move, setting.Format(q.travel))
	switch s.kind {
	case Move:
		if !guess.live || s.axis == Pan {
			q.from[s.axis] = guess.centre
		}
		q.Text = "The camera " + move + "."
		q.Answers = [...]string{"Correct", "Reversed", "Another axis", "Too far", "Not far enough"}
	case Mark:
		q.travel = 0
		q.Text = words.mark
		q.Answers = [...]string{Right: "Correct", TooFar: words.past, TooShort: words.short}
		if s.axis.turns() {
			q.Answers[Reversed] = [...]string{Pan: "Faces the audience", Pitch: "", Roll: "Upside down"}[s.axis]
		} else {
			q.from[s.axis] = geom.Clamp(q.from[s.axis], guess.centre-guess.span/2, guess.centre+guess.span/2)
			q.Text = fmt.Sprintf(words.mark, setting.Format(tidy(q.stageValue())))
		}
		q.Text = "The camera " + q.Text + "."
	case QuarterTurn:
		q.from[Pan] = 90
		q.Text = "The camera faces the audience's right, and " + move + "."
		q.Answers = [Skip]string{Right: "Correct", OtherAxis: "Another axis"}
	case Nesting:
		q.from[Pitch] = g.travel(Pitch)
		q.Text = "The camera looks down and rolls. The middle of its picture stays on one spot."
		q.Answers = [Skip]string{Right: "Correct", OtherAxis: "It swings aside"}
	}
	return q
}

// stageValue returns where the axis starts, in the stage's coordinates.
func (q Question) stageValue() float64 {
	if q.Axis.isLength() {
		return q.from[q.Axis] + q.origin[q.Axis-X]
	}
	return q.from[q.Axis]
}

// travel returns an amount that is easy to judge, and that the axis has room for.
func (g *Guide) travel(a Axis) float64 {
	usual := values{Pan: 90, Pitch: 45, Roll: 45, X: g.stride, Y: g.stride, Z: g.stride, Zoom: 20}[a]
	if room := g.guesses[a].span / 2; room < usual {
		return roundBelow(room)
	}
	return usual
}

// roundBelow returns the greatest of 1, 2 or 5 times a power of ten that is not above a number.
func roundBelow(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range [...]float64{5, 2} {
		if factor*power <= v {
			return factor * power
		}
	}
	return power
}
