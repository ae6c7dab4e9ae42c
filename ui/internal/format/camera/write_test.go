package camera

import (
	"bytes"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/sim/geom"
)

func TestAThinnedCurveStaysWithinItsTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const tolerance = 0.01
		var whole curve
		var x, speed float64
		for frame, push := range rapid.SliceOfN(rapid.Float64Range(-0.01, 0.01), 1, 200).Draw(t, "pushes") {
			speed += push
			x += speed
			whole = append(whole, key{float64(frame), value{1, x}})
		}
		var thin channel
		for _, k := range whole.thinned(tolerance) {
			thin.times = append(thin.times, k.frame)
			thin.values = append(thin.values, k.value)
		}
		for _, k := range whole {
			if got := thin.at(k.frame); math.Abs(got[1]-k.value[1]) > tolerance+1e-9 {
				t.Fatalf("frame %v has %v, want %v", k.frame, got, k.value)
			}
		}
	})
}

func TestQuaternionsNeverChangeSides(t *testing.T) {
	var c curve
	for degrees := 0.0; degrees < 1000; degrees += 10 {
		c.addRotation(degrees, geom.FromDegrees(geom.XYZ{0, 0, math.Remainder(degrees, 360)}))
		if math.Abs(c[len(c)-1].value[3]-math.Cos(geom.Radians(degrees/2))) > 1e-9 {
			t.Fatalf("it flips at %v°", degrees)
		}
	}
}

func TestAnyNamesBecomeDistinctIdentifiers(t *testing.T) {
	valid := regexp.MustCompile(`^[A-Za-z]\w*$`)
	names := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "a", "a 2", "a_3", "2", "歌手", "Drones"}))
	rapid.Check(t, func(t *rapid.T) {
		taken := identifiers{}
		var given []string
		for _, name := range rapid.SliceOf(names).Draw(t, "names") {
			identifier := taken.claim(name, "Drones")
			if !valid.MatchString(identifier) || slices.Contains(given, identifier) || strings.Contains(quoted(name), "\n") {
				t.Fatalf("%q becomes %q after %q", name, identifier, given)
			}
			given = append(given, identifier)
		}
	})
}

func TestACutHoursInStaysACut(t *testing.T) {
	const late = 5 * 3600 // s
	var content bytes.Buffer
	film := &Film{Rate: 30, First: 30*late - 9, Last: 30*late + 9, Aspect: 1, Camera: zigzag{}}
	if err := film.WriteGLB(&content); err != nil {
		t.Fatal(err)
	}
	move := mustRead(t, content.String())
	before := poseAt(move, late-0.01)
	at := poseAt(move, late)
	if before.Position.X < 0.96 || at.Position.X != 0 || at.Jumps != 1 {
		t.Errorf("it goes from %+v to %+v", before, at)
	}
}

func TestAFilmThatAFileCannotHoldIsRefused(t *testing.T) {
	long := &Film{Rate: 30, Last: MaxFrames}
	late := &Film{Rate: 240, First: 240 * 20000, Last: 240 * 20000}
	for want, err := range map[string]error{
		"frames are past": long.WriteGLB(io.Discard),
		"900000":          long.WriteUSDA(io.Discard),
		"as late as":      late.WriteGLB(io.Discard),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnErrorOfTheProgressEndsTheWriting(t *testing.T) {
	cancelled := errors.New("cancelled")
	f := &Film{
		Rate: 30, Aspect: 1, Camera: zigzag{}, Groups: []Group{{"Drones", []Object{{Motion: zigzag{}}}}},
		Report: func(float64) error { return cancelled },
	}
	if !errors.Is(f.WriteGLB(io.Discard), cancelled) || !errors.Is(f.WriteUSDA(io.Discard), cancelled) {
		t.Error("it goes on")
	}
}
