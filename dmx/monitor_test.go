package dmx

import (
	"net/netip"
	"slices"
	"strconv"
	"testing"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/dmx/internal/osc"
	"drone-sim/dmx/internal/psn"
	"drone-sim/dmx/internal/sacn"
)

var desk = netip.MustParseAddr("10.0.0.9")

func TestOnlyASourceThatNumbersItsPacketsHasACountOfMissedFrames(t *testing.T) {
	all := senders{}
	all.hear((&sacn.Data{Universe: 7, Slots: []byte{0}}).Append(nil), desk, epoch)
	all.hear([]byte("/go\x00,\x00\x00\x00"), desk, epoch)
	heard := all.list(epoch)
	if len(heard) != 2 || heard[0].Numbered == heard[1].Numbered {
		t.Errorf("of sACN and OSC it has %+v", heard)
	}
}

func TestTheMonitorCountsGapsAndDropsPacketsThatComeLate(t *testing.T) {
	all, now := senders{}, epoch
	hear := func(sequence, options byte) Sender {
		now = now.Add(25 * time.Millisecond)
		data := sacn.Data{Universe: 7, Sequence: sequence, Options: options, Slots: []byte{sequence}}
		all.hear(data.Append(nil), desk, now)
		return all.list(now)[0]
	}
	for _, sequence := range []byte{254, 255, 0, 3, 250} {
		hear(sequence, 0)
	}
	s := hear(4, 0)
	if s.Frames != 5 || s.Missed != 2 || s.LongestGap != 50*time.Millisecond || s.Levels[0] != 4 || s.State != "live" {
		t.Errorf("got %+v", s)
	}
	lost, ended := all.list(now.Add(3 * time.Second))[0], hear(5, sacn.Terminated)
	if lost.State != "lost" || ended.State != "ended" {
		t.Errorf("silent it is %s, and terminated it is %s", lost.State, ended.State)
	}
}

func crowd(count int) *psn.Frame {
	frame := &psn.Frame{System: "server"}
	for id := range count {
		frame.Trackers = append(frame.Trackers, Tracker{
			ID: id, Name: "a tracker with a long name", Position: [3]float64{float64(id)},
		})
	}
	return frame
}

func TestAPSNFrameIsSplitAt1500BytesAndComesBackWhole(t *testing.T) {
	all, frame := senders{}, crowd(300)
	for _, packets := range [][][]byte{new(psn.Encoder).Info(frame), new(psn.Encoder).Data(frame)} {
		for _, packet := range packets {
			all.hear(packet, desk, epoch)
			if len(packet) > 1500 || int(packet[19]) != len(packets) {
				t.Fatalf("a packet of %d bytes counts %d in its frame of %d", len(packet), packet[19], len(packets))
			}
		}
	}
	if s := all.list(epoch)[0]; s.Frames != 1 || s.Name != "server" || !slices.Equal(s.Trackers, frame.Trackers) {
		t.Errorf("got %d frames and %d trackers from %q", s.Frames, len(s.Trackers), s.Name)
	}
}

func TestAllSendersTogetherHaveALimitAndTheForgottenMakeRoom(t *testing.T) {
	var all senders
	flood := func(now time.Time, network byte) (details int) {
		for host := range byte(5) {
			from := netip.AddrFrom4([4]byte{10, 0, network, host})
			for _, packet := range new(psn.Encoder).Data(crowd(1000)) {
				all.hear(packet, from, now)
			}
			for i := range 1000 {
				all.hear(osc.AppendMessage(nil, "/"+strconv.Itoa(i)), from, now)
			}
		}
		for _, s := range all.list(now) {
			details += len(s.Trackers) + len(s.Decoded)
		}
		return details
	}
	first, later := flood(epoch, 1), epoch.Add(2*forgetAfter)
	all.list(later)
	if second := flood(later, 2); first != allDetails || second != allDetails {
		t.Errorf("it keeps %d trackers and lines, and then %d", first, second)
	}
}

func samplePackets() [][]byte {
	source := sacn.Source{Name: "console"}
	return [][]byte{
		(&sacn.Data{Source: source, Universe: 1, Slots: make([]byte, 512)}).Append(nil),
		source.AppendDiscovery(nil, []int{1, 2}, 0), source.AppendSync(nil, 1, 2),
		artnet.DMX{Slots: make([]byte, 512)}.Append(nil), artnet.AppendSync(nil),
		timecodePacket(1, 2, 3, 4, 2), artnet.PollReplies(desk, "node", []int{1})[0],
		new(psn.Encoder).Info(crowd(2))[0], new(psn.Encoder).Data(crowd(2))[0],
		toFreeD(1, aimed(0, 0, 0)).Append(nil), osc.AppendMessage(nil, "/a", osc.Float(1)),
		opentrackio.AppendPacket(nil, 1, new(opentrackio.Sample).Append(nil)),
	}
}

// isOSCAddress reports whether a packet is an address alone, which old programs send as a whole message.
func isOSCAddress(packet []byte) bool { return string(packet) == "/a\x00\x00" }

func TestATruncatedPacketIsIgnored(t *testing.T) {
	for _, packet := range samplePackets() {
		for size := range packet {
			all := senders{}
			all.hear(packet[:size:size], desk, epoch)
			if len(all.kept) != 0 && !isOSCAddress(packet[:size]) || sacn.ParseDiscovery(packet[:size:size]) != nil {
				t.Fatalf("%x was taken", packet[:size])
			}
		}
	}
}

func FuzzMonitor(f *testing.F) {
	for _, packet := range samplePackets() {
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		all := senders{}
		all.hear(packet, desk, epoch)
		cues := cueState{
			inputs: Inputs{Console: true, Timecode: true, Universe: 1, Address: 509},
			self:   [16]byte{1}, consoles: map[[16]byte]console{},
		}
		cues.hear(packet, desk, epoch)
		for _, s := range all.list(epoch) {
			if len(s.Levels) > universeSize || artnet.IsPoll(packet) {
				t.Errorf("took %+v", s)
			}
		}
		for _, universe := range sacn.ParseDiscovery(packet) {
			if !sacn.Group(universe).Addr().IsMulticast() {
				t.Errorf("would join %v", sacn.Group(universe))
			}
		}
	})
}
