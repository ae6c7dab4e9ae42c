package sim

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/control"
)

// Goal is a setpoint for a vehicle that hovers. Level says what its X and Y are, and Rise its Z. With Facing
// its Yaw is a heading, and else a rate. Speed limits the way to a position or a height. Gains may be nil.
type Goal = control.Goal

// Gains retune the loops that pursue a goal: Rate and Angle about the body's axes, Velocity forward, left and up, and
// Position along the world's axes. Observer is a factor on how fast a lasting vertical force is learned. They must
// not change once a goal has them.
type Gains = control.Gains

// PID retunes one loop. On each axis the loop acts on P times its error, plus I times the error's integral, plus D
// times its rate. So P = 1 alone leaves the loop as it is.
type PID = control.PID

// Rise is what the Z of a goal is.
type Rise = control.Rise

// The levels and the rises of a goal. Units are SI, and Thrust is a share of the full thrust.
const (
	GoalRates    = control.Rates
	GoalAngles   = control.Angles
	GoalVelocity = control.Velocity
	GoalPosition = control.Position

	GoalThrust = control.Thrust
	GoalClimb  = control.Climb
	GoalHeight = control.Height
)

// Situation is what a guide is told.
type Situation struct {
	Motion
	Time     float64 // s
	Heading  float64
	Touching bool
}

// Guide is a program that flies one drone, step by step with the world. Its methods must not wait, and the
// guides of different drones may be called at the same time.
type Guide interface {
	// Steer is called in each control interval. It gives a goal, or else values for the mode "direct". A vehicle
	// that cannot hover takes no goal.
	Steer(now Situation) (goal *Goal, direct []float64)
	// End is called once, when something else has taken the drone: the pilot, a reset or another guide.
	End()
}

// Obey gives the drone to a guide, or to the sticks for nil.
func (d *Drone) Obey(g Guide) {
	d.Release()
	d.dismiss()
	if g != nil {
		d.task = task{base: d.craft.Design.Mode("direct"), guide: g}
		d.task.below = make([]float64, len(d.task.base.Setpoint))
	}
}

// SpinUp puts the motors of a vehicle that hovers at that speed at once, so that a guide can take it over in the air.
func (d *Drone) SpinUp() {
	d.craft.Settle(d.craft.State, d.craft.Heading)
	d.craft.Trim()
}

// Situation returns what a guide would be told now.
func (d *Drone) Situation() Situation {
	now := d.world.Time()
	return Situation{Motion(d.craft.State), now, d.heading(), d.touch.until > now}
}

func (d *Drone) askGuide() {
	t := &d.task
	goal, direct := t.guide.Steer(d.Situation())
	if goal != nil && d.craft.Hover != nil {
		d.craft.Pursue(*goal)
		return
	}
	clear(t.below[copy(t.below, direct):])
	d.craft.Obey(t.base, t.below)
}

// endTask forgets whatever flies the drone in place of the sticks.
func (d *Drone) endTask() {
	guide := d.task.guide
	d.task = task{}
	if guide != nil {
		guide.End()
	}
}

// Restart puts the world back to time 0, with every drone as it began. The gusts and the noise repeat, unless
// [World.Reseed] was called.
func (w *World) Restart() {
	w.steps = 0
	w.clock = sceneClock{rate: 1, jumps: w.clock.jumps + 1}
	w.control.Centre = w.lookAtPoint(0)
	w.gusts.restart(w.gusts.seed)
	w.around.Wind = r3.Vec{}
	w.restartLoose()
	for _, d := range w.drones {
		d.order, d.lap = d.given, Lap{}
		d.place(d.launch(d.Home()))
		d.touch.last = Contact{}
	}
	if w.formation != nil {
		w.formation.reset(w)
	}
}
