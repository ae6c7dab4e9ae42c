package watch

import (
	"drone-sim/sim"
	"drone-sim/sim/take"
)

// flightLog keeps a flight in memory. When it is full it drops every other instant, and goes on at half the rate.
type flightLog struct {
	room     int // poses
	names    []string
	poses    []sim.Pose // instant by instant, and in each drone by drone
	stepTime float64    // s
	stride   int        // steps from one instant to the next
	steps    int        // since the first instant
}

// newLog returns a log with room for some poses, which begins with the present instant of a world.
func newLog(w *sim.World, room int) *flightLog {
	l := &flightLog{room: room, stepTime: w.StepTime(), stride: 1}
	for i := range w.Count() {
		l.names = append(l.names, w.Drone(i).Name())
	}
	l.poses = appendPoses(nil, w)
	return l
}

// add is called after each step of the world.
func (l *flightLog) add(w *sim.World) {
	l.steps++
	if l.steps%l.stride != 0 {
		return
	}
	l.poses = appendPoses(l.poses, w)
	if len(l.poses) > l.room {
		l.thin()
	}
}

func (l *flightLog) thin() {
	drones := len(l.names)
	kept := l.poses[:0]
	for first := 0; first < len(l.poses); first += 2 * drones {
		kept = append(kept, l.poses[first:first+drones]...)
	}
	l.poses = kept
	l.stride *= 2
}

// save writes the flight so far to a new file, as a take that starts at 0.
func (l *flightLog) save(path string) error {
	flights := make([]take.Flight, len(l.names))
	for drone, name := range l.names {
		flights[drone] = take.Flight{Name: name, Poses: func(yield func(float64, sim.Pose) bool) {
			for instant := range len(l.poses) / len(l.names) {
				seconds := float64(instant*l.stride) * l.stepTime
				if !yield(seconds, l.poses[instant*len(l.names)+drone]) {
					return
				}
			}
		}}
	}
	flight, _ := take.Gather(path, flights) // a world's names need no cutting
	return flight.Save(path)
}

func appendPoses(poses []sim.Pose, w *sim.World) []sim.Pose {
	for i := range w.Count() {
		poses = append(poses, w.Drone(i).Pose())
	}
	return poses
}
