package input

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"drone-sim/sim"
	"drone-sim/sim/files"
)

const (
	ps4GUID   = "030000004c050000cc09000011810000"
	radioGUID = "0300000009120000544f000011010000"
)

func ps4(left, right Stick, held ...Button) Pad {
	pad := Pad{Device: Device{GUID: ps4GUID}, Name: "PS4 Controller", RawButtons: 13, Standard: true, Sticks: [2]Stick{left, right}}
	for _, b := range held {
		pad.Buttons[b] = 1
	}
	return pad
}

// radio claims a standard layout, as one does on Linux.
func radio(axes ...float64) Pad {
	return Pad{Device: Device{GUID: radioGUID}, Name: "EdgeTX", Axes: axes, Standard: true, Sticks: [2]Stick{{1, 1}, {1, 1}}}
}

func tick(p *Pilot, pads ...Pad) Command { return p.Update(Frame{Pads: pads}, false) }

func flyingPS4() *Pilot {
	p := &Pilot{}
	tick(p, ps4(Stick{}, Stick{}))
	return p
}

func wantSticks(t *testing.T, c Command, want sim.Sticks) {
	t.Helper()
	got := c.Sticks
	if off := math.Abs(got.Yaw-want.Yaw) + math.Abs(got.Throttle-want.Throttle) +
		math.Abs(got.Roll-want.Roll) + math.Abs(got.Pitch-want.Pitch); !(off < 1e-9) {
		t.Fatalf("the sticks are %+v, want %+v", got, want)
	}
}

func TestEachStickModePutsTheFunctionsInTheirPlaces(t *testing.T) {
	for mode, want := range map[int]sim.Sticks{
		1: {Yaw: 1, Throttle: -1}, 2: {Yaw: 1, Pitch: -1}, 3: {Roll: 1, Throttle: -1}, 4: {Roll: 1, Pitch: -1},
	} {
		p, sticks := flyingPS4(), [2]Stick{{X: 1}, {Y: -1}}
		m := p.Mapping()
		m.StickMode = mode
		p.Settings = p.Settings.With(m)
		c := tick(p, ps4(sticks[0], sticks[1]))
		wantSticks(t, c, want)
		if c.Shown != sticks {
			t.Errorf("mode %d mirrors the pad as %v", mode, c.Shown)
		}
		wantSticks(t, p.Update(Frame{Pads: []Pad{ps4(Stick{}, Stick{})}, Screen: sticks}, false), want)
	}
}

func TestShapingStartsAtZeroRisesSteadilyAndReachesOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Mapping{DeadZone: rapid.Float64Range(0, 0.5).Draw(t, "dead zone"), Expo: rapid.Float64Range(0, 1).Draw(t, "expo")}
		last := 0.0
		for step := range 1001 {
			raw := float64(step) / 1000
			d := m.shape(deflections{raw, -raw}, false)
			if d[0] < last || d[0]-last > 0.007 || d[1] != -d[0] || raw <= m.DeadZone && d[0] != 0 {
				t.Fatalf("%v gives %v after %v", raw, d, last)
			}
			last = d[0]
		}
		if last != 1 {
			t.Fatalf("full stick gives %v", last)
		}
	})
}

func TestANewPadIsIgnoredUntilItHasBeenNeutral(t *testing.T) {
	p, pushed := &Pilot{}, ps4(Stick{}, Stick{Y: 1})
	wantSticks(t, tick(p, pushed), sim.Sticks{})
	if c := tick(p, ps4(Stick{}, Stick{}, R2)); c.Zoom != 0 {
		t.Fatal("a trigger that was never at rest zooms")
	}
	tick(p, ps4(Stick{}, Stick{}))
	wantSticks(t, tick(p, pushed), sim.Sticks{Pitch: 1})

	pushed.GUID = "another model in the same slot"
	c := tick(p, pushed)
	wantSticks(t, c, sim.Sticks{})
	if !c.Lost || len(c.Notices) != 1 {
		t.Fatalf("a swap between two ticks gave %+v", c)
	}
}

func TestATouchpadIsNeverChosen(t *testing.T) {
	named, disguised, pad := ps4(Stick{}, Stick{}), ps4(Stick{}, Stick{}), ps4(Stick{}, Stick{})
	named.Name = "Wireless Controller Touchpad"
	disguised.Slot = 1
	disguised.RawButtons = 4
	pad.Slot = 2
	p := &Pilot{}
	tick(p, named, disguised)
	if p.Flying() != nil {
		t.Fatalf("chose %+v", p.Flying())
	}
	tick(p, named, disguised, pad)
	named.Sticks[0].X, disguised.Sticks[0].X = 1, 1
	wantSticks(t, tick(p, named, disguised, pad), sim.Sticks{})
	if p.Flying().Slot != 2 {
		t.Fatalf("chose %+v", p.Flying())
	}
}

func TestAButtonActsOnceAndStopIgnoresTheShift(t *testing.T) {
	p, rest := flyingPS4(), Stick{}
	for _, step := range []struct {
		held []Button
		want []Action
	}{
		{[]Button{Square}, []Action{NextMode}},
		{[]Button{Square}, nil},
		{[]Button{Share}, nil},
		{[]Button{Share, Square}, []Action{NextMount}},
		{[]Button{Share, Cross}, []Action{Stop}},
	} {
		if got := tick(p, ps4(rest, rest, step.held...)).Actions; !slices.Equal(got, step.want) {
			t.Fatalf("%v gave %v, want %v", step.held, got, step.want)
		}
	}
}

func TestNoKeyOrButtonIsBoundTwice(t *testing.T) {
	for i, a := range bindings {
		for _, b := range bindings[:i] {
			if a.Action == b.Action || a.Key == b.Key || a.Button != NoButton && a.PadLabel() == b.PadLabel() {
				t.Errorf("%q and %q collide", a.Label, b.Label)
			}
		}
	}
}

func TestARadioIsReadRawInEitherChannelOrder(t *testing.T) {
	p := &Pilot{}
	tick(p, radio(0, 0, 0, 0))
	wantSticks(t, tick(p, radio(1, 0, -1, 0)), sim.Sticks{Roll: 1, Throttle: -1})
	m := p.Mapping()
	m.UseRadio("TAER")
	p.Settings = p.Settings.With(m)
	tick(p, radio(0, 0, 0, 0))
	wantSticks(t, tick(p, radio(1, 0, -1, 0)), sim.Sticks{Throttle: 1, Pitch: -1})
}

func TestAThrottleThatStaysPutIsLockedUntilItIsSafe(t *testing.T) {
	for _, flight := range []struct {
		manual      bool
		stick, want []float64
	}{
		{true, []float64{1, 0, 0.5, -1, 0.5}, []float64{0, 0, 0, -1, 0.5}},
		{false, []float64{-1, 1, 0, 1}, []float64{0, 0, 0, 1}},
	} {
		p := &Pilot{}
		for i, stick := range flight.stick {
			wantSticks(t, p.Update(Frame{Pads: []Pad{radio(0, 0, stick, 0)}}, flight.manual), sim.Sticks{Throttle: flight.want[i]})
		}
	}
}

func TestBindingFindsAnyLayoutAndRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(t, "axes")
		rest, reach := []float64{-1, -1, -1, -1, -1, -1}, make([]float64, 6) // the two left over are triggers
		for _, axis := range order[:4] {
			rest[axis] = rapid.Float64Range(-0.3, 0.3).Draw(t, "centre")
			reach[axis] = rapid.Float64Range(0.2, 0.7).Draw(t, "reach") * rapid.SampledFrom([]float64{-1, 1}).Draw(t, "sign")
		}
		at := func(f Function, push float64) []float64 {
			axes := slices.Clone(rest)
			axes[order[f]] += push * reach[order[f]]
			axes[order[f^1]] += 0.05 * push // a thumb never moves only one axis
			return axes
		}
		p, pad := &Pilot{}, Pad{Device: Device{GUID: "odd"}, Axes: rest}
		binder := NewBinder(p.Settings.For(&pad))
		binder.Watch(rest)
		mapping, err := binder.Next()
		if _, idle := binder.Next(); idle == nil {
			t.Fatal("a step ended with nothing moved")
		}
		for f := Yaw; f < functions && err == nil; f++ {
			binder.Watch(at(f, 1))
			binder.Watch(at(f, -1))
			mapping, err = binder.Next()
		}
		if err != nil {
			t.Fatal(err)
		}
		mapping.DeadZone = 0.3
		p.Settings = p.Settings.With(*mapping)
		if p.Settings.Validate() != nil {
			t.Fatal(p.Settings.Validate())
		}
		tick(p, pad)
		pad.Axes = at(Roll, -1)
		if got := tick(p, pad).Sticks; math.Abs(got.Roll+1) > 1e-9 || got.Yaw != 0 || got.Throttle != 0 || got.Pitch != 0 {
			t.Fatalf("full left gives %+v", got)
		}
	})
}

func TestRandomPluggingAndJunkAxesNeverGiveABadCommand(t *testing.T) {
	axis := rapid.SampledFrom([]float64{0, 0, 0, 1, -1, 7, math.NaN(), math.Inf(-1)})
	rapid.Check(t, func(t *rapid.T) {
		p := &Pilot{}
		for range 30 {
			var pads []Pad
			for slot := range rapid.IntRange(0, 3).Draw(t, "pads") {
				pad := ps4(Stick{axis.Draw(t, "x"), 0}, Stick{0, axis.Draw(t, "y")})
				pad.Buttons[R2] = axis.Draw(t, "trigger")
				if rapid.Bool().Draw(t, "radio") {
					pad = radio(rapid.SliceOfN(axis, 0, 6).Draw(t, "axes")...)
				}
				pad.Slot = slot
				pads = append(pads, pad)
			}
			c := p.Update(Frame{Pads: pads}, rapid.Bool().Draw(t, "manual"))
			for _, v := range []float64{c.Sticks.Yaw, c.Sticks.Throttle, c.Sticks.Roll, c.Sticks.Pitch, c.Zoom} {
				if !(math.Abs(v) <= 1) || len(pads) == 0 && v != 0 {
					t.Fatalf("gave %+v", c)
				}
			}
		}
	})
}

func script(content string) (*Script, error) {
	return parseScript(files.Text{Path: "s.csv", Content: "t,yaw,throttle,roll,pitch\n" + content})
}

func TestAScriptRowHoldsUntilTheNext(t *testing.T) {
	s, err := script("0.1,1,0,0,0\n0.3,0,0,0,-0.5\n")
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[float64]sim.Sticks{0: {}, 0.1: {Yaw: 1}, 0.29: {Yaw: 1}, 72.0 / 240: {Pitch: -0.5}, 99: {Pitch: -0.5}} {
		wantSticks(t, Command{Sticks: s.At(at)}, want)
	}
}

func TestABadScriptIsRefusedWithItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"":                       "s.csv: has a header but no rows",
		"0,0,50,0,0":             "s.csv:2: throttle: 50 is out of range; use -1 to 1",
		"2,0,0,0,0\n1,0,0,0,0\n": "s.csv:3: t: 1 comes after 2",
	} {
		if _, err := script(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("0,1,0,0,-1\n1,0,0,0,0\n")
	f.Fuzz(func(t *testing.T, content string) {
		if s, err := script(content); err == nil && !(math.Abs(s.At(s.end()).Pitch) <= 1) {
			t.Fatalf("accepted %+v", s)
		}
	})
}
