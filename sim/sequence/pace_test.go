package sequence_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
)

var (
	usualPace  = sequence.Pace{Speed: 3, Acceleration: 2, Turn: 45}
	withTracks = sequence.Setting{Tracks: tracks}
)

// checkOnlyTimesChanged fails unless the keys are valid, and differ only in the times of those from one to another.
func checkOnlyTimesChanged(t *rapid.T, before, after []sequence.Key, first, last int) {
	film(after)
	for i, k := range after {
		if first <= i && i <= last {
			k.Time = before[i].Time
		}
		if k != before[i] {
			t.Fatalf("key %d has gone from %+v to %+v", i, before[i], after[i])
		}
	}
}

func TestEvenKeepsTheEndsTheOtherKeysTheOrderAndEachHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyKeys(t, "", "singer", "walker")
		if i := rapid.IntRange(0, len(before)-1).Draw(t, "still"); i > 0 {
			held := before[i-1]
			held.Time = before[i].Time
			before[i] = held
		}
		first := rapid.IntRange(0, len(before)-1).Draw(t, "first")
		last := rapid.IntRange(first, len(before)-1).Draw(t, "last")
		keys := slices.Clone(before)
		usualPace.Even(keys, first, last, withTracks)
		checkOnlyTimesChanged(t, before, keys, first+1, last-1)
		for i := first; i < last; i++ {
			twin := before[i]
			twin.Time = before[i+1].Time
			change := keys[i+1].Time - keys[i].Time - (before[i+1].Time - before[i].Time)
			if twin == before[i+1] && math.Abs(change) > 1e-9 {
				t.Fatalf("the hold after key %d has changed by %v s", i, change)
			}
		}
	})
}

// speeds returns the lowest and the highest between two times.
func speeds(keys []sequence.Key, from, to float64) (low, high float64) {
	camera := film(keys)
	low = math.Inf(1)
	for step := 0.0; step <= 2000; step++ {
		speed := geom.Length(camera.At(geom.Lerp(from, to, step/2000)).Velocity)
		low = min(low, speed)
		high = max(high, speed)
	}
	return low, high
}

func TestEvenGivesAWindingWayOnePaceHoweverItWasTimed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := []sequence.Key{{FOV: 60}}
		bearing := 0.0
		for range rapid.IntRange(3, 9).Draw(t, "spans") {
			k := keys[len(keys)-1]
			length := rapid.Float64Range(1, 8).Draw(t, "length")
			bearing += rapid.Float64Range(-0.5, 0.5).Draw(t, "bend")
			k.Position[0] += length * math.Cos(bearing)
			k.Position[1] += length * math.Sin(bearing)
			k.Time += rapid.SampledFrom([]float64{0.1, 1, 3, 20}).Draw(t, "gap")
			keys = append(keys, k)
		}
		last := len(keys) - 1
		_, topBefore := speeds(keys, 0, keys[last].Time)
		usualPace.Even(keys, 0, last, withTracks)
		low, high := speeds(keys, keys[1].Time, keys[last-1].Time)
		if _, top := speeds(keys, 0, keys[last].Time); high > 1.15*low || top > 1.05*topBefore {
			t.Fatalf("it cruises at %v to %v m/s, and its top speed has gone from %v to %v", low, high, topBefore, top)
		}
	})
}

func TestScheduleKeepsToTheLimitsAndToTheKeysBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyKeys(t, "", "singer")
		first := rapid.IntRange(0, len(before)-1).Draw(t, "first")
		keys := slices.Clone(before)
		usualPace.Schedule(keys, first, withTracks)
		checkOnlyTimesChanged(t, before, keys, first+1, len(keys))
		camera := film(keys)
		eachMoment(keys[first:], func(from, to sequence.Key, seconds float64) {
			const dt, slack = 1e-4, 1.02
			seconds = geom.Clamp(seconds, from.Time+dt, to.Time-2*dt)
			a, b := camera.At(seconds), camera.At(seconds+dt)
			speed := geom.Length(a.Velocity)
			push := distance(a.Velocity, b.Velocity) / dt
			turn := geom.Degrees(max(a.Camera.AngleTo(b.Camera), math.Abs(a.FOV-b.FOV))) / dt
			if speed > slack*usualPace.Speed || push > slack*usualPace.Acceleration || turn > slack*usualPace.Turn {
				t.Fatalf("at %v s: %v m/s, %v m/s² and %v°/s", seconds, speed, push, turn)
			}
		})
	})
}

func TestEvenSlowsForATurnBackInsteadOfLurching(t *testing.T) {
	var keys []sequence.Key
	for _, k := range [][3]float64{{0, 0, 0}, {3, 4, 0}, {6, 8, 0}, {7, 8.05, 0.06}, {10, 4, 1}, {13, 0, 1}} {
		keys = append(keys, sequence.Key{Time: k[0], Position: geom.XYZ{k[1], k[2], 2}, FOV: 60})
	}
	hardest := func() (most float64) {
		const dt = 1e-3
		camera := film(keys)
		for at := 0.0; at < 13-dt; at += dt {
			most = max(most, distance(camera.At(at).Velocity, camera.At(at+dt).Velocity)/dt)
		}
		return most
	}
	before := hardest()
	usualPace.Even(keys, 0, len(keys)-1, withTracks)
	if after := hardest(); after > 1.05*max(before, usualPace.Acceleration) {
		t.Errorf("the hardest push has gone from %.1f to %.1f m/s²", before, after)
	}
}
