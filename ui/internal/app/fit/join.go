package fit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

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
	at      float64 // s at which they meet
	seconds float64 // for which it lasts
	// The values of both at each sample from there. They count turns, since the short way between two cameras
	// may change sides, which would be a jump.
	flownValues, oldValues []value
	target                 sequence.Track // that both look at throughout; nil for none
}

func newJoin(pass take.Motion, start, end edge, comesBack bool, pace sequence.Pace) *join {
	half := (end.key.Time - start.key.Time) / 2
	j := &join{pass: pass, fades: []fade{newFade(pass, start, pace, half)}}
	if comesBack {
		j.fades = append(j.fades, newFade(pass, end, pace, -half))
	}
	return j
}

// newFade takes as long as closing the gap does at a pace, if there is room. The room is in seconds from the edge,
// and negative at the end of a pass.
func newFade(pass take.Motion, e edge, pace sequence.Pace, room float64) fade {
	const shortest = 0.3                   // s
	const topSpeed, topPush = 1.875, 5.774 // of [geom.Smooth]
	f := fade{old: e.camera, at: e.key.Time, target: e.target}
	flown := pass.At(f.at)
	old := f.old.At(f.at)
	gap := between(flown, old)
	travel := max(topSpeed*gap.Metres/pace.Speed, math.Sqrt(topPush*gap.Metres/pace.Acceleration))
	needed := max(shortest, travel, topSpeed*gap.Degrees/pace.Turn)
	f.seconds = min(needed, math.Abs(room))

	oldValue := value{}.next(old)
	flownValue := oldValue
	for step := 0.0; step <= f.seconds*rate; step++ {
		seconds := f.at + math.Copysign(step/rate, room)
		flown = pass.At(seconds)
		old = f.old.At(seconds)
		if f.target != nil && !staysOn(f.target(seconds), flown, old, f.share(seconds)) {
			f.target = nil
		}
		flownValue = flownValue.next(flown)
		oldValue = oldValue.next(old)
		f.flownValues = append(f.flownValues, flownValue)
		f.oldValues = append(f.oldValues, oldValue)
	}
	return f
}

// share returns how much of the old curve there is at a time.
func (f *fade) share(seconds float64) float64 {
	return geom.Smooth(1 - math.Abs(seconds-f.at)/f.seconds)
}

// staysOn reports whether two cameras look at a point, and one a share of the way between them can do so calmly.
func staysOn(point r3.Vec, a, b sim.Pose, share float64) bool {
	const within, steep = 0.25, 70 // degrees
	_, tilt := aimAt(geom.Between(a.Position, b.Position, share), point)
	miss := max(aimMiss(a.Camera, a.Position, point), aimMiss(b.Camera, b.Position, point))
	return miss < within && math.Abs(tilt) < steep
}

// At implements [take.Motion]. It gives only what a key holds, and the count of jumps.
func (j *join) At(seconds float64) sim.Pose {
	pose := j.pass.At(seconds)
	for _, f := range j.fades {
		away := math.Abs(seconds - f.at)
		if away >= f.seconds {
			continue
		}
		step := int(away * rate)
		flown := f.flownValues[step].next(pose)
		gap := f.oldValues[step].next(f.old.At(seconds)).plus(flown, -1)
		v := flown.plus(gap, f.share(seconds))
		if f.target != nil { // a blend of two aims at it would miss it
			v.heading, v.tilt = aimAt(v.position, f.target(seconds))
		}
		pose.Position = v.position
		pose.Camera = geom.FromDegrees(geom.XYZ{v.roll, -v.tilt, v.heading})
		pose.FOV = geom.Radians(v.fov)
	}
	return pose
}
