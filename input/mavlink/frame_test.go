package mavlink

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

func unhex(text string) []byte {
	b, _ := hex.DecodeString(text)
	return b
}

// controlFrames are what node-mavlink 2.3.0 makes of theirControls: in version 1, in version 2, and signed.
var (
	theirControls = actuators{Time: 1234567, Flags: 1, Controls: [16]float32{0.25, 0.5, 0.75, 1}, Mode: 129}
	controlFields = "87d612000000000001000000000000000000803e0000003f0000403f0000803f" + strings.Repeat("00", 48) + "81"
	controlFrames = [][]byte{
		unhex("fe510701015d" + controlFields + "01ae"),
		unhex("fd5100000701015d0000" + controlFields + "3593"),
		unhex("fd5101000701015d0000" + controlFields + "9d280104bd25516422906f00dd2818"),
	}
)

// The values are those that node-mavlink 2.3.0 reads from the bytes.
func TestFramesAgreeWithNodeMavlink(t *testing.T) {
	s := &sender{system: 142, component: 42}
	for _, c := range []struct {
		got  []byte
		want string
	}{
		{frame(nil, s, heartbeatKind, ourHeartbeat), "fd090000008e2a00000000000000060800040328d7"},
		{frame(nil, s, systemTimeKind, systemTime{Unix: 1704067200825000, Boot: 825}), "fd0a0000018e2a020000a8b62d10d70d060039035505"},
		{
			frame(nil, s, gpsKind, fix{
				Time: 825000, Latitude: 476414680, Longitude: -1221401650, Altitude: 122000, EPH: 30, EPV: 30, Kind: 3, Satellites: 15,
			}),
			"fd240000028e2a710000a8960c0000000000d882651ccee332b790dc01001e001e0000000000000000000000030fa4df",
		},
		{
			frame(nil, s, sensorKind, sensors{
				Time: 825000, Accel: [3]float32{0, 0, -9.81},
				Field:    [3]float32{0.17572367191314697, 0.038562025874853134, 0.4831380844116211},
				Pressure: 998.6795043945312, PressureHeight: 122, Temperature: 14.207, Updated: 7167,
			}),
			"fd3e0000038e2a6b0000a8960c00000000000000000000000000c3f51cc1000000000000000000000000e8f0333e37f31d3de05df73e7dab7944000000000000f442df4f6341ff1b1d69",
		},
		{
			frame(nil, &sender{system: 166, component: 1}, mocapKind, mocap{Attitude: [4]float32{1, 0, 0, 7.850462159063936e-17}}),
			"fd18000000a6018a000000000000000000000000803f0000000000000000f304b524dada",
		},
	} {
		if got := hex.EncodeToString(c.got); got != c.want {
			t.Errorf("the frame is\n%s, not\n%s", got, c.want)
		}
	}
}

func TestControlsFromNodeMavlinkAreReadInEveryVersionAmongDamagedFrames(t *testing.T) {
	for _, good := range controlFrames {
		damaged := slices.Clone(good)
		damaged[20] ^= 1
		from := bufio.NewReader(iotest.OneByteReader(bytes.NewReader(slices.Concat(damaged, good, good[:30], good))))
		for range 2 {
			if k, payload, err := readFrame(from); err != nil || k != actuatorsKind || decode[actuators](payload) != theirControls {
				t.Errorf("%x gives message %d, %v: %v", good, k, decode[actuators](payload), err)
			}
		}
		if _, _, err := readFrame(from); !errors.Is(err, io.EOF) {
			t.Errorf("%x ends with %v", good, err)
		}
	}
}

func TestFixGivesVelocityAndCourseFromTheNorth(t *testing.T) {
	for velocity, want := range map[r3.Vec][5]int{
		{X: -3, Z: 1}: {0, -300, -100, 300, 27000}, {X: -1e-9, Y: -1e-9}: {}, {Y: -2}: {-200, 0, 0, 200, 18000},
	} {
		m := &sensor.Moment{Snapshot: &sim.Snapshot{Drones: make([]sim.DroneState, 1)}, Origin: sensor.DefaultOrigin()}
		m.Drones[0].Attitude, m.Drones[0].Velocity = geom.FromEuler(0, 0, math.Pi/3), velocity
		f := fixOf(m, 0, 0)
		if got := [5]int{int(f.Velocity[0]), int(f.Velocity[1]), int(f.Velocity[2]), int(f.Speed), int(f.Course)}; got != want {
			t.Errorf("%v gives %v, not %v", velocity, got, want)
		}
	}
}

// FuzzReadFrame expects no bytes to hide a frame that follows them at a frame's distance.
func FuzzReadFrame(f *testing.F) {
	for _, seed := range controlFrames {
		f.Add(seed)
		f.Add(seed[:12])
	}
	f.Fuzz(func(t *testing.T, junk []byte) {
		const longest = 10 + 120 + 2 + signatureSize
		from := bufio.NewReader(bytes.NewReader(slices.Concat(junk, make([]byte, longest), controlFrames[1])))
		var last actuators
		for k, payload, err := readFrame(from); err == nil; k, payload, err = readFrame(from) {
			if _, known := shapes[k]; !known {
				t.Fatalf("message %d is read", k)
			}
			last = decode[actuators](payload)
		}
		if last != theirControls {
			t.Errorf("the last message is %v", last)
		}
	})
}
