package sim

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
)

// stepAll makes one step for a batch of drones. It takes each stage for all of them in turn, so that the processor
// can overlap their long chains of arithmetic and their waits for memory.
func stepAll(drones []*Drone) {
	w := drones[0].world
	var due [batchSize]bool
	for i, d := range drones {
		due[i] = !d.replay.on && d.craft.Due(w.steps)
	}
	for i, d := range drones {
		if w.formation == nil {
			d.readSticks()
		}
		if due[i] {
			d.gimbal.sense(d.craft.Velocity, d.craft.Heading, &w.optics)
		}
	}
	for i, d := range drones {
		if due[i] {
			d.control()
		}
	}
	for _, d := range drones {
		if !d.replay.on {
			d.craft.Actuate()
		}
	}
	for _, d := range drones {
		d.move()
	}
}

func (d *Drone) move() {
	w, craft := d.world, d.craft
	if d.replay.on {
		d.stepReplay()
		return
	}
	if reach := craft.Design.Reach + math.Abs(craft.Velocity.Z)*w.dt + 0.1; craft.Position.Z-w.bounds.Min.Z < reach {
		d.moveNearFloor()
	} else {
		craft.Move()
	}
	d.knock(craft.Confine(&w.bounds))
	d.gimbal.step(&craft.State, &w.optics)
}

// control flies by the sticks, by a setpoint or by a formation's guide.
func (d *Drone) control() {
	w, craft, t := d.world, d.craft, &d.task
	if t.base != nil && d.flown != (Sticks{}) {
		d.dismiss()
	} else if t.law != nil {
		t.law(Motion(craft.State), t.setpoint, t.below)
		craft.Obey(t.base, t.below)
	}
	if w.formation != nil && craft.Armed && !craft.Ordered() {
		slot := w.formation.slot(d.index, w.guide)
		craft.Keep(&slot, &w.control)
	} else {
		craft.Control(control.Sticks(d.flown), &w.control)
	}
}

func (d *Drone) moveNearFloor() {
	w, craft, before := d.world, d.craft, d.craft.State
	craft.Move()
	d.contacts.Next()
	if craft.Righting() { // its hull would pin it on its back, and a show must go on
		return
	}
	for i, sphere := range craft.Design.Hull {
		point := r3.Add(craft.Position, craft.Attitude.Apply(sphere.Position.Vec()))
		if point.Z -= sphere.Radius; point.Z-w.bounds.Min.Z < body.Skin {
			d.contacts.Add(body.Contact{Point: point, Normal: r3.Vec{Z: 1}, Depth: w.bounds.Min.Z - point.Z, Key: [2]int{i}})
		}
	}
	if len(d.contacts.Now) > 0 && !craft.Held {
		d.knock(craft.Mass().Collide(&craft.State, &before, d.contacts.Now, w.dt))
	}
}

func (d *Drone) knock(speed float64) {
	if speed > hardKnock {
		d.impact = Impact{Count: d.impact.Count + 1, Speed: speed}
	}
}

// readSticks finds the command for this step, and ages the live one.
func (d *Drone) readSticks() {
	if d.liveLeft == 1 {
		d.Hover()
	} else if d.liveLeft > 0 {
		d.liveLeft--
	}
	if d.flown = d.live; d.script != nil && d.live == (Sticks{}) {
		d.flown = d.script.At(d.world.Time()).clamped()
	}
}
