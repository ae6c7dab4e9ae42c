package fit

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
)

// rate is the samples a second, as in a recording.
const rate = 240

// sample is the flight at one instant.
type sample struct {
	time     float64 // s
	position r3.Vec
	camera   geom.Rotation
	fov      float64 // degrees

	value  value  // that a key here starts with
	lookAt string // the target of a key here, or nothing
	held   bool   // a key here keeps its position
	pinned bool   // there is always a key here, with that value
}

// key returns a key at the sample, with a value.
func (s *sample) key(v value) sequence.Key {
	key := v.key(s.time)
	key.LookAt = s.lookAt
	return key
}

// value is what a key holds. Its angles are in degrees, and count whole turns.
type value struct {
	position                 r3.Vec
	heading, tilt, roll, fov float64
}

func valueOf(k *sequence.Key) value { return value{k.Position.Vec(), k.Heading, k.Tilt, k.Roll, k.FOV} }

// plus returns v + times·other.
func (v value) plus(other value, times float64) value {
	return value{
		position: geom.Along(v.position, other.position, times),
		heading:  v.heading + times*other.heading,
		tilt:     v.tilt + times*other.tilt,
		roll:     v.roll + times*other.roll,
		fov:      v.fov + times*other.fov,
	}
}

var fovs = sequence.SettingLimits().FOV

// key returns the value as a key, rounded as it should read in a file. Its time is rounded down, so that a cut
// never comes after its first sample.
func (v value) key(seconds float64) sequence.Key {
	return sequence.Key{
		Time:     math.Floor(seconds*1e4+1e-4) / 1e4,
		Position: geom.XYZOf(v.position).Round(4),
		Heading:  geom.Round(v.heading, 2),
		Tilt:     geom.Clamp(geom.Round(v.tilt, 2), -90, 90),
		Roll:     geom.Round(v.roll, 2),
		FOV:      geom.Clamp(geom.Round(v.fov, 2), fovs.Min, fovs.Max),
	}
}

// next returns the value of a pose that comes just after v, with the whole turns that make the step shortest.
func (v value) next(p sim.Pose) value {
	const steep, vertical = 45, 89.98 // degrees of tilt
	angles := p.Camera.Degrees()
	n := value{position: p.Position, heading: angles[2], tilt: -angles[1], roll: angles[0], fov: geom.Degrees(p.FOV)}
	// Near the vertical, heading and roll turn about one axis, and only their sum shows.
	up := math.Copysign(1, n.tilt)
	if math.Abs(n.tilt) > vertical {
		n.heading += up * (n.roll - v.roll)
		n.roll = v.roll
	}
	n.heading += geom.WholeTurns(n.heading, v.heading)
	expected := v.roll
	if math.Abs(n.tilt) > steep {
		expected -= up * (n.heading - v.heading)
	}
	n.roll += geom.WholeTurns(n.roll, expected)
	return n
}

// sampleRuns returns the samples of a motion between two times. A new run begins at each jump.
func sampleRuns(m take.Motion, start, end float64) (runs [][]sample, err error) {
	steps := int(math.Round((end - start) * rate))
	samples := make([]sample, 0, steps+1)
	var last value
	var jumps, first int
	for i := range steps + 1 {
		seconds := geom.Lerp(start, end, float64(i)/float64(max(steps, 1)))
		pose := m.At(seconds)
		if i > 0 && pose.Jumps != jumps {
			runs = append(runs, samples[first:])
			first = i
			last = value{}
		}
		jumps = pose.Jumps
		last = last.next(pose)
		if fov := geom.Round(last.fov, 1); fov < fovs.Min || fov > fovs.Max {
			return nil, fmt.Errorf("at %.2f s the field of view is %v°, and a key holds %v° to %v°",
				seconds, fov, fovs.Min, fovs.Max)
		}
		samples = append(samples,
			sample{time: seconds, position: pose.Position, camera: pose.Camera, fov: last.fov, value: last})
	}
	return append(runs, samples[first:]), nil
}

// moves reports whether the camera is on its way between two samples that are next to each other.
func moves(a, b *sample) bool {
	const creep, drift = 0.05, 2 // m/s and degrees a second that count as rest
	turn := max(geom.Degrees(a.camera.AngleTo(b.camera)), math.Abs(a.fov-b.fov))
	return distance(a.position, b.position)*rate > creep || turn*rate > drift
}

func distance(a, b r3.Vec) float64 { return geom.Length(r3.Sub(a, b)) }

// unbank takes out of the samples' values the lean that a banked shot adds at their speed.
func unbank(samples []sample, in sequence.Setting) {
	if len(samples) < 2 {
		return
	}
	for i := range samples {
		before, after := &samples[max(i-1, 0)], &samples[min(i+1, len(samples)-1)]
		velocity := r3.Scale(1/(after.time-before.time), r3.Sub(after.position, before.position))
		samples[i].value = samples[i].value.unbanked(velocity, in)
	}
}

// unbanked returns the value that a banked shot shows as v, at a velocity.
func (v value) unbanked(velocity r3.Vec, in sequence.Setting) value {
	keys := make([]sequence.Key, 2)
	steady := sequence.Shot{Mount: sim.MountBanked, Keys: keys}
	wanted := v
	for range 2 { // the roll's lean depends on the tilt
		keys[0] = v.key(0)
		keys[0].Moving = true
		keys[1] = keys[0]
		keys[1].Time = 1
		keys[1].Position = geom.XYZOf(r3.Add(v.position, velocity))
		shown := wanted.next(cameraOf(steady, in).At(0))
		v.tilt += wanted.tilt - shown.tilt
		v.roll += wanted.roll - shown.roll
	}
	return v
}
