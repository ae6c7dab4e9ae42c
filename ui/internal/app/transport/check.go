package transport

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/job"
)

// Check is where the loaded take breaks the show's limits.
type Check struct {
	Violations []take.Violation
	Running    bool // they are not known yet

	subject subject
	job     *job.Job
}

// subject is what is checked.
type subject struct {
	reel   *assets.Reel
	safety take.Safety
	bounds r3.Box
}

// update looks anew when the take, the limits or the stage have changed.
func (c *Check) update(jobs *job.Queue, now subject) {
	if now == c.subject {
		return
	}
	if c.job != nil {
		c.job.Cancel()
	}
	*c = Check{subject: now, Running: now.reel != nil}
	if now.reel == nil {
		return
	}
	look := func(j *job.Job) ([]take.Violation, error) {
		found := now.safety.Check(j.Context, now.reel.Take, now.bounds)
		return found, j.Context.Err()
	}
	c.job = job.Start(jobs, "", look, func(found []take.Violation) error {
		if c.subject == now {
			c.Violations = found
			c.Running = false
		}
		return nil
	})
}
