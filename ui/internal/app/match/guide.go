// Package match finds the profile that a receiver expects, by asking a person what they see.
//
// Each axis is moved from the middle of its range, which gives its channel, its direction and the
// size of its range. It is then held on a mark, which gives where the range lies. Channels that are
// yet to be matched stay at their middle. Last, roll and pitch are tried at a quarter turn, which
// gives the rotation order.
package match

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// Answer is what a person saw.
type Answer int

// The answers.
const (
	Right Answer = iota
	Reversed
	OtherAxis
	TooFar
	TooShort
	Skip
)

// Kind is what a question is about.
type Kind int

// The kinds of question.
const (
	Move        Kind = iota // the axis travels a known amount
	Mark                    // it stands at a known value
	QuarterTurn             // it travels while the camera faces +X
	Nesting                 // roll travels while the camera looks down
)

type step struct {
	kind Kind
	axis Axis
}

// state is all that an answer changes, so that it can be taken back.
type state struct {
	guesses  [axes]guess
	step     int
	search   search
	tried    []int      // the channels that moved another axis than this step's
	levelled bool       // the middle of pitch or roll has moved, which changes how the other angles look
	odd      [axes]bool // pan does not carry it
	nested   bool       // roll carries pitch
}

// Guide is one run through the questions.
type Guide struct {
	state
	profile dmx.Profile
	rest    values
	stride  float64 // m that a position travels
	steps   []step
	history []state
}

// New begins with a profile as the first guess.
func New(profile dmx.Profile, stage sim.Stage) *Guide {
	home, size := r3.Sub(stage.HomePlace().Position.Vec(), profile.Origin.Vec()), stage.Size
	g := &Guide{profile: profile.Clone(), rest: values{Pan: 180, X: home.X, Y: home.Y, Z: home.Z, Zoom: 60}}
	g.stride, g.search = roundBelow(min(size[0], size[1], size[2])/4), newSearch()
	for a := range axes {
		g.guesses[a].channel = -1
	}
	for i, c := range profile.Channels {
		if c.Source == dmx.SourceStageRoll {
			c.Source = dmx.SourceRoll // the rotation order does its job exactly
		}
		if a, ok := axisOf[c.Source]; ok && !g.has(a) {
			span := profile.Span(c, stage.Bounds())
			g.guesses[a] = guess{
				channel: i, source: c.Source, centre: (span.Min + span.Max) / 2, span: span.Max - span.Min, invert: c.Invert,
			}
		}
	}
	for a := range axes {
		if g.has(a) {
			g.steps = append(g.steps, step{Move, a}, step{Mark, a})
		}
	}
	for _, s := range [...]step{{QuarterTurn, Roll}, {QuarterTurn, Pitch}, {Nesting, Roll}} {
		if g.has(Pan) && g.has(s.axis) && (s.kind != Nesting || g.has(Pitch)) {
			g.steps = append(g.steps, s)
		}
	}
	return g
}

func (g *Guide) has(a Axis) bool { return g.guesses[a].channel >= 0 }

// Done reports whether every question has been answered.
func (g *Guide) Done() bool { return g.step == len(g.steps) }

// Progress returns the number of this step, counted from 1, and of all.
func (g *Guide) Progress() (step, steps int) { return g.step + 1, len(g.steps) }

// Back takes the last answer back.
func (g *Guide) Back() {
	if last := len(g.history) - 1; last >= 0 {
		g.state, g.history = g.history[last], g.history[:last]
	}
}

// Answer takes one of the answers that the question offers, and ignores any other.
func (g *Guide) Answer(answer Answer) {
	if g.Done() || answer != Skip && g.Question().Answers[answer] == "" {
		return
	}
	g.history = append(g.history, g.state)
	s := g.steps[g.step]
	switch {
	case answer == Right || answer == Skip:
		g.advance()
	case s.kind == Move:
		g.correctMove(s.axis, answer)
	case s.kind == Mark:
		g.correctMark(s.axis, answer)
	case s.kind == QuarterTurn:
		g.odd[s.axis] = true
		g.advance()
	default:
		g.nested = true
		g.advance()
	}
}

func (g *Guide) advance() {
	g.guesses[g.steps[g.step].axis].live = true
	g.step, g.search, g.tried = g.step+1, newSearch(), nil
	if g.levelled && (g.Done() || g.steps[g.step].kind != Mark && g.steps[g.step] != step{Move, Roll}) {
		g.step, g.levelled = 0, false
	}
	if !g.Done() && g.steps[g.step].kind == Nesting && g.odd[Roll] != g.odd[Pitch] {
		g.step++ // pan lies between them, which settles the order
	}
}

func (g *Guide) correctMove(a Axis, answer Answer) {
	const growth, widest = 5.5, 1e5
	switch this := &g.guesses[a]; answer {
	case Reversed:
		this.invert = !this.invert
	case TooFar: // the receiver makes more of each step than we thought
		this.span = g.search.next(this.span, true, min(growth*this.span, widest), a.steps())
	case TooShort:
		this.span = g.search.next(this.span, false, this.span/growth, a.steps())
	default:
		g.tryAnotherChannel(a)
	}
}

// tryAnotherChannel trades channels with an axis that is yet to be matched, the likeliest first.
func (g *Guide) tryAnotherChannel(a Axis) {
	for range 2 {
		g.tried = append(slices.Clone(g.tried), g.guesses[a].channel)
		for b := a + 1; b < axes; b++ {
			if other := &g.guesses[b]; g.has(b) && !other.live && !slices.Contains(g.tried, other.channel) {
				g.guesses[a].channel, other.channel = other.channel, g.guesses[a].channel
				g.search = newSearch()
				return
			}
		}
		g.tried = nil // all have been tried; go round again
	}
}

func (g *Guide) correctMark(a Axis, answer Answer) {
	this := &g.guesses[a]
	g.levelled = g.levelled || a == Pitch || a == Roll
	if answer == Reversed {
		if a == Roll && this.span < 360 && g.has(Pitch) { // roll cannot turn it over, so pitch has
			this = &g.guesses[Pitch]
			g.advance()
		}
		this.centre, g.search = tidy(this.centre-math.Copysign(180, this.centre-90)), newSearch()
		return
	}
	reach, more := 1.1*this.span, answer == TooFar
	if a.turns() {
		reach = 181
	}
	limit := this.centre - reach
	if more {
		limit = this.centre + reach
	}
	if a == Zoom {
		limit = geom.Clamp(limit, 0, 180)
	}
	this.centre = g.search.next(this.centre, more, limit, a.steps())
}

// Trial returns the profile to send the question through.
func (g *Guide) Trial() dmx.Profile {
	trial := g.guessed()
	trial.Order = dmx.OrderPanPitchRoll
	for a, guess := range g.guesses {
		if !g.has(Axis(a)) {
			continue
		}
		c := &trial.Channels[guess.channel]
		c.Wrap = false
		if !guess.live && g.steps[g.step].axis != Axis(a) {
			*c = dmx.Channel{Name: c.Name, Source: dmx.SourceConstant, Bits: c.Bits, Range: &[2]float64{-1, 1}}
		}
	}
	return trial
}

func (g *Guide) guessed() dmx.Profile {
	p := g.profile.Clone()
	for a, guess := range g.guesses {
		if g.has(Axis(a)) {
			c := &p.Channels[guess.channel]
			c.Source = guess.source
			c.Invert = guess.invert
			c.Wrap = Axis(a).turns() && guess.span >= 360
			c.Range = &[2]float64{tidy(guess.centre - guess.span/2), tidy(guess.centre + guess.span/2)}
		}
	}
	return p
}

// Result returns the corrected profile. Its ranges are fixed, and no longer follow the stage.
func (g *Guide) Result() dmx.Profile {
	p := g.guessed()
	p.Name, p.Notes = "matched", "Matched to a visualizer by eye, starting from "+g.profile.Name+"."
	switch {
	case g.odd[Roll] && g.odd[Pitch] && g.nested:
		p.Order = "roll-pitch-pan"
	case g.odd[Roll] && g.odd[Pitch]:
		p.Order = "pitch-roll-pan"
	case g.odd[Roll]:
		p.Order = "roll-pan-pitch"
	case g.odd[Pitch]:
		p.Order = "pitch-pan-roll"
	case g.nested:
		p.Order = "pan-roll-pitch"
	default:
		p.Order = dmx.OrderPanPitchRoll
	}
	// An axis that pan does not carry was matched half a turn from pan's zero, where it runs backwards.
	for a, odd := range g.odd {
		if odd {
			c := &p.Channels[g.guesses[a].channel]
			c.Invert, c.Range = !c.Invert, &[2]float64{0 - c.Range[1], 0 - c.Range[0]}
		}
	}
	return p
}
