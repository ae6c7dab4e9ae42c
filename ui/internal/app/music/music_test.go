package music

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"
)

// clock is a track whose level tells its time, from 1 up, so that it stands apart from clicks and silence.
type clock struct{}

func (clock) At(seconds float64, _ int) float64 { return 1 + seconds }

const (
	tick  = 10 * time.Millisecond
	ahead = 120 * time.Millisecond
)

// heard is the left channel as it leaves the speaker, from time 0.
type heard []float64

// listen runs a mixer for some ticks, as a speaker does. At each, the transport may change its playhead.
func listen(ticks int, delay time.Duration, transport func(tick int, head *Playhead)) heard {
	var m mixer
	head := Playhead{Track: clock{}}
	sound := make(heard, int(ahead.Seconds()*outputRate))
	block := make([]byte, int(tick.Seconds()*outputRate)*frameSize)
	for i := range ticks {
		transport(i, &head)
		m.follow(time.Unix(0, 0).Add(time.Duration(i)*tick), head, ahead, delay)
		_, _ = m.Read(block)
		for frame := range slices.Chunk(block, frameSize) {
			sound = append(sound, float64(math.Float32frombits(binary.LittleEndian.Uint32(frame))))
		}
		head.advance(tick.Seconds())
	}
	return sound
}

// starts returns the milliseconds at which a sound follows silence.
func (h heard) starts() (times []int) {
	last := -outputRate
	for i, level := range h {
		if math.Abs(level) < 0.3 {
			continue
		}
		if i-last > outputRate/10 {
			times = append(times, int(math.Round(1000*float64(i)/outputRate)))
		}
		last = i
	}
	return times
}

// music returns the time in the track that is heard at a time.
func (h heard) music(seconds float64) float64 { return h[int(seconds*outputRate)] - 1 }

func TestEveryClickOfTheCountInIsHeardAndTheMusicStartsOnTime(t *testing.T) {
	for _, c := range []struct {
		wait  float64
		delay time.Duration
		want  []int
	}{
		{3, 0, []int{120, 1000, 2000, 3000}}, // the first as soon as it can be
		{3.5, 0, []int{500, 1500, 2500, 3500}},
		{4.5, 0, []int{1500, 2500, 3500, 4500}},
		{3, 50 * time.Millisecond, []int{120, 1050, 2050, 3050}},
		{3, 300 * time.Millisecond, []int{300, 1300, 2300, 3300}},
	} {
		sound := listen(480, c.delay, func(tick int, head *Playhead) {
			if tick == 0 {
				*head = Playhead{Track: clock{}, Rate: 1, Wait: c.wait, CountIn: 3}
			}
		})
		if got := sound.starts(); !slices.Equal(got, c.want) {
			t.Errorf("waiting %v s, %v late: sound at %v ms", c.wait, c.delay, got)
		}
	}
}

func TestACorrectionRepeatsNoClickButANewCountInHasThemAll(t *testing.T) {
	sound := listen(480, 0, func(tick int, head *Playhead) {
		switch tick {
		case 0, 250:
			*head = Playhead{Track: clock{}, Rate: 1, Wait: 3, CountIn: 3}
		case 100:
			head.Wait += 0.2
		}
	})
	if got := sound.starts(); !slices.Equal(got, []int{120, 1000, 2200, 2620, 3500, 4500}) {
		t.Errorf("sound at %v ms", got)
	}
}

func TestTheSoundIsLateByTheDelayThroughASeekALoopAndAPause(t *testing.T) {
	for _, delay := range []time.Duration{0, 50 * time.Millisecond, 400 * time.Millisecond} {
		sound := listen(400, delay, func(tick int, head *Playhead) {
			switch tick {
			case 0:
				*head = Playhead{Track: clock{}, Rate: 1, In: 2, Out: 11}
			case 100:
				head.Time = 10
			case 300:
				head.Rate = 0
			}
		})
		// The seconds since play was pressed, and the playhead then. It loops at 2 s.
		const silence = -1
		for at, want := range map[float64]float64{
			0.13: 0.13, 0.99: 0.99, 1.13: 10.13, 1.998: 10.998, 2.002: 2.002, 2.99: 2.99, 3.13: silence,
		} {
			if got := sound.music(at + delay.Seconds()); math.Abs(got-want) > 0.001 {
				t.Errorf("%v late: for %v s it plays %v, not %v", delay, at, got, want)
			}
		}
	}
}

func TestALateSoundRunsOnEvenlyWhileTheDeviceTakesItInLumps(t *testing.T) {
	var m mixer
	block := make([]byte, int(tick.Seconds()*outputRate)*frameSize)
	for i := range 200 {
		now := time.Duration(i) * tick
		misread := time.Duration(1-i%3) * 15 * time.Millisecond
		head := Playhead{Track: clock{}, Rate: 1, Time: now.Seconds()}
		m.follow(time.Unix(0, 0).Add(now), head, ahead+misread, 500*time.Millisecond)
		want := (now + ahead).Seconds() - 0.5
		if i > 60 && (m.head.silent() || math.Abs(m.head.Time-want) > 0.01) {
			t.Fatalf("at %v it plays %+v, not %v", now, m.head, want)
		}
		_, _ = m.Read(block)
	}
}

func TestJitterIsIgnoredButASmallLastingErrorIsCorrected(t *testing.T) {
	sound := listen(400, 0, func(tick int, head *Playhead) {
		switch {
		case tick == 0:
			head.Rate = 1
		case tick < 100:
			head.Time = float64(tick)/100 + 0.02*float64(tick%3-1)
		case tick == 100:
			head.Time = 1.03
		}
	})
	for at := 0.2; at < 1.1; at += 0.01 {
		if got := sound.music(at); math.Abs(got-at) > 0.001 {
			t.Fatalf("at %v s it has skipped to %v", at, got)
		}
	}
	if got := sound.music(3); math.Abs(got-3.03) > 0.009 {
		t.Errorf("it plays %v", got)
	}
}
