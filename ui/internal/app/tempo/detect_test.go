package tempo

import (
	"context"
	"errors"
	"flag"
	"maps"
	"math"
	"slices"
	"testing"
)

var (
	songs   = flag.Int("songs", 1, "how many songs of each style the tempo is detected in")
	seconds = flag.Float64("seconds", 60, "the length of each")
)

func goOn(float64) error { return nil }

var steadyStyles = map[string]style{
	"rock":          {kicks: rock, hats: eighths},
	"swing":         {kicks: rock, hats: []float64{0, 1, 1.667, 2, 3, 3.667}},
	"syncopation":   {kicks: []float64{0, 0.75, 1.5, 2.5}, hats: eighths},
	"off-beat hats": {kicks: []float64{0, 1, 2, 3}, hats: []float64{0.5, 0.5, 1.5, 1.5, 2.5, 2.5, 3.5, 3.5}},
	"quiet intro":   {kicks: rock, hats: eighths, intro: 20},
	"noise":         {kicks: rock, hats: eighths, noise: 0.2},
}

func TestASteadyBeatIsFoundAndItsGridStaysOnTheBeats(t *testing.T) {
	seed := uint64(0)
	for _, name := range slices.Sorted(maps.Keys(steadyStyles)) {
		counts := map[string]int{}
		var worstTempo, worstTime float64
		for range *songs {
			seed++
			s := newSong(seed, *seconds)
			truth := Grid{Tempo: 60 + 140*s.random.Float64(), Downbeat: 2 * s.random.Float64()}
			s.band(steadyStyles[name], truth.Tempo, truth.Downbeat)
			found, err := Detect(s, 4, goOn)
			if ambiguous := name == "syncopation"; ambiguous && errors.Is(err, ErrUnsure) {
				counts["unsure"]++
				continue
			}
			if err != nil {
				t.Errorf("%s at %.2f: %v", name, truth.Tempo, err)
				continue
			}
			factor := math.Exp2(math.Round(math.Log2(found.Tempo / truth.Tempo)))
			wrong := math.Abs(found.Tempo/factor - truth.Tempo)
			shared := min(found.period(), truth.period())
			last := found.Downbeat + found.period()*math.Floor(s.Length()/found.period())
			off := max(math.Abs(math.Remainder(found.Downbeat-truth.Downbeat, shared)),
				math.Abs(math.Remainder(last-truth.Downbeat, shared)))
			if wrong > 0.03 || off > 0.02 {
				t.Errorf("%s: found %+v in %+v, which is %.3f s off", name, found, truth, off)
			}
			worstTempo = max(worstTempo, wrong)
			worstTime = max(worstTime, off)
			if factor != 1 {
				counts["half or double"]++
				continue
			}
			counts["right"]++
			if math.Abs(math.Remainder(found.Downbeat-truth.Downbeat, 4*truth.period())) < 0.02 {
				counts["right, with the downbeat"]++
			} else if found.BarIsClear {
				t.Errorf("%s: is sure of the bar of %+v in %+v", name, found, truth)
			}
		}
		t.Logf("%s: %v; at worst %.4f bpm and %.1f ms off", name, counts, worstTempo, 1000*worstTime)
	}
}

func TestKicksBetweenTheBeatsAreNotTakenForThem(t *testing.T) {
	s := newSong(1, *seconds)
	s.band(steadyStyles["syncopation"], 125, 1)
	found, err := Detect(s, 4, goOn)
	if err != nil || math.Abs(math.Remainder(found.Downbeat-1, 4*60.0/125)) > 0.02 {
		t.Errorf("found %+v, error %v", found, err)
	}
}

func TestMusicWithNoOneBeatIsSaidToBeUnsure(t *testing.T) {
	changing := func(st style) func(*song) {
		st.kicks = rock
		st.hats = eighths
		return func(s *song) { s.band(st, 60+130*s.random.Float64(), 0.3) }
	}
	for name, play := range map[string]func(*song){
		"silence":    func(*song) {},
		"noise":      func(s *song) { s.play(0, s.Length(), s.noise) },
		"pads":       (*song).pads,
		"speech":     (*song).speech,
		"quickening": changing(style{quickening: 0.03}),
		"a leap":     changing(style{leap: 0.05}),
	} {
		for seed := range uint64(*songs) {
			s := newSong(seed, *seconds)
			play(s)
			if found, err := Detect(s, 4, goOn); !errors.Is(err, ErrUnsure) {
				t.Errorf("%s %d: found %+v, error %v", name, seed, found, err)
			}
		}
	}
}

func TestAnyLengthAndBarGivesAGridOrAReason(t *testing.T) {
	for _, length := range []float64{0, 11.9, 12, 13} {
		s := newSong(1, length)
		s.band(steadyStyles["rock"], 61, 0)
		for _, beatsPerBar := range []int{1, 3, 32} {
			if found, err := Detect(s, beatsPerBar, goOn); !errors.Is(err, ErrUnsure) && !(found.Tempo > 0) {
				t.Errorf("%v s in bars of %d: %+v, error %v", length, beatsPerBar, found, err)
			}
		}
	}
}

func TestDetectionCanBeCancelled(t *testing.T) {
	_, err := Detect(newSong(1, 20), 4, func(float64) error { return context.Canceled })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkDetectFourMinutes(b *testing.B) {
	s := newSong(1, 240)
	s.band(steadyStyles["rock"], 123.4, 0.2)
	for b.Loop() {
		if _, err := Detect(s, 4, goOn); err != nil {
			b.Fatal(err)
		}
	}
}
