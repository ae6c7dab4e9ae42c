package sim

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/body"
	"drone-sim/sim/internal/control"
	"drone-sim/sim/internal/vehicle"
)

// formation flies a fleet as one. The sticks fly a guide that nobody sees, and each drone keeps to an
// offset from it.
//
// To change shape, all offsets move in straight lines over the same time. If no two drones would save
// squared distance by trading goals, no two come closer than 0.7 of the lesser spacing of the two
// shapes (Turpin, Michael and Kumar's CAPT). So goals are traded until that holds.
type formation struct {
	guide    *vehicle.Vehicle
	config   control.Config
	from, to []r3.Vec // each drone's offset

	trading           int // the drone whose pairs are tried next
	settled           int // drones in a row that have found no trade
	elapsed, duration float64
}

func newFormation(w *World) *formation {
	f := &formation{guide: w.drones[0].craft.New()}
	f.stand(w.drones[0].craft.Position, w.drones[0].heading())
	f.reshape(w)
	return f
}

// stand puts the guide at rest.
func (f *formation) stand(at r3.Vec, heading float64) {
	f.guide.Refuel(1)
	f.guide.Settle(body.State{Position: at, Attitude: geom.FromEuler(0, 0, heading)}, heading)
	f.guide.Trim()
}

// hold makes each drone's offset the one that it has now.
func (f *formation) hold(w *World) {
	f.from = resized(f.from, len(w.drones))
	for i, d := range w.drones {
		f.from[i] = r3.Sub(d.craft.Position, f.guide.Position)
	}
	f.to = slices.Clone(f.from)
	f.settled = len(f.from)
	f.elapsed = 0
	f.duration = 0
	f.configure(w)
}

// reshape sets out for the shape of the settings, centred on the fleet as nearly as the stage allows.
func (f *formation) reshape(w *World) {
	f.hold(w)
	f.aim(w, extent(f.from).Center(), f.stoppingPlace())
	f.trading, f.settled = 0, 0
	f.configure(w)
}

// stoppingPlace returns where the guide could come to rest with ease.
func (f *formation) stoppingPlace() r3.Vec {
	const reaction, braking = 0.2, 6.0 // s and m/s²
	seconds := reaction + geom.Length(f.guide.Velocity)/(2*braking)
	return geom.Inside(geom.Along(f.guide.Position, f.guide.Velocity, seconds), f.config.Bounds)
}

// aim puts the shape as near as it can to an offset from the guide. It leaves the guide room to stop at a place,
// since past its bounds the guide would press the shape flat against a wall.
func (f *formation) aim(w *World, shift, stop r3.Vec) {
	f.to = w.settings.Fleet.shape(w.control.Bounds.Size())
	room := roomFor(extent(f.to), w.control.Bounds)
	for _, guide := range [...]r3.Vec{stop, f.guide.Position} {
		shift = r3.Sub(geom.Inside(r3.Add(guide, shift), room), guide)
	}
	for i := range f.to {
		f.to[i] = r3.Add(f.to[i], shift)
	}
}

// roomFor returns where the origin of a shape may be for all of it to be inside a box.
func roomFor(shape, box r3.Box) r3.Box {
	return r3.Box{Min: r3.Sub(box.Min, shape.Min), Max: r3.Sub(box.Max, shape.Max)}
}

// configure lets the guide fly as a drone would, but with help, and where the whole fleet has room.
func (f *formation) configure(w *World) {
	f.config = w.control
	f.config.Law = control.Assisted
	f.config.Circle = false
	f.config.Bounds = roomFor(extent(f.from, f.to), w.control.Bounds)
}

// reset puts the fleet at home, in shape.
func (f *formation) reset(w *World) {
	home := w.settings.HomePlace()
	f.stand(home.Position.Vec(), geom.Radians(home.Heading))
	f.aim(w, r3.Vec{}, f.guide.Position)
	for i, d := range w.drones {
		d.place(Place{geom.XYZOf(r3.Add(f.guide.Position, f.to[i])), home.Heading}.rest())
	}
	f.hold(w)
}

// step flies the guide by the sticks of the first drone that is being flown, and returns its slot.
func (f *formation) step(w *World) control.Slot {
	var sticks Sticks
	for _, d := range w.drones {
		d.readSticks()
		if sticks == (Sticks{}) && !d.replayed {
			sticks = d.flown
		}
	}
	if f.settled < len(f.to) {
		f.trade()
	} else if f.elapsed < f.duration {
		f.elapsed += w.dt
		if f.elapsed >= f.duration {
			copy(f.from, f.to)
			f.configure(w)
		}
	}
	if f.guide.Due(w.steps) {
		f.guide.Control(control.Sticks(sticks), &f.config)
	}
	slot := f.guide.Hover.Slot(&f.guide.Sense)
	f.guide.Actuate()
	f.guide.Move()
	return slot
}

// trade does a part of the search, small enough for one step, and times the move once it is over.
func (f *formation) trade() {
	const (
		pairsPerStep = 50000
		speed, accel = 3.0, 2.0 // m/s and m/s² at most, which leaves the rest to the pilot
	)
	for pairs := 0; pairs < pairsPerStep && f.settled < len(f.to); pairs += len(f.to) {
		i := f.trading
		f.trading, f.settled = (i+1)%len(f.to), f.settled+1
		for j := range f.to {
			if r3.Dot(r3.Sub(f.from[i], f.from[j]), r3.Sub(f.to[i], f.to[j])) < -1e-9 {
				f.to[i], f.to[j], f.settled = f.to[j], f.to[i], 0
			}
		}
	}
	for i := 0; f.settled >= len(f.to) && i < len(f.to); i++ {
		distance := geom.Length(r3.Sub(f.to[i], f.from[i]))
		f.duration = max(f.duration, 1, 1.875*distance/speed, math.Sqrt(5.77*distance/accel)) // the peaks of minimum jerk
	}
}

// slot returns the slot of the drone with an index, from the guide's.
func (f *formation) slot(index int, slot control.Slot) control.Slot {
	slot.Position = r3.Add(slot.Position, f.from[index])
	if f.elapsed < f.duration {
		way, t := r3.Sub(f.to[index], f.from[index]), f.elapsed/f.duration
		slot.Position = geom.Along(slot.Position, way, t*t*t*(10-15*t+6*t*t))
		slot.Velocity = geom.Along(slot.Velocity, way, 30*t*t*(1-t)*(1-t)/f.duration)
		slot.Accel = geom.Along(slot.Accel, way, 60*t*(1-t)*(1-2*t)/(f.duration*f.duration))
	}
	return slot
}
