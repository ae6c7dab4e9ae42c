package editor

import (
	"errors"
	"fmt"

	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/fit"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/transport"
)

// Fitting says what to make keys of: a take's drone, by its index, within a tolerance in metres.
type Fitting struct {
	Reel      *assets.Reel
	Drone     int
	Tolerance float64

	targets map[string]sequence.Track // that its keys may look at
}

// sameAs reports whether two fittings ask for the same, whatever their targets.
func (f Fitting) sameAs(other Fitting) bool {
	return f.Reel == other.Reel && f.Drone == other.Drone && f.Tolerance == other.Tolerance
}

// Fitting returns that of the loaded take. Of a take with several drones, it has the one in hand.
func (e *Editor) Fitting(tolerance float64) Fitting {
	f := Fitting{Reel: e.Transport.Reel, Tolerance: tolerance, targets: e.Transport.Tracks}
	if f.Reel != nil && f.Reel.Drones() > 1 {
		f.Drone = e.Flight.Selected()
	}
	return f
}

func (f Fitting) run(j *job.Job) (fit.Result, error) {
	return fit.Take(f.Reel.Take, f.Drone, f.Tolerance, f.targets, j.Report)
}

// MakeEditable turns a take into a sequence in the background, and then opens that. The take stays as it is.
func (e *Editor) MakeEditable(f Fitting) error {
	switch {
	case f.Reel == nil:
		return errors.New("record or open a take first")
	case e.Transport.Recording():
		return transport.ErrRecording
	case e.Jobs.Working() != nil:
		return errors.New("wait for the last step to end")
	}
	job.Start(e.Jobs, "Making keys of "+f.Reel.Title(), f.run, func(made fit.Result) error {
		if e.Transport.Reel != f.Reel {
			return fmt.Errorf("no keys were made, since %s is no longer loaded", f.Reel.Title())
		}
		f.Reel.Shots.Give(made.Shots)
		q := made.Sequence(f.Reel.Title(), f.Reel.Take, f.Drone)
		if show.IsFile(q.Name) || q.Validate(e.Document.Show().Targets) != nil { // not every name of a file suits a sequence
			q.Name = "take"
		}
		q.Music = e.Document.Show().Playback.Music
		if err := e.Add("Make editable", q); err != nil {
			return fmt.Errorf("cannot make %s editable: %w", f.Reel.Title(), err)
		}
		e.Notices.Notify("The sequence %s has %v.", e.Sequence().Name, made)
		return nil
	})
	return nil
}

// Forecast finds out in the background what a fitting would give. Its zero value is ready for use.
type Forecast struct {
	asked Fitting
	job   *job.Job // nil once it has ended
	text  string
}

// Of returns the number of keys and how far off they are, or why there can be none. It is empty until that is known.
func (c *Forecast) Of(f Fitting, jobs *job.Queue) string {
	if f.sameAs(c.asked) {
		return c.text
	}
	if c.job != nil { // one at a time, while a slider is dragged
		c.job.Cancel()
		c.asked = Fitting{}
		return ""
	}
	c.asked = f
	c.text = ""
	work := func(j *job.Job) (string, error) {
		made, err := f.run(j)
		if err != nil {
			return err.Error(), nil //nolint:nilerr // it is the forecast
		}
		return made.String(), nil
	}
	c.job = job.Start(jobs, "", work, func(text string) error {
		c.job = nil
		c.text = text
		return nil
	})
	return ""
}
