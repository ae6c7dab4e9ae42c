package dmx

import (
	"encoding/binary"
	"math"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

var (
	trackingServer = netip.MustParseAddr("10.0.0.7")
	otherServer    = netip.MustParseAddr("10.0.0.8")
)

// psnChunk lays a chunk out from the protocol's description, not with our encoder.
func psnChunk(id uint16, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	header := binary.LittleEndian.AppendUint16(nil, id)
	return append(binary.LittleEndian.AppendUint16(header, uint16(len(content))), content...)
}

func psnFloats(id uint16, values ...float32) []byte {
	return psnChunk(id, must(binary.Append(nil, binary.LittleEndian, values)))
}

func psnData(id uint16, fields ...[]byte) []byte {
	return psnChunk(0x6755, psnChunk(0, make([]byte, 12)), psnChunk(1, psnChunk(id, fields...)))
}

func psnAt(id uint16, x float32) []byte { return psnData(id, psnFloats(0, x, 0, 0)) }

func after(seconds float64) time.Time {
	return time.Unix(1e9, 0).Add(time.Duration(seconds * float64(time.Second)))
}

func newTrackerState() *trackerState { return &trackerState{axes: DefaultTrackerInput().Axes} }

func TestATrackerIsHeardInTheStagesAxesWithItsName(t *testing.T) {
	s := newTrackerState()
	s.hear(psnData(0, psnFloats(0, 1, 2, 3)), trackingServer, after(0))
	names := psnChunk(2, psnChunk(0, psnChunk(0, []byte("歌手"))), psnChunk(9, psnChunk(0, []byte("silent"))))
	s.hear(psnChunk(0x6756, psnChunk(0, make([]byte, 12)), names), trackingServer, after(0))
	want := []HeardTracker{{ID: 0, Name: "歌手", From: trackingServer, Position: geom.XYZ{1, -3, 2}}}
	if got := s.heard(after(0.5)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATrackerMovesEvenlyBetweenPacketsAndHoldsWhenLost(t *testing.T) {
	for _, rate := range []int{10, 30, 60, 250} {
		s := newTrackerState()
		locate := s.locator(3)
		sent := 0
		for ms := range 1000 {
			now := float64(ms) / 1000
			if due := float64(sent) / float64(rate); due <= now {
				s.hear(psnAt(3, float32(2*due)), trackingServer, after(due))
				sent++
			}
			got, _ := locate(after(now))
			if want := 2 * (now - 1/float64(rate) - 0.015); now > 0.2 && math.Abs(got.X-want) > 1e-4 {
				t.Fatalf("at %d Hz and %v s it is at %v, not %v", rate, now, got.X, want)
			}
		}
		heard := s.heard(after(60))
		if got, known := locate(after(60)); !known || !heard[0].Lost || got != heard[0].Position.Vec() {
			t.Errorf("at %d Hz it ends at %v, and is listed as %v", rate, got, heard)
		}
	}
}

func TestOnlyAPossiblePositionFromItsOwnServerMovesATracker(t *testing.T) {
	nan := float32(math.NaN())
	for what, c := range map[string]struct {
		packet []byte
		from   netip.Addr
	}{
		"NaN":            {psnAt(3, nan), trackingServer},
		"infinity":       {psnAt(3, float32(math.Inf(1))), trackingServer},
		"far away":       {psnAt(3, 1e30), trackingServer},
		"only a speed":   {psnData(3, psnFloats(1, 5, 5, 5)), trackingServer},
		"two numbers":    {psnData(3, psnFloats(0, 5, 5)), trackingServer},
		"cut short":      {psnAt(3, 5)[:40], trackingServer},
		"not valid":      {psnData(3, psnFloats(0, 0, 0, 0), psnFloats(3, 0)), trackingServer},
		"another number": {psnAt(4, 5), trackingServer},
		"another server": {psnAt(3, 5), otherServer},
	} {
		s := newTrackerState()
		locate := s.locator(3)
		s.hear(psnData(3, psnFloats(0, 1, 0, 0), psnFloats(3, 1)), trackingServer, after(0))
		s.hear(c.packet, c.from, after(0.1))
		if got, _ := locate(after(1)); got != (r3.Vec{X: 1}) {
			t.Errorf("%s moves it to %v", what, got)
		}
		s.hear(psnData(3, psnFloats(0, 7, 0, 0), psnFloats(3, 0)), netip.MustParseAddr("10.0.0.9"), after(2))
		if got, _ := locate(after(3)); got != (r3.Vec{X: 7}) {
			t.Errorf("after %s, a spare server leaves it at %v", what, got)
		}
	}
}

func TestAReleasedTrackerIsForgottenOnceItIsLost(t *testing.T) {
	s := newTrackerState()
	for id, heardAt := range []float64{0, 2} {
		s.locator(id)
		s.hear(psnAt(uint16(id), 1), trackingServer, after(heardAt))
		s.release(id, after(2))
	}
	if got, known := s.locator(0)(after(2)); known {
		t.Errorf("the lost one is still at %v", got)
	}
	if live, later := s.heard(after(2)), s.heard(after(4)); len(live) != 1 || len(later) != 0 {
		t.Errorf("it lists %v, and later %v", live, later)
	}
}

func TestAFloodOfNumbersIsBoundedAndLeavesRoomForAFollowedTracker(t *testing.T) {
	s := newTrackerState()
	locate := s.locator(60000)
	for id := range uint16(5000) {
		s.hear(psnAt(id, 1), otherServer, after(0))
	}
	s.hear(psnAt(60000, 2), trackingServer, after(0))
	if got, _ := locate(after(1)); got.X != 2 || len(s.heard(after(0))) != mostHeard || len(s.heard(after(2))) != 1 {
		t.Errorf("it is at %v among %d", got, len(s.trackers))
	}
	junk := []byte("not a packet of any protocol")
	if count := testing.AllocsPerRun(10, func() { s.hear(junk, otherServer, after(3)) }); count != 0 {
		t.Errorf("junk costs %v allocations", count)
	}
}

func FuzzNoPacketPutsATrackerBeyondAnyStage(f *testing.F) {
	f.Add(psnData(3, psnFloats(0, 1, 2, 3), psnFloats(3, 1)))
	f.Add(psnChunk(0x6756, psnChunk(2, psnChunk(3, psnChunk(0, []byte("name"))))))
	f.Fuzz(func(t *testing.T, packet []byte) {
		s := newTrackerState()
		locate := s.locator(3)
		s.hear(psnAt(3, 1), trackingServer, after(0))
		s.hear(packet, trackingServer, after(0.1))
		got, _ := locate(after(0.15))
		if err := sim.SettingLimits().Place.Check("it", got.X, got.Y, got.Z); err != nil {
			t.Error(err)
		}
	})
}

func TestAListeningAddressIsIPv4WithAnOptionalPort(t *testing.T) {
	for listen, valid := range map[string]bool{
		"": true, "10.0.0.5": true, " 0.0.0.0:7000 ": true, "10.0.0.5:0": false,
		"::1": false, "10.0.0": false, "desk": false,
	} {
		input := DefaultTrackerInput()
		input.Listen = listen
		if err := input.Validate(); (err == nil) != valid {
			t.Errorf("%q gives %v", listen, err)
		}
	}
}

func TestAReceiverGetsABusyPortOnceFreeAndNeverHearsOurOwnOutput(t *testing.T) {
	loopback := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}
	blocker := must(net.ListenUDP("udp4", loopback))
	address := blocker.LocalAddr()
	input := DefaultTrackerInput()
	input.Listen = address.String()
	var r TrackerReceiver
	r.Listen(input, "")
	defer r.Close()
	if _, err := r.Heard(after(0)); err == nil {
		t.Error("a port that is taken is no fault")
	}
	_ = blocker.Close()
	if _, err := r.Heard(after(2)); err != nil {
		t.Fatal(err)
	}

	ours := newBench(t, func(s *Settings) {
		s.PSN.On = true
		s.PSN.To = []string{input.Listen}
	})
	ours.frames(3)
	server := must(net.ListenUDP("udp4", loopback))
	defer server.Close()
	must(server.WriteTo(psnAt(7, 1), address))
	var heard []HeardTracker
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		heard = must(r.Heard(after(2)))
		if len(heard) > 0 {
			break
		}
	}
	if len(heard) != 1 || heard[0].ID != 7 {
		t.Errorf("it hears %v", heard)
	}

	r.Close()
	_ = must(net.ListenPacket("udp4", input.Listen)).Close() // the port is free again
}
