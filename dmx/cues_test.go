package dmx

import (
	"math"
	"testing"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/sacn"
)

func TestAConsoleIsHeardByTheRulesOfAReceiver(t *testing.T) {
	state := cueState{
		inputs: Inputs{Console: true, Universe: 9, Address: 2}, self: [16]byte{99}, consoles: map[[16]byte]console{},
	}
	now := epoch
	for i, c := range []struct {
		why        string
		cid, level byte
		data       sacn.Data
		silence    time.Duration
		want       byte
	}{
		{"the first source", 1, 10, sacn.Data{Priority: 100, Sequence: 50}, 0, 10},
		{"a late packet", 1, 11, sacn.Data{Priority: 100, Sequence: 49}, 0, 10},
		{"our own packet", 99, 12, sacn.Data{Priority: 200}, 0, 10},
		{"preview data", 2, 13, sacn.Data{Priority: 200, Options: sacn.Preview}, 0, 10},
		{"another start code", 2, 14, sacn.Data{Priority: 200, StartCode: sacn.StartPriorities}, 0, 10},
		{"a tie", 2, 15, sacn.Data{Priority: 100, Sequence: 1}, 0, 10},
		{"a higher priority", 2, 16, sacn.Data{Priority: 101, Sequence: 2}, 0, 16},
		{"its end", 2, 17, sacn.Data{Priority: 101, Sequence: 3, Options: sacn.Terminated}, 0, 10},
		{"silence", 1, 18, sacn.Data{Priority: 100, Sequence: 51}, 2600 * time.Millisecond, 0},
	} {
		c.data.CID = [16]byte{c.cid}
		c.data.Universe = 9
		c.data.Slots = []byte{0, c.level, 0, 0, 0}
		state.hear(c.data.Append(nil), desk, now)
		now = now.Add(c.silence)
		if got := state.cues(now); got.Levels[0] != c.want || (got.Console == "") != (c.want == 0) {
			t.Errorf("%d, after %s: %+v", i, c.why, got)
		}
	}
}

func timecodePacket(hours, minutes, seconds, frames, kind byte) []byte {
	return append([]byte("Art-Net\x00\x00\x97\x00\x0e\x00\x00"), frames, seconds, minutes, hours, kind)
}

func TestTimecodeIsReadAtEachFrameRate(t *testing.T) {
	for want, packet := range map[float64][]byte{
		3723.5:    timecodePacket(1, 2, 3, 12, 0),
		0.96:      timecodePacket(0, 0, 0, 24, 1),
		60.06:     timecodePacket(0, 1, 0, 2, 2),
		3599.9964: timecodePacket(1, 0, 0, 0, 2), 1.5: timecodePacket(0, 0, 1, 15, 3),
	} {
		if got, ok := artnet.ParseTimecode(packet); !ok || math.Abs(got.Seconds()-want) > 1e-9 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if _, ok := artnet.ParseTimecode(timecodePacket(0, 0, 0, 25, 1)); ok {
		t.Error("frame 25 of 25 was taken")
	}
}

func TestTimecodeThatRepeatsHasStopped(t *testing.T) {
	state := cueState{inputs: Inputs{Timecode: true}}
	for i, c := range []struct {
		frame   byte
		at      time.Duration
		running bool
	}{{0, 0, false}, {1, 40, true}, {1, 41, true}, {1, 200, false}, {2, 240, true}} {
		state.hear(timecodePacket(0, 0, 0, c.frame, 1), desk, epoch.Add(c.at*time.Millisecond))
		if got := state.cues(epoch); got.Running != c.running {
			t.Errorf("%d: %+v", i, got)
		}
	}
}
