package transport

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/flaw"
	"drone-sim/ui/internal/app/job"
)

// Check is where the loaded take breaks the show's limits, or passes through its scenery.
type Check struct {
	Violations []take.Finding
	Running    bool // they are not known yet

	subject subject
	job     *job.Job
}

// subject is what is checked.
type subject struct {
	reel   *assets.Reel
	safety take.Safety
	bounds r3.Box
	scene  *scene.Scene
}

// checkTake looks anew when the take, the limits, the stage or the scene have changed.
func (t *Transport) checkTake(now subject) {
	c := &t.Check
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
	look := func(j *job.Job) ([]take.Finding, error) {
		found := now.safety.CheckAmong(j.Context, now.reel.Take, now.bounds, now.scene)
		return found, j.Context.Err()
	}
	c.job = job.Start(t.host.Jobs, "", look, func(found []take.Finding) error {
		if c.subject == now {
			c.Violations = found
			c.Running = false
			t.logFlaws(collisions(now.reel, found))
		}
		return nil
	})
}

// collisions returns the violations in which a drone passes through scenery.
func collisions(reel *assets.Reel, violations []take.Finding) (flaws []flaw.Flaw) {
	for _, v := range violations {
		if v.Rule == take.RuleScenery {
			sentence := fmt.Sprintf("%s passes through %q.", reel.Name(v.Drone), v.Object)
			flaws = append(flaws, flaw.Flaw{From: v.From, To: v.To, Kind: flaw.Scenery, Text: sentence})
		}
	}
	return flaws
}
