package mavlink

import (
	"context"
	"io"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/sensor"
)

const (
	longestQueue = 1024   // samples that may wait to be sent
	fixInterval  = 100000 // µs
)

// sample is a drone after one step.
type sample struct {
	clock   uint64  // µs
	time    float64 // s: the world's
	state   sim.DroneState
	physics sim.Physics
}

// feed turns samples into messages.
type feed struct {
	drone  int
	origin sensor.Geo
	sender sender
	last   uint64 // the clock of the last sample
	world  sim.Snapshot
}

func newFeed(drone int, origin sensor.Geo) *feed {
	// A sensor's noise depends on the number of its drone, so that keeps its place.
	world := sim.Snapshot{Drones: make([]sim.DroneState, drone+1)}
	return &feed{drone: drone, origin: origin, sender: sender{system: 142, component: 42}, world: world}
}

// write sends every sample, until it cannot. It begins with a heartbeat and repeats that by the wall clock, since
// over UDP and USB PX4 says nothing until it has heard one.
func (f *feed) write(ctx context.Context, to io.Writer, samples <-chan *sample) {
	beat := time.NewTimer(0)
	defer beat.Stop()
	for err := error(nil); err == nil; {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
			beat.Reset(time.Second)
			_, err = to.Write(frame(nil, &f.sender, heartbeatKind, ourHeartbeat))
		case s := <-samples:
			_, err = to.Write(f.messages(s))
		}
	}
}

// messages ends with HIL_SENSOR, on which an autopilot in lockstep acts.
func (f *feed) messages(s *sample) (out []byte) {
	const epoch = 1704067200e6 // µs: the start of 2024
	due := func(interval uint64) bool { return f.last == 0 || s.clock/interval != f.last/interval }
	f.world.Time = s.time
	f.world.Drones[f.drone] = s.state
	m := &sensor.Moment{Snapshot: &f.world, Origin: f.origin, Noise: s.physics.Noise, Seed: s.physics.Seed}
	if due(1e6) {
		out = frame(out, &f.sender, systemTimeKind, systemTime{epoch + s.clock, uint32(s.clock / 1000)})
	}
	if due(fixInterval) {
		out = frame(out, &f.sender, gpsKind, fixOf(m, f.drone, s.clock))
	}
	f.last = s.clock
	m.Noise = true // PX4 takes any of the other sensors for broken once it has repeated a value 100 times
	return frame(out, &f.sender, sensorKind, sensorsOf(m, f.drone, s.clock, float64(s.physics.Rate)))
}
