package sim

import "gonum.org/v1/gonum/spatial/r3"

// Lap is a drone's race through the gates of the scene, in their order. Times are in seconds.
type Lap struct {
	Next       int     // the index of the gate to fly through
	Running    bool    // it has passed the first
	Began      float64 // when it last did
	Done       int     // laps
	Last, Best float64 // 0 before the first lap is done

	gates int
}

// race times a move of one step.
func (d *Drone) race(from r3.Vec) {
	w, lap := d.world, &d.lap
	share, through := w.scene.Gates[lap.Next].Crosses(from, d.craft.Position)
	if !through {
		return
	}
	now := w.Time() + share*w.dt
	if lap.Next == 0 {
		if lap.Running {
			lap.Done, lap.Last = lap.Done+1, now-lap.Began
			if lap.Best == 0 || lap.Last < lap.Best {
				lap.Best = lap.Last
			}
		}
		lap.Running, lap.Began = true, now
	}
	lap.Next, lap.gates = (lap.Next+1)%len(w.scene.Gates), len(w.scene.Gates)
}
