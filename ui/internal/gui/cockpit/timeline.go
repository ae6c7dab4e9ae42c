package cockpit

import (
	"fmt"
	"math"
	"path/filepath"

	"drone-sim/input"
	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

const timelineHeight = 72

func (c *Cockpit) hasTimeline() bool {
	return c.open != c.bench && (c.session.Playback.Reel != nil || c.session.Playback.Music != nil)
}

func (c *Cockpit) drawTimeline(card render.Rect) {
	c.Card("timeline", card)
	inside := card.Inset(space, space)
	c.drawTransport(inside.CutTop(widget.RowHeight))
	inside.CutTop(widget.Gap)
	c.drawTrack(inside)
}

func (c *Cockpit) drawTransport(row render.Rect) {
	s, p := c.session, &c.session.Playback
	verb := "Play"
	if p.Playing {
		verb = "Pause"
	}
	if c.Button(row.CutLeft(56), verb, p.Playing) {
		s.Act(input.PlayPause)
	}
	button := func(label string, on bool) bool {
		defer row.CutRight(4)
		return c.Button(row.CutRight(c.Width(label, render.Body)+16), label, on)
	}
	var err error
	start, end := p.Span()
	if button("Eject", false) {
		bare := p.Reel == nil
		if err = s.Load(nil); err == nil && bare {
			s.Adjust(func(n *show.Show) { n.Playback.Music = "" })
		}
	}
	loop := !p.Loop
	if button("Loop", p.Loop) {
		s.Adjust(func(n *show.Show) { n.Playback.Loop = loop })
	}
	toggled := func(point, cleared float64) float64 { // a click sets a point at the playhead, and the next clears it
		if point != cleared {
			return cleared
		}
		return p.Time
	}
	if p.Reel != nil {
		start, end = p.Reel.Span()
	}
	if button("Out", p.Out != end) {
		err = s.SetRange(p.In, toggled(p.Out, end))
	}
	if button("In", p.In != start) {
		err = s.SetRange(toggled(p.In, start), p.Out)
	}
	if err != nil {
		s.Confirm("%s", text.Sentence(err.Error()))
	}
	row.CutLeft(10)
	c.Say(row.CutLeft(c.Width(text.Clock(end), render.Strong)*2+22),
		text.Clock(p.Time)+" / "+text.Clock(end), render.Strong, render.Left, widget.Ink)
	c.Say(row, describePlayback(p), render.Body, render.Left, widget.Dim)
}

func describePlayback(p *session.Playback) string {
	var name string
	if p.Reel != nil {
		name = p.Reel.Name()
	} else {
		name = filepath.Base(p.Music.Path)
	}
	switch {
	case p.Playing && p.Wait > 0:
		return fmt.Sprintf("%s starts in %.0f", name, math.Ceil(p.Wait))
	case p.Chasing:
		return name + ", on cue"
	case p.Speed != 1:
		return name + " at ×" + setting.Format(p.Speed)
	}
	return name
}

// drawTrack draws the music, the violations, the in and out points and the playhead, which can be dragged.
func (c *Cockpit) drawTrack(track render.Rect) {
	p := &c.session.Playback
	start, end := p.Span()
	end = max(end, start+1e-3)
	between := func(from, to float64) render.Rect {
		left := geom.Clamp((from-start)/(end-start), 0, 1)
		right := geom.Clamp((to-start)/(end-start), 0, 1)
		return render.Rect{X: track.X + left*(track.W-2), Y: track.Y, W: (right-left)*(track.W-2) + 2, H: track.H}
	}
	if share, held := c.Scrub(track, "Timeline"); held {
		c.session.Seek(geom.Lerp(start, end, share))
	}
	c.Fill(track, widget.Well)
	c.Fill(between(p.In, p.Out), widget.Accent.Fade(0.13))
	for x, step := 0.0, 2.0; p.Music != nil && x+step <= track.W; x += step {
		height := max(1, (track.H-2)*p.Music.Peak(geom.Lerp(start, end, x/track.W), geom.Lerp(start, end, (x+step)/track.W)))
		c.Fill(render.Rect{X: track.X + x, Y: track.Centre().Y - height/2, W: step, H: height}, widget.Faint)
	}
	drawn := math.Inf(-1) // the right end of the marks so far; thousands may overlap
	for _, v := range p.Violations {
		if mark := between(v.From, v.To); mark.X+mark.W > drawn+0.5 {
			drawn = mark.X + mark.W
			c.Fill(mark.CutBottom(5), widget.Bad)
		}
	}
	c.Fill(between(p.In, p.In), widget.Accent)
	c.Fill(between(p.Out, p.Out), widget.Accent)
	c.Fill(between(p.Time, p.Time).Inset(0, -2), widget.Ink)
}

// recordingLabel returns what is being recorded, or nothing.
func (c *Cockpit) recordingLabel() string {
	switch seconds, on := c.session.Recording(); {
	case !on:
		return ""
	case seconds < 0:
		return fmt.Sprintf("REC in %.0f", math.Ceil(-seconds))
	default:
		return "REC " + text.Clock(seconds)
	}
}

// drawJob shows slow work at the bottom of an area, and takes its room from it.
func (c *Cockpit) drawJob(area *render.Rect) {
	job := c.session.Working()
	if job == nil {
		return
	}
	card := area.CutBottom(40).Inset(max(0, area.W-360)/2, 0)
	area.CutBottom(4)
	c.Card("job", card)
	inside := card.Inset(10, space)
	if job.Share() > 0 {
		if c.Button(inside.CutRight(60), "Cancel", false) {
			job.Cancel()
		}
		inside.CutRight(space)
		c.Meter(inside.CutBottom(3), 0, job.Share(), widget.Accent)
	}
	c.Say(inside, job.Label+"…", render.Body, render.Left, widget.Ink)
}
