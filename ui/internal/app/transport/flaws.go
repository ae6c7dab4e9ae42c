package transport

import (
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
	"drone-sim/ui/internal/app/flaw"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/text"
)

// settleTime is how long edits must rest before a sequence is examined again.
const settleTime = 150 * time.Millisecond

// survey is the search for the loaded sequence's flaws.
type survey struct {
	name  string // of the sequence; empty for none
	show  *show.Show
	scene *scene.Scene

	due   time.Time
	job   *job.Job // nil until it is due
	done  bool
	reach *r3.Box // nil until it is known
}

// Examining reports whether [Transport.Flaws] may be out of date.
func (t *Transport) Examining() bool { return t.Sequence != nil && !t.survey.done }

// watchFlaws examines a sequence as soon as it is loaded, and again when edits have settled. Until then the flaws
// stay as they were, so that their marks do not flicker.
func (t *Transport) watchFlaws(now time.Time) {
	s := &t.survey
	next := survey{show: t.show, scene: t.scene, due: now.Add(settleTime)}
	if t.Sequence != nil {
		next.name = t.Sequence.Name
	}
	if next.name != s.name {
		next.due = now
		t.Flaws = nil
	}
	if next.name != s.name || next.show != s.show || next.scene != s.scene {
		if s.job != nil {
			s.job.Cancel()
		}
		*s = next
	}
	if t.Sequence != nil && s.job == nil && !now.Before(s.due) {
		t.examine()
	}
}

func (t *Transport) examine() {
	subject := flaw.Subject{Sequence: t.Sequence, Show: t.show, Scene: t.scene, Tracks: t.show.WithStandIns(t.Tracks)}
	look := func(j *job.Job) (flaw.Report, error) {
		report := flaw.Find(j.Context, subject)
		return report, j.Context.Err()
	}
	var started *job.Job
	started = job.Start(t.host.Jobs, "", look, func(report flaw.Report) error {
		if t.survey.job != started || t.Sequence != subject.Sequence {
			return nil // it has been edited meanwhile
		}
		if t.Flaws == nil && !t.staged.editing {
			t.logFlaws(report.Flaws)
		}
		t.Flaws = report.Flaws
		t.survey.reach = report.Reach
		t.survey.done = true
		return nil
	})
	t.survey.job = started
}

// mostLogged is how many flaws of one take or sequence go in the log.
const mostLogged = 10

// logFlaws is for a run with no window, which has no timeline to mark them on.
func (t *Transport) logFlaws(flaws []flaw.Flaw) {
	for _, sentence := range t.show.StandInsOf(t.Sequence) {
		t.host.Notices.Log("Checking %s for flaws. %s", t.Title(), sentence)
	}
	for _, f := range flaws[:min(mostLogged, len(flaws))] {
		t.host.Notices.Log("%s at %s: %s", t.Title(), text.Clock(f.From), f.Text)
	}
	if len(flaws) > mostLogged {
		t.host.Notices.Log("%s has %d more flaws.", t.Title(), len(flaws)-mostLogged)
	}
}
