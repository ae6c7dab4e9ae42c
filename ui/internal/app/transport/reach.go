package transport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// stageSlack is how far a take may pass the stage with nothing said.
const stageSlack = 0.005 // m

// Overrun is how the loaded take or sequence leaves the stage.
type Overrun struct {
	Text string    // how far it reaches, and what comes of that
	Fit  sim.Stage // the stage, grown to hold it
	Fits bool      // a stage may be that large
}

// reach is how far the loaded take or sequence goes.
type reach struct {
	title string // such as "take finale"; empty for none
	reel  *assets.Reel
	job   *job.Job
	box   *r3.Box // nil until it is known

	show     *show.Show // that overrun is for
	overrun  *Overrun
	declined bool
}

// Overrun returns nil while the take keeps to the stage, and after [Transport.KeepStage].
func (t *Transport) Overrun() *Overrun {
	if t.reach.declined {
		return nil
	}
	return t.reach.overrun
}

// KeepStage lets the loaded take leave the stage.
func (t *Transport) KeepStage() { t.reach.declined = true }

// watchStage tells of a take that has begun to leave the stage, because either has changed. So it does of a
// sequence, unless that is being edited: then the timeline marks it.
func (t *Transport) watchStage(s *show.Show) {
	r := &t.reach
	title := ""
	switch {
	case t.Reel != nil:
		title = "take " + t.Reel.Title()
	case t.Sequence != nil && !t.staged.editing:
		title = "sequence " + t.Sequence.Name
	}
	if r.reel != t.Reel || r.title != title {
		r.measure(t.host.Jobs, t.Reel)
		r.title = title
	}
	if title != "" && t.survey.reach != nil && t.survey.reach != r.box {
		r.box = t.survey.reach
		r.show = nil
	}
	if r.box == nil || r.show == s {
		return
	}
	wasInside := r.overrun == nil
	r.show = s
	r.overrun = overrunOf(title, *r.box, s)
	if r.overrun == nil || !wasInside {
		return
	}
	r.declined = false
	tell := t.host.Notices.Log // the window makes an offer
	if s.Lock {
		tell = t.host.Notices.Warn
	}
	tell("%s %s", r.overrun.Text, r.overrun.advice(s.Stage))
}

func (r *reach) measure(jobs *job.Queue, reel *assets.Reel) {
	if r.job != nil {
		r.job.Cancel()
	}
	*r = reach{reel: reel}
	if reel == nil {
		return
	}
	look := func(j *job.Job) (r3.Box, error) {
		box := reel.Reach(j.Context)
		return box, j.Context.Err()
	}
	r.job = job.Start(jobs, "", look, func(box r3.Box) error {
		if r.reel == reel {
			r.box = &box
		}
		return nil
	})
}

// overrunOf returns nil for a take that keeps to the stage.
func overrunOf(title string, reach r3.Box, s *show.Show) *Overrun {
	stage := s.Stage.Box()
	var beyond []string
	for axis, name := range [...]string{"X", "Y", "Z"} {
		if low := geom.XYZOf(reach.Min)[axis]; low < geom.XYZOf(stage.Min)[axis]-stageSlack {
			beyond = append(beyond, fmt.Sprintf("%s %g m", name, geom.Round(low, 2)))
		}
		if high := geom.XYZOf(reach.Max)[axis]; high > geom.XYZOf(stage.Max)[axis]+stageSlack {
			beyond = append(beyond, fmt.Sprintf("%s %g m", name, geom.Round(high, 2)))
		}
	}
	if beyond == nil {
		return nil
	}
	o := &Overrun{Fit: stageAround(s.Stage, reach)}
	o.Fits = sim.SettingLimits().StageSize.Contains(slices.Max(o.Fit.Size[:]))
	o.Text = fmt.Sprintf("The %s leaves the stage: it reaches %s", title, strings.Join(beyond, ", "))
	if clamps(s.Output.Profile, stage, reach) {
		o.Text += ", and is clamped in the DMX output"
	}
	o.Text += "."
	return o
}

// clamps reports whether a position channel ends short of a take. One with a range of its own may not.
func clamps(profile dmx.Profile, stage, reach r3.Box) bool {
	return slices.ContainsFunc(profile.Channels, func(c dmx.Channel) bool {
		if c.Source != dmx.SourceX && c.Source != dmx.SourceY && c.Source != dmx.SourceZ {
			return false
		}
		has := profile.Span(c, stage)
		needs := profile.Span(dmx.Channel{Source: c.Source}, reach)
		return needs.Min < has.Min-stageSlack || needs.Max > has.Max+stageSlack
	})
}

// stageAround grows a stage to whole metres about its middle. It lowers the floor only for a take that goes below it.
func stageAround(stage sim.Stage, reach r3.Box) sim.Stage {
	grown := func(size, needed float64) float64 {
		if needed <= size+stageSlack {
			return size
		}
		return math.Ceil(needed - stageSlack)
	}
	low := geom.XYZOf(r3.Sub(reach.Min, stage.Centre.Vec()))
	high := geom.XYZOf(r3.Sub(reach.Max, stage.Centre.Vec()))
	for axis := range 2 {
		stage.Size[axis] = grown(stage.Size[axis], 2*max(high[axis], -low[axis]))
	}
	depth := grown(0, -low[2])
	stage.Size[2] = grown(stage.Size[2], high[2]) + depth
	stage.Centre[2] -= depth
	return stage
}

// advice says how to get the stage that fits, with no window.
func (o *Overrun) advice(now sim.Stage) string {
	if !o.Fits {
		return "No stage is large enough for it."
	}
	size := o.Fit.Size
	advice := fmt.Sprintf("It fits with --stage %gx%gx%g", size[0], size[1], size[2])
	if centre := o.Fit.Centre; centre != now.Centre {
		advice += fmt.Sprintf(", and stage.centre = [%g, %g, %g] in the show", centre[0], centre[1], centre[2])
	}
	return advice + "."
}
