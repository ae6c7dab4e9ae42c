package sim

import (
	"math"
	"unsafe"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/cache"
	"drone-sim/sim/internal/control"
)

const (
	batchSize    = 8   // drones that are stepped together
	cachedDrones = 128 // that fit in a core's own cache
)

// stepping is the job of making one step.
type stepping []*Drone

func (job *stepping) do(first, end int) {
	drones := *job
	for ; first < end; first += batchSize {
		last := min(first+batchSize, end)
		var coming []*Drone
		if len(drones) > cachedDrones {
			coming = drones[last:end]
		}
		stepBatch(drones[first:last], coming)
	}
}

// stepBatch makes one step for a few drones. It takes each stage for all of them in turn, so that the processor can
// overlap their long chains of arithmetic. Meanwhile it fetches the memory of as many of the coming drones.
func stepBatch(drones, coming []*Drone) {
	w := drones[0].world
	var due [batchSize]bool
	for i, d := range drones {
		due[i] = !d.replayed && d.craft.Due(w.steps)
		if w.formation == nil {
			d.readSticks()
		}
		if due[i] {
			d.gimbal.sense(d.craft.Velocity, d.craft.Heading, &w.optics)
		}
	}
	for i, d := range drones {
		if !due[i] {
			continue
		}
		if i < len(coming) { // it is likely to be due as well
			coming[i].craft.FetchForControl()
		}
		d.control()
	}
	for i, d := range drones {
		if i < len(coming) {
			coming[i].craft.FetchForStep()
		}
		if !d.replayed {
			d.craft.Actuate()
		}
		if later := i + batchSize; later < len(coming) { // which must arrive before its vehicle can be found
			cache.FetchPart(coming[later], 0, unsafe.Sizeof(d.everyStep))
		}
		d.move()
	}
}

func (d *Drone) move() {
	w, craft := d.world, d.craft
	if d.replayed {
		d.stepReplay()
		return
	}
	from, was := craft.Position, craft.Velocity
	reach := craft.Design.Reach + (math.Abs(was.X)+math.Abs(was.Y)+math.Abs(was.Z))*w.dt + 0.05
	if bodies := d.within(reach); bodies || from.Z-w.around.Floor < reach {
		d.moveAmong(reach, bodies)
	} else {
		craft.Move()
	}
	if !body.Within(craft.Position, &w.bounds) {
		d.confine()
	}
	d.wasMoving = was
	if r3.Norm2(r3.Sub(craft.Position, d.listedAt)) > leeway*leeway && !w.traffic.stale.Load() {
		w.traffic.stale.Store(true)
	}
	d.gimbal.step(&craft.State, &w.optics)
	if len(w.scene.Gates) > 0 {
		d.race(from)
	}
}

// control flies by the sticks, by a setpoint or by a formation's guide.
func (d *Drone) control() {
	w, craft, t := d.world, d.craft, &d.task
	if t.base != nil && d.flown != (Sticks{}) {
		d.dismiss()
	} else if t.guide != nil {
		d.askGuide()
	} else if t.law != nil {
		t.law(Motion(craft.State), t.setpoint, t.below)
		craft.Obey(t.base, t.below)
	}
	if w.formation != nil && craft.Armed && !craft.Ordered() {
		slot := w.formation.slot(d.index, w.guide)
		craft.Keep(&slot, &w.control)
		return
	}
	if craft.Hover != nil && !craft.Ordered() && (w.solid() || craft.Hover.Obstacles != nil) {
		d.lookAround()
	}
	craft.Control(control.Sticks(d.flown), &w.control)
}

// readSticks finds the command for this step, and ages the live one.
func (d *Drone) readSticks() {
	if d.liveLeft == 1 {
		d.Hover()
	} else if d.liveLeft > 0 {
		d.liveLeft--
	}
	d.flown = d.live
	if d.script != nil && d.live == (Sticks{}) {
		d.flown = d.script.At(d.world.Time()).clamped()
	}
}
