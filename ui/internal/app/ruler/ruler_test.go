package ruler_test

import (
	"fmt"
	"math"
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/sequence"
	"drone-sim/ui/internal/app/ruler"
)

var song = &sequence.Sequence{Beat: sequence.Beat{Tempo: 140, FirstBeat: 0.2, BeatsPerBar: 3}, Timecode: 3600}

func TestATimeReadsInEachUnit(t *testing.T) {
	for _, c := range []struct {
		unit    ruler.Unit
		seconds float64
		want    string
	}{
		{ruler.Seconds, 59.999, "1:00.00"},
		{ruler.Timecode, 65.3, "01:01:05:07"},
		{ruler.BarsAndBeats, 0, "0:00.00"},
		{ruler.BarsAndBeats, 0.2, "bar 1.1"},
		{ruler.BarsAndBeats, 1.057, "bar 1.3"}, // a hair early, as whole milliseconds are
		{ruler.BarsAndBeats, 1.486, "bar 2.1"},
	} {
		if got := c.unit.Format(song, 25, c.seconds); got != c.want {
			t.Errorf("%v s reads %q, not %q", c.seconds, got, c.want)
		}
	}
}

func TestTheFramesOfADayReadAsAConsoleCountsThem(t *testing.T) {
	for _, rate := range ruler.FrameRates {
		counted := int(math.Round(float64(rate)))
		length := 1 / float64(counted) // s
		layout := "%02d:%02d:%02d:%02d"
		dropping := rate == 29.97
		if dropping {
			length *= 1.001
			layout = "%02d:%02d:%02d;%02d"
		}
		frame := 0
		for number := range 24 * 3600 * counted {
			second := number / counted
			if dropping && second%60 == 0 && second%600 != 0 && number%counted < 2 {
				continue
			}
			if nearMinute := (second+1)%60 < 2; nearMinute { // where it could go wrong
				want := fmt.Sprintf(layout, second/3600, second/60%60, second%60, number%counted)
				if got := rate.Format(geom.Round(float64(frame)*length, 3)); got != want {
					t.Fatalf("at %v a second, frame %d reads %s, not %s", rate, frame, got, want)
				}
			}
			frame++
		}
	}
}

func TestTheTicksOfTimecodeAreWholeFramesThatMeetEachSecond(t *testing.T) {
	for apart, want := range map[float64]float64{0.001: 0.04, 0.05: 0.2, 0.3: 1, 3: 5} {
		if got := ruler.Timecode.Ticks(song, 25, apart).Step; math.Abs(got-want) > 1e-9 {
			t.Errorf("ticks at least %v s apart are %v s apart, not %v", apart, got, want)
		}
	}
}

func TestTheTicksOfDropFrameTimecodeAreRoundFromTheHour(t *testing.T) {
	tick := ruler.Timecode.Ticks(song, 29.97, 8).Nearest(21)
	if got := ruler.Timecode.Label(song, 29.97, tick); got != "01:00:20;00" {
		t.Errorf("a tick reads %s", got)
	}
}

func TestWithoutATempoThereAreNoBars(t *testing.T) {
	q := &sequence.Sequence{}
	if ruler.Timecode.Next(q) != ruler.Seconds || ruler.BarsAndBeats.Format(q, 25, 1) != "0:01.00" {
		t.Error("bars are offered")
	}
	if ruler.SnapBar.Label(q.Beat) != "on" || ruler.SnapBeat.Next(q.Beat) != ruler.SnapOff {
		t.Error("a snap to bars is offered")
	}
	if got := ruler.SnapBar.Grid(q.Beat).Nearest(1.2341); got != 1.234 {
		t.Errorf("it snaps to %v", got)
	}
}

func TestTheGridStaysOnTheBeatForAnHourAndNeverGoesBeforeZero(t *testing.T) {
	beats := ruler.Beats(song.Beat)
	for seconds, want := range map[float64]float64{-3: 0.2, 0: 0.2, 0.5: 0.629, 3600.3: 3600.2} {
		if got := beats.Nearest(seconds); got != want || beats.Next(got) != want {
			t.Errorf("%v s snaps to %v, not %v", seconds, got, want)
		}
	}
}

func TestAViewGrowsWithTheSequenceUntilAPersonChoosesOne(t *testing.T) {
	var view ruler.View
	view.Follow(0, 20)
	view.Follow(0, 40)
	if !view.Holds(0) || !view.Holds(40) {
		t.Errorf("it shows %+v", view)
	}
	view.Zoom(10, 30)
	chosen := view
	if view.Follow(0, 80); view != chosen {
		t.Errorf("it went from %+v to %+v", chosen, view)
	}
	if view.Pan(-1000); view.From != 0 {
		t.Errorf("it starts at %v", view.From)
	}
}
