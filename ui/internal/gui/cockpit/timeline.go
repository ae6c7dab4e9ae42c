package cockpit

import (
	"fmt"
	"math"
	"path/filepath"

	"drone-sim/render"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/timeline"
	"drone-sim/ui/internal/gui/widget"
)

// timelineHeight returns that of the card, out of some that it shares with the view. A sequence needs more than a take.
func (c *Cockpit) timelineHeight(shared float64) float64 {
	if c.session.Transport.Sequence == nil {
		return 72
	}
	return math.Round(geom.Clamp(0.36*shared, 160, 250))
}

func (c *Cockpit) hasTimeline() bool {
	return c.open != c.bench && (c.session.Transport.Title() != "" || c.session.Transport.Music != nil)
}

func (c *Cockpit) drawTimeline(card render.Rect) {
	c.Card("timeline", card)
	inside := card.Inset(space, space)
	c.drawTransport(inside.CutTop(widget.RowHeight))
	inside.CutTop(widget.Gap)
	if c.session.Transport.Sequence == nil {
		c.drawTrack(inside)
		return
	}
	inside.H += 3 // its last row is low, and needs less margin
	if c.timeline.Draw(&c.UI, c.actions, inside) {
		c.openEditMenu(render.Rect{X: c.Pointer().X, Y: c.Pointer().Y})
	}
}

func (c *Cockpit) openEditMenu(below render.Rect) {
	c.overlay.edits = true
	c.overlay.menuBelow = below
}

func (c *Cockpit) drawEditMenu(screen render.Rect) {
	describe := func(m *widget.Menu) { timeline.DescribeMenu(m, c.actions) }
	if c.session.Transport.Sequence == nil || c.Menu("edit menu", c.overlay.menuBelow, screen, describe) {
		c.overlay.edits = false
	}
}

func (c *Cockpit) drawTransport(row render.Rect) {
	t := c.session.Transport
	verb := "Play"
	if t.Playing {
		verb = "Pause"
	}
	if c.Button(row.CutLeft(56), verb, t.Playing) {
		c.actions.Press(action.PlayPause)
	}
	button := func(label string, on bool) bool {
		defer row.CutRight(4)
		return c.Button(row.CutRight(c.Width(label, render.Body)+16), label, on)
	}
	start, end := t.Whole()
	label := describePlayback(t)
	if button("Eject", false) {
		c.actions.Report(c.eject())
	}
	if button("Loop", t.Loop) {
		c.actions.Report(c.setLoop(!t.Loop))
	}
	if button("Out", t.Out != end) {
		c.actions.Report(t.SetRange(t.In, toggled(t.Out, end, t.Time)))
	}
	if button("In", t.In != start) {
		c.actions.Report(t.SetRange(toggled(t.In, start, t.Time), t.Out))
	}
	row.CutLeft(10)
	clock := text.Clock(t.Time) + " / " + text.Clock(end)
	if t.Sequence != nil {
		clock = c.session.Editor.Clock(t.Time)
		if button, clicked := timeline.Tools(&c.UI, c.actions, &row); clicked {
			c.openEditMenu(button)
		}
	}
	c.Say(row.CutLeft(c.Width(clock, render.Strong)+12), clock, render.Strong, render.Left, widget.Ink)
	c.Say(row, label, render.Body, render.Left, widget.Dim)
}

// toggled returns an in or out point after a click, which sets it at the playhead or else clears it.
func toggled(point, cleared, playhead float64) float64 {
	if point != cleared {
		return cleared
	}
	return playhead
}

// eject takes out the take, or else the music.
func (c *Cockpit) eject() error {
	hadTake := c.session.Transport.Title() != ""
	if err := c.session.Transport.Load(nil); err != nil || hadTake {
		return err
	}
	return c.session.Document.Edit("Remove the music", func(s *show.Show) { s.Playback.Music = "" })
}

// setLoop also sets the deck, whose loop a console may have changed.
func (c *Cockpit) setLoop(on bool) error {
	if err := c.session.Transport.SetLoop(on); err != nil {
		return err
	}
	return c.session.Document.Edit("Change Loop", func(s *show.Show) { s.Playback.Loop = on })
}

func describePlayback(p *transport.Transport) string {
	name := p.Title()
	if name == "" && p.Music != nil {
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
	p := c.session.Transport
	start, end := p.Span()
	end = max(end, start+1e-3)
	between := func(from, to float64) render.Rect {
		left := geom.Clamp((from-start)/(end-start), 0, 1)
		right := geom.Clamp((to-start)/(end-start), 0, 1)
		return render.Rect{X: track.X + left*(track.W-2), Y: track.Y, W: (right-left)*(track.W-2) + 2, H: track.H}
	}
	if share, held := c.Scrub(track, "Timeline"); held {
		c.actions.Press(action.Seek, geom.Lerp(start, end, share))
	}
	c.Fill(track, widget.Well)
	c.Fill(between(p.In, p.Out), widget.Accent.Fade(0.13))
	const step = 2 // pixels of the music's wave
	for x := 0.0; p.Music != nil && x+step <= track.W; x += step {
		peak := p.Music.Peak(geom.Lerp(start, end, x/track.W), geom.Lerp(start, end, (x+step)/track.W))
		height := max(1, (track.H-2)*peak)
		c.Fill(render.Rect{X: track.X + x, Y: track.Centre().Y - height/2, W: step, H: height}, widget.Faint)
	}
	drawn := math.Inf(-1) // the right end of the marks so far; thousands may overlap
	for _, v := range p.Check.Violations {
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
	if !c.session.Transport.Recording() {
		return ""
	}
	seconds := c.session.Transport.Recorded()
	if seconds < 0 {
		return fmt.Sprintf("REC in %.0f", math.Ceil(-seconds))
	}
	return "REC " + text.Clock(seconds)
}

// drawJob shows slow work at the bottom of an area, and takes its room from it.
func (c *Cockpit) drawJob(area *render.Rect) {
	job := c.session.Jobs.Working()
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
			c.session.Notices.Notify("%s was cancelled.", job.Label)
		}
		inside.CutRight(space)
		c.Meter(inside.CutBottom(3), 0, job.Share(), widget.Accent)
	}
	c.Say(inside, job.Label+"…", render.Body, render.Left, widget.Ink)
}
