package music

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

type fullLevel struct{}

func (fullLevel) At(float64, int) float64 { return 1 }

func TestTheCountInClicksEachSecondAndTheMusicStartsOnTime(t *testing.T) {
	var m mixer
	m.follow(Playhead{Track: fullLevel{}, Rate: 1, Wait: 3.5, CountIn: 2}, 0)
	var loud []int // tenths of a second
	for tenth, sound := 0, make([]byte, outputRate/10*frameSize); tenth < 38; tenth++ {
		_, _ = m.Read(sound)
		if math.Float32frombits(binary.LittleEndian.Uint32(sound[12*frameSize:])) > 0.4 {
			loud = append(loud, tenth)
		}
	}
	if !slices.Equal(loud, []int{15, 25, 35, 36, 37}) {
		t.Errorf("sound at %v", loud)
	}
}

func TestOnlyAnAudibleDriftIsCorrected(t *testing.T) {
	m := mixer{head: Playhead{Time: 5.1, Rate: 1}}
	m.follow(Playhead{Time: 5.02, Rate: 1}, 0.1)
	if m.head.Time != 5.1 {
		t.Errorf("skipped to %v", m.head.Time)
	}
	m.follow(Playhead{Time: 7, Rate: 1}, 0.5)
	if m.head.Time != 7.5 {
		t.Errorf("stayed at %v", m.head.Time)
	}
}
