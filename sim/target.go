package sim

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Track gives a target's position at a time of the scene. It allocates nothing, and any goroutine may call it.
type Track func(seconds float64) r3.Vec

// TargetState is one target in a snapshot.
type TargetState struct {
	Position, Velocity r3.Vec
	Jumps              int // changes whenever the scene is put at a time instead of running there
}

// sceneClock is the time of the scene's movers and of the targets. It runs with the world's, from when it was last set.
type sceneClock struct {
	seconds float64 // at which it was set
	since   float64 // s of the world's time at that
	rate    float64 // at which it runs in this step
	jumps   int
}

// SceneTime returns the seconds on the clock of the scene's movers and of the targets.
func (w *World) SceneTime() float64 { return w.clock.seconds + (w.Time() - w.clock.since) }

// SetSceneTime sets that clock, and its rate for one step. Unless it is set again, it then runs on with the world's.
func (w *World) SetSceneTime(seconds, rate float64) {
	jumps := w.clock.jumps
	ranFree := w.Time()-w.clock.since > 1.5*w.dt
	sought := rate == 0 && seconds != w.clock.seconds
	if ranFree || sought {
		jumps++
	}
	w.clock = sceneClock{seconds: seconds, since: w.Time(), rate: rate, jumps: jumps}
}

// nextSceneTime returns the scene's time at the end of the step that begins now.
func (w *World) nextSceneTime() float64 { return w.SceneTime() + w.clock.rate*w.dt }

// SetTargets gives the targets that [Camera] and snapshots know by name. The map must not change afterwards.
func (w *World) SetTargets(tracks map[string]Track) {
	w.targets = tracks
	w.turnCameras(w.lookAtPoint(w.SceneTime()))
}

// lookAtPoint returns what the cameras look at, while they do, at a time of the scene.
func (w *World) lookAtPoint(seconds float64) r3.Vec {
	if track := w.targets[w.settings.Camera.Target]; track != nil {
		return track(seconds)
	}
	return w.settings.Camera.LookAt.Vec()
}

// turnCameras moves the look-at point. The cameras stay on one that travels, and ease over to one that jumps.
func (w *World) turnCameras(point r3.Vec) {
	const fastest = 50 // m/s
	jumped := geom.Length(r3.Sub(point, w.control.Centre)) > fastest*w.dt
	w.control.Centre = point
	if !w.settings.Camera.Look {
		return
	}
	for _, d := range w.drones {
		switch {
		case w.steps == 0: // nothing has been shown yet
			d.gimbal.setAim(d.aim(), d.craft.Position, d.heading())
		case jumped:
			d.adapt()
		default:
			d.gimbal.aim.target = point
		}
	}
}

// sceneInstant is the scene's clock in a snapshot. Its zero value stands for the snapshot's own time.
type sceneInstant struct {
	known         bool
	seconds, rate float64
	jumps         int
}

// toward returns the instant a fraction t of the way to that of the next step. Across a jump it is that one.
func (a sceneInstant) toward(b sceneInstant, t float64) sceneInstant {
	const leap = 0.25 // s in one step, as when a loop begins again
	if t < 1 && a.jumps == b.jumps && math.Abs(b.seconds-a.seconds) < leap {
		b.seconds = a.seconds + t*(b.seconds-a.seconds)
	}
	return b
}

// SceneTime returns the seconds at which its scene stands: see [World.SceneTime].
func (s *Snapshot) SceneTime() float64 {
	if !s.clock.known {
		return s.Time
	}
	return s.clock.seconds
}

// Target returns the target with a name, if there is one.
func (s *Snapshot) Target(name string) (TargetState, bool) {
	const moment = 0.01 // s over which its velocity is found
	for i := range s.beacons {
		if s.beacons[i].name == name {
			return s.beacons[i].state, true
		}
	}
	track := s.targets[name]
	if track == nil {
		return TargetState{}, false
	}
	position := track(s.SceneTime())
	travel := r3.Sub(track(s.SceneTime()+moment), position)
	return TargetState{Position: position, Velocity: r3.Scale(s.clock.rate/moment, travel), Jumps: s.clock.jumps}, true
}
