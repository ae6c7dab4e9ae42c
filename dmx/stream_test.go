package dmx

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/psn"
	"drone-sim/dmx/internal/sacn"
	"drone-sim/sim"
)

func TestADataPacketHasTheLayoutOfTheStandard(t *testing.T) {
	b := newBench(t, func(s *Settings) {
		s.Universe = 0x1234
		s.Address = 499
		s.Name = "Rig <1>"
		s.SACN.Priority = 150
	})
	b.frames(1)
	want := slices.Concat(
		[]byte("\x00\x10\x00\x00ASC-E1.17\x00\x00\x00\x72\x6e\x00\x00\x00\x04\x01"), make([]byte, 15),
		[]byte("\x72\x58\x00\x00\x00\x02Rig <1>"), make([]byte, 57),
		[]byte("\x96\x00\x00\x00\x00\x12\x34\x72\x0b\x02\xa1\x00\x00\x00\x01\x02\x01\x00"), make([]byte, 498),
		[]byte("\x7f\xff\x33\x33\x7f\xff\x7f\xff\x7f\xff\x7f\xff\x55\x55"),
	)
	if got := b.packets(); len(got) != 1 || !bytes.Equal(got[0], want) {
		t.Errorf("got  %x\nwant %x", got, want)
	}
}

// ended returns how many terminated packets each universe got, and checks that each counts on.
func ended(t *testing.T, packets []sacn.Data) map[int]int {
	t.Helper()
	count, last := map[int]int{}, map[int]byte{}
	for _, p := range packets {
		if before, seen := last[p.Universe]; seen && p.Sequence != before+1 {
			t.Errorf("universe %d counts %d, then %d", p.Universe, before, p.Sequence)
		}
		last[p.Universe] = p.Sequence
		if p.Options&sacn.Terminated != 0 {
			count[p.Universe]++
		}
	}
	return count
}

func TestEveryWayOfEndingAUniverseSendsThreeTerminatedPackets(t *testing.T) {
	for name, end := range map[string]func(*bench){
		"close":    func(b *bench) { b.Close(); b.Close() },
		"mute":     func(b *bench) { b.edit(func(s *Settings) { s.Muted = true }) },
		"sACN off": func(b *bench) { b.edit(func(s *Settings) { s.SACN.On = false }) },
		"universe": func(b *bench) { b.edit(func(s *Settings) { s.Universe = 9 }) },
		"target":   func(b *bench) { b.edit(func(s *Settings) { s.SACN.To = openPort(b.t).to() }) },
	} {
		b := newBench(t)
		b.frames(3)
		end(b)
		b.frames(3)
		packets := slices.DeleteFunc(b.data(), func(p sacn.Data) bool { return p.Universe != 1 })
		if count := ended(t, packets)[1]; count != 3 || len(packets) != 6 {
			t.Errorf("%s: %d of %d packets are terminated", name, count, len(packets))
		}
	}
}

func TestCloseIsFinal(t *testing.T) {
	b := newBench(t)
	b.frames(1)
	b.Close()
	b.packets() // drop what was sent until now

	if err := b.Configure(b.settings); err == nil {
		t.Error("a closed stream took new settings")
	}
	if wait := (paced{b.Stream}).Send(b.now).Interval; wait != 0 {
		t.Errorf("the pacer is asked to come back in %v", wait)
	}
	b.frames(3)
	if sent := len(b.packets()); sent > 0 {
		t.Errorf("%d packets were sent", sent)
	}
	if len(b.wires) > 0 || len(b.Status(b.now, 0).Lamps) > 0 {
		t.Errorf("%d wires are open, and the status is %+v", len(b.wires), b.Status(b.now, 0))
	}
}

func TestAReceiverThatStaysSeesNoBreakWhenOthersComeAndGo(t *testing.T) {
	b, other := newBench(t), openPort(t)
	for _, edit := range []func(*Settings){
		func(s *Settings) { s.SACN.To = append(b.to(), other.to()...) },
		func(s *Settings) {
			s.Address = 20
			s.Rate = 60
			s.SACN.Priority = 7
		},
		func(s *Settings) { s.SACN.To = b.to() },
	} {
		b.edit(edit)
		b.frames(40)
	}
	if got := b.data(); len(got) != 120 || len(ended(t, got)) != 0 || ended(t, other.data())[1] != 3 {
		t.Errorf("the one that stayed got %d packets", len(got))
	}
}

func TestPerAddressPriorityClaimsOnlyOurSlotsAndComesFirst(t *testing.T) {
	b := newBench(t, func(s *Settings) {
		s.Address = 3
		s.SACN.PerAddress = true
		s.SACN.Preview = true
		s.Heads = []Head{head(1, 101)}
		s.Heads[0].Levels = []Level{{Channel: 9}}
	})
	b.frames(88)
	want := make([]byte, universeSize)
	for _, slot := range []int{3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 101, 102, 103, 104, 109} {
		want[slot-1] = 100
	}
	packets := b.data()
	first, repeats := packets[0], len(packets)-88
	ended(t, packets)
	if first.StartCode != sacn.StartPriorities || !bytes.Equal(first.Slots, want) || first.Options != sacn.Preview ||
		repeats != 5 {
		t.Errorf("%d priority packets; the first packet is %+v", repeats, first)
	}
}

func TestASyncPacketFollowsTheUniversesOfEachFrame(t *testing.T) {
	b := newBench(t, func(s *Settings) {
		s.SACN.Sync = 700
		s.Heads = []Head{head(2, 1)}
	})
	b.frames(2)
	packets := b.packets()
	for i, p := range packets {
		offset, size := 109, 638
		if i%3 == 2 {
			offset, size = 45, 49
		}
		if len(packets) != 6 || len(p) != size || binary.BigEndian.Uint16(p[offset:]) != 700 {
			t.Fatalf("packet %d of %d is %x", i, len(packets), p)
		}
	}
}

func TestEveryOutputCarriesTheSameInstantAndOneThatFailsHoldsUpNoOther(t *testing.T) {
	art, tracking, closed := openPort(t), openPort(t), openPort(t)
	b := newBench(t, func(s *Settings) {
		s.SACN.To = append(closed.to(), s.SACN.To...) // it is never read, so its queue fills
		s.Universe = 5
		s.ArtNet = ArtNet{On: true, To: art.to(), Universe: 0x123, Sync: true}
		s.PSN.On = true
		s.PSN.To = tracking.to()
	})
	_ = closed.conn.SetReadBuffer(1)
	b.world.DroneState = posed(r3.Vec{X: 1, Y: 2, Z: 3}, Angles{Pan: 180}, 90)
	b.world.Velocity = r3.Vec{Y: 4}
	b.frames(20)

	levels, artPackets, psnPackets := b.data(), art.packets(), tracking.packets()
	dmx, _ := artnet.ParseDMX(artPackets[0])
	if len(levels) != 20 || dmx.Universe != 0x123 || dmx.Sequence != 1 || !bytes.Equal(dmx.Slots,
		levels[0].Slots) || string(artPackets[1]) != "Art-Net\x00\x00\x52\x00\x0e\x00\x00" {
		t.Errorf("%d sACN packets; Art-Net %+v, then %q", len(levels), dmx, artPackets[1])
	}
	var names, motion psn.Packet
	names.Parse(psnPackets[0])
	motion.Parse(psnPackets[1])
	want := Tracker{
		ID: 1, Position: [3]float64{1, 3, -2}, Speed: [3]float64{0, 0, -4},
		Orientation: [3]float64{0, float64(float32(math.Pi / 2)), 0},
	}
	if names.Reports[0].Name != "Drone 1" || motion.Reports[0].Tracker != want {
		t.Errorf("PSN %+v and %+v", names, motion)
	}
	for _, lamp := range b.Status(b.now, 0).Lamps {
		if math.Abs(lamp.Rate-44) > 0.01 || lamp.Fault != "" {
			t.Errorf("lamp %+v", lamp)
		}
	}
}

func TestPSNOrientationTurnsMappedDirectionsAsTheCameraTurnsRealOnes(t *testing.T) {
	d := posed(r3.Vec{}, Angles{Pan: 130, Pitch: 20, Roll: -35}, 90)
	for _, axes := range [][3]Axis{{"x", "z", "-y"}, {"x", "z", "y"}, {"-y", "x", "z"}} {
		mapped := func(v r3.Vec) r3.Vec {
			p := toPSN(1, new(posed(v, Angles{}, 90)), axes).Position
			return r3.Vec{X: p[0], Y: p[1], Z: p[2]}
		}
		o := toPSN(1, &d, axes).Orientation
		turn, v := r3.Vec{X: o[0], Y: o[1], Z: o[2]}, r3.Vec{X: 1, Y: 2, Z: 3}
		got, want := r3.Rotate(mapped(v), r3.Norm(turn), turn), mapped(d.Camera.Attitude.Apply(v))
		if r3.Norm(r3.Sub(got, want)) > 1e-9 {
			t.Errorf("%v: got %v, want %v", axes, got, want)
		}
	}
}

func TestAFleetIsPatchedAcrossUniversesAndNoDroneIsSplit(t *testing.T) {
	b := newBench(t, func(s *Settings) {
		s.Drones = 40
		s.Address = 480
		s.Heads = []Head{head(7, 1)}
	})
	settings := sim.DefaultSettings()
	settings.Fleet.Count = 40
	b.Stream.world = sim.NewRunner(must(sim.NewWorld(settings)))
	b.frames(1)
	packets, height := b.data(), []byte{0x33, 0x33}
	for drone, want := range map[int][2]int{
		0: {1, 480}, 1: {1, 494}, 2: {2, 1}, 37: {2, 491}, 38: {3, 1}, 39: {3, 15},
	} {
		if universe, address := b.settings.Place(drone); [2]int{universe, address} != want ||
			!bytes.HasPrefix(packets[universe-1].Slots[address+1:], height) {
			t.Errorf("drone %d is at %d.%d, want %v", drone, universe, address, want)
		}
	}
	if status := b.Status(b.now, 39); status.Lamps[0].Universes != "universes 1-3, 7" || status.Readings[0].Slot != 15 {
		t.Errorf("got %+v", status)
	}
}

func TestWrongSettingsAreRefusedWithTheReason(t *testing.T) {
	for want, edit := range map[string]func(*Settings){
		"address: 500 is too high: 14 slots must end by slot 512, so use 1 to 499": func(s *Settings) {
			s.Address = 500
		},
		"universe: 64000":  func(s *Settings) { s.Universe = 64000 },
		"rate":             func(s *Settings) { s.Rate = math.NaN() },
		"not an IPv4":      func(s *Settings) { s.SACN.To = []string{"10.0.0.256"} },
		"listed twice":     func(s *Settings) { s.PSN.To = []string{"127.0.0.1", "127.0.0.1:56565"} },
		"each of x, y and": func(s *Settings) { s.PSN.Axes[1] = "-x" },
		"Head 1 (universe 1, slots 14-17) overlaps the drone (universe 1, slots 1-14)": func(s *Settings) {
			s.Heads = []Head{head(1, 14)}
		},
		"Art-Net universe -1": func(s *Settings) {
			s.Universe = 3
			s.ArtNet.On = true
			s.Heads = []Head{head(2, 1)}
		},
	} {
		s := DefaultSettings()
		edit(&s)
		if s.Validate() == nil || !strings.Contains(s.Validate().Error(), want) {
			t.Errorf("got %v, want %q", s.Validate(), want)
		}
	}
}

func TestASourceKeepsItsIdentityAndASecondOneGetsAnother(t *testing.T) {
	dir := t.TempDir()
	first, second := must(ClaimIdentity(dir)), must(ClaimIdentity(dir))
	first.Release()
	second.Release()
	again := must(ClaimIdentity(dir))
	again.Release()
	if first.CID == second.CID || again.CID != first.CID {
		t.Errorf("CIDs %x, %x and %x", first.CID, second.CID, again.CID)
	}
}

// busy returns a stream of a flying drone on 64 universes, with every output on.
func busy(t testing.TB) *bench {
	b := newBench(t, func(s *Settings) {
		for universe := 2; universe <= 64; universe++ {
			s.Heads = append(s.Heads, head(universe, 1))
		}
		s.SACN.PerAddress, s.SACN.Sync = true, 100
		s.ArtNet = ArtNet{On: true, To: s.SACN.To, Sync: true}
		for _, output := range Outputs() {
			*output.On(s) = true
			*output.To(s) = s.SACN.To
		}
	})
	world := must(sim.NewWorld(sim.DefaultSettings()))
	world.SetPlayhead(func() sim.Playhead { return sim.Playhead{Name: "fast", Time: 2 * world.Time()} })
	b.Stream.world = sim.NewRunner(world)
	b.frames(2)
	return b
}

func TestASendDoesNotAllocate(t *testing.T) {
	b, least := busy(t), math.Inf(1)
	for try := 0; try < 200 && least > 0; try++ { // the goroutines that watch the network allocate now and then
		least = min(least, testing.AllocsPerRun(1, func() { b.frames(1) }))
	}
	if least != 0 {
		t.Errorf("%v allocations", least)
	}
}

func BenchmarkSend64UniversesOnEveryOutput(b *testing.B) {
	stream := busy(b)
	for b.Loop() {
		stream.frames(1)
	}
}

func TestALampGoesDarkWhenNothingLeaves(t *testing.T) {
	b := newBench(t)
	b.frames(5)
	if lamp := b.Status(b.now.Add(3*time.Second), 0).Lamps[0]; lamp.Rate != 0 {
		t.Errorf("lamp %+v", lamp)
	}
}
