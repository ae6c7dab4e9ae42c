package take

import (
	"iter"

	"drone-sim/sim"
)

// Flight is one drone's poses, each with its time in seconds. There is at least one, and time never runs backwards.
type Flight struct {
	Name  string
	Poses iter.Seq2[float64, sim.Pose]
}

// Gather returns the take of one or more flights that were read from a file, and a notice of names that had to be
// cut. Velocities are worked out from the positions.
func Gather(path string, flights []Flight) (t *Take, notice string) {
	var reader tableReader
	t = &Take{}
	for i, flight := range flights {
		drone := importer{track: track{name: reader.usableName(flight.Name, i)}}
		for seconds, pose := range flight.Poses {
			if count := len(drone.samples); count > 1 && drone.samples[count-2].Jumps == pose.Jumps {
				pose.Velocity = drone.samples[count-2].Velocity // which stays if it is the last before a jump
			}
			drone.add(sample{seconds, pose})
		}
		t.tracks = append(t.tracks, drone.finish())
	}
	return t, reader.notice(path)
}
