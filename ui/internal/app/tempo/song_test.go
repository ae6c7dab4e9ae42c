package tempo

import (
	"math"
	"math/rand/v2"
)

// song is made-up music.
type song struct {
	levels []float64
	random *rand.Rand
}

const songRate = 11025

func newSong(seed uint64, seconds float64) *song {
	return &song{make([]float64, int(seconds*songRate)), rand.New(rand.NewPCG(seed, 1))}
}

func (s *song) Length() float64 { return float64(len(s.levels)) / songRate }
func (s *song) Rate() float64   { return songRate }
func (s *song) Mono(first int, levels []float64) {
	clear(levels)
	copy(levels, s.levels[min(first, len(s.levels)):])
}

// play adds a sound, whose level is a function of its age.
func (s *song) play(at, seconds float64, level func(age float64) float64) {
	for i := max(0, int(math.Ceil(at*songRate))); i < min(len(s.levels), int((at+seconds)*songRate)); i++ {
		s.levels[i] += level(float64(i)/songRate - at)
	}
}

func (s *song) noise(float64) float64 { return 2*s.random.Float64() - 1 }
func sine(turns float64) float64      { return math.Sin(2 * math.Pi * turns) }

func (s *song) kick(at, gain float64) {
	s.play(at, 0.25, func(age float64) float64 {
		return gain * math.Exp(-18*age) * sine(50*age+3*(1-math.Exp(-40*age)))
	})
}

func (s *song) snare(at, gain float64) {
	s.play(at, 0.2, func(age float64) float64 { return gain * math.Exp(-25*age) * (s.noise(age) + sine(190*age)) / 2 })
}

func (s *song) hat(at, gain float64) {
	var last float64
	s.play(at, 0.08, func(age float64) float64 {
		next := s.noise(age)
		hiss := next - last
		last = next
		return gain * math.Exp(-60*age) * hiss / 2
	})
}

// chord swells and fades, on a root of its own.
func (s *song) chord(at, seconds, swell float64) {
	root := 220 * math.Pow(2, float64(s.random.IntN(12))/12)
	s.play(at, seconds, func(age float64) float64 {
		gain := 0.05 * min(1, age/swell, (seconds-age)/swell)
		return gain * (sine(root*age) + sine(1.26*root*age) + sine(1.498*root*age))
	})
}

// style is how a band plays.
type style struct {
	kicks, hats []float64 // beats from the start of a bar
	intro       float64   // s with only chords
	noise       float64
	quickening  float64 // share by which the tempo has risen at the end
	leap        float64 // share by which it rises after two thirds
}

var (
	eighths = []float64{0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5}
	rock    = []float64{0, 2}
)

// band plays bars of four from a time on, each stroke a little off its time and its strength.
func (s *song) band(st style, tempo, first float64) {
	for bar := first; bar < s.Length(); {
		share := bar / s.Length()
		beat := 60 / tempo / (1 + st.quickening*share + st.leap*math.Floor(1.5*share))
		strike := func(drum func(at, gain float64), gain float64, beats ...float64) {
			for _, number := range beats {
				drum(bar+number*beat+0.004*s.random.NormFloat64(), gain*(0.8+0.4*s.random.Float64()))
			}
		}
		s.chord(bar, 4*beat, 0.05)
		if bar >= st.intro {
			strike(s.kick, 0.6, st.kicks...)
			strike(s.snare, 0.4, 1, 3)
			strike(s.hat, 0.2, st.hats...)
		}
		bar += 4 * beat
	}
	s.play(0, s.Length(), func(age float64) float64 { return st.noise * s.noise(age) })
}

// pads plays slow chords of any length.
func (s *song) pads() {
	for at := 0.0; at < s.Length(); at += 2 + 3*s.random.Float64() {
		s.chord(at, 6, 2)
	}
}

// speech is syllables of uneven length, with pauses.
func (s *song) speech() {
	for at := 0.0; at < s.Length(); {
		seconds := 0.1 + 0.2*s.random.Float64()
		pitch := 100 + 60*s.random.Float64()
		s.play(at, seconds, func(age float64) float64 {
			return 0.2 * sine(age/seconds/2) * (math.Mod(pitch*age, 1) - 0.5 + 0.3*s.noise(age))
		})
		at += seconds
		if s.random.IntN(6) == 0 {
			at += 0.7 * s.random.Float64()
		}
	}
}
