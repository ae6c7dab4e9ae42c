package fit

import (
	"math"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
)

// join is a pass that fades in from the old curve, and out to it again.
type join struct {
	pass  take.Motion
	fades []fade
}

// fade draws a pass to the old curve at one of its ends.
type fade struct {
	old     take.Motion
	at      float64       // s at which they meet
	seconds float64       // for which it lasts
	turn    geom.Rotation // from the pass to the old curve there
}

func newJoin(pass take.Motion, start, end edge, comesBack bool, pace sequence.Pace) *join {
	longest := (end.key.Time - start.key.Time) / 2
	j := &join{pass: pass, fades: []fade{newFade(pass, start, pace, longest)}}
	if comesBack {
		j.fades = append(j.fades, newFade(pass, end, pace, longest))
	}
	return j
}

// newFade takes as long as closing the gap does at a pace, if there is time for that.
func newFade(pass take.Motion, e edge, pace sequence.Pace, longest float64) fade {
	const shortest = 0.3                   // s
	const topSpeed, topPush = 1.875, 5.774 // of [geom.Smooth]
	flown := pass.At(e.key.Time)
	old := e.camera.At(e.key.Time)
	gap := distance(flown.Position, old.Position)
	turn := geom.Degrees(max(flown.Camera.AngleTo(old.Camera), math.Abs(flown.FOV-old.FOV)))
	seconds := max(shortest, topSpeed*gap/pace.Speed, math.Sqrt(topPush*gap/pace.Acceleration), topSpeed*turn/pace.Turn)
	return fade{old: e.camera, at: e.key.Time, seconds: min(seconds, longest), turn: old.Camera.Mul(flown.Camera.Inverse())}
}

// At implements [take.Motion].
func (j *join) At(seconds float64) sim.Pose {
	pose := j.pass.At(seconds)
	for _, f := range j.fades {
		share := geom.Smooth(1 - math.Abs(seconds-f.at)/f.seconds)
		if share <= 0 {
			continue
		}
		old := f.old.At(seconds)
		old.Jumps = pose.Jumps
		// Most of the turn is one fixed turn, since the short way between two cameras may change sides.
		pose.Camera = geom.Identity().Toward(f.turn, share).Mul(pose.Camera)
		turned := pose.Camera.Toward(old.Camera, share*share*share)
		pose = pose.Toward(old, share)
		pose.Camera = turned
	}
	return pose
}
