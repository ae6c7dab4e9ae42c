package dmx

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/dmx/internal/freed"
	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/dmx/internal/osc"
	"drone-sim/sim"
)

// staged is a world that a test sets by hand.
type staged struct {
	drones   []sim.DroneState
	playhead sim.Playhead
}

func (w *staged) At(_ time.Time, into *sim.Snapshot) {
	into.Bounds = cube
	into.Drones = append(into.Drones[:0], w.drones...)
	into.Playhead = w.playhead
}

// tracking returns a stream of one protocol, whose drones all have the pose of the worked examples.
func tracking(t testing.TB, protocol Protocol, drones int, edits ...func(*Settings)) (*bench, *staged) {
	output := outputs[slices.IndexFunc(outputs, func(o Output) bool { return o.Protocol == protocol })]
	drone := sim.DroneState{Badge: sim.Badge{Name: "Drone 1"}, Camera: aimed(0, -10, 5)}
	world := &staged{
		drones:   slices.Repeat([]sim.DroneState{drone}, drones),
		playhead: sim.Playhead{Name: "opening", Start: 3600, Time: 2.5, Playing: true},
	}
	b := newBench(t)
	b.Stream.world = world
	b.edit(append(edits, sendOnly(output, b.to()), func(s *Settings) { s.Drones = drones })...)
	b.packets() // the end of sACN
	return b, world
}

func (b *bench) warning() string { return b.Status(b.now, 0).Lamps[0].Warning }

func (b *bench) samples() (samples []opentrackio.Sample) {
	for _, data := range b.packets() {
		packet, _ := opentrackio.ParsePacket(data)
		samples = append(samples, must(opentrackio.ParseSample(packet.JSON)))
	}
	return samples
}

func TestAnOpenTrackIOSampleHasThePoseTheLensAndThePlayheadsTimecode(t *testing.T) {
	const want = `{"protocol":{"name":"OpenTrackIO","version":[1,0,1]},"sampleId":"ID","sourceId":"ID","sourceNumber":1,
		"static":{"camera":{"activeSensorPhysicalDimensions":{"width":36,"height":20.25},
			"make":"drone-sim","label":"Drone 1"}},
		"timing":{"mode":"external","sequenceNumber":1,"sampleRate":{"num":60,"denom":1},
			"timecode":{"hours":1,"minutes":0,"seconds":2,"frames":15,"subFrame":0,"frameRate":{"num":30,"denom":1}}},
		"lens":{"pinholeFocalLength":18,"focusDistance":10},
		"transforms":[{"id":"Camera","translation":{"x":1,"y":-2,"z":4},"rotation":{"pan":-90,"tilt":-10,"roll":5}}]}`
	b, _ := tracking(t, ProtocolOpenTrackIO, 1, func(s *Settings) { s.Rate = 60 })
	b.frames(2)
	packets := b.packets()
	id := regexp.MustCompile(`urn:uuid:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	got := id.ReplaceAll(packets[0][16:], []byte("ID"))
	var gotTree, wantTree any
	_ = json.Unmarshal(got, &gotTree)
	_ = json.Unmarshal([]byte(want), &wantTree)
	if wantTree == nil || !reflect.DeepEqual(gotTree, wantTree) {
		t.Errorf("got %s", got)
	}
	if string(id.Find(packets[0])) == string(id.Find(packets[1])) {
		t.Error("two samples have one ID")
	}
}

func TestOpenTrackIODescribesItsCameraEveryTwoSeconds(t *testing.T) {
	b, _ := tracking(t, ProtocolOpenTrackIO, 1, func(s *Settings) { s.Rate = 10 })
	b.frames(45)
	for i, sample := range b.samples() {
		if described := sample.Static != nil; described != (i%20 == 0) {
			t.Errorf("sample %d: described is %v", i, described)
		}
	}
}

func TestOpenTrackIOHasDropFrameRatesAndTheTimeOfDayWhileNothingIsLoaded(t *testing.T) {
	b, world := tracking(t, ProtocolOpenTrackIO, 1, func(s *Settings) {
		s.Rate = 59.94
		s.FrameRate = 29.97
	})
	world.playhead = sim.Playhead{}
	b.now = time.Date(2001, 1, 1, 0, 1, 0, 80e6, time.UTC)
	b.frames(1)
	timing := b.samples()[0].Timing
	want := opentrackio.Timecode{
		Minutes: 1, Frames: 2, SubFrame: 1, FrameRate: opentrackio.Ratio{Num: 30000, Denom: 1001}, DropFrame: true,
	}
	if timing.Timecode != want || timing.SampleRate != (opentrackio.Ratio{Num: 60000, Denom: 1001}) {
		t.Errorf("got %+v", timing)
	}
}

func TestAnyNameStaysTextInAnOpenTrackIOSampleThatFitsOneFrame(t *testing.T) {
	for name, want := range map[string]string{
		"":                          "",
		"a\"b\\\n\xff":              "a\"b\\\n\ufffd",
		strings.Repeat("舞", 99):     strings.Repeat("舞", 21),
		strings.Repeat("\x01", 999): strings.Repeat("\x01", 63),
	} {
		b, world := tracking(t, ProtocolOpenTrackIO, 1)
		world.drones[0].Name = name
		b.frames(1)
		packet := b.packets()[0]
		if got := must(opentrackio.ParseSample(packet[16:])).Static.Camera.Label; got != want || len(packet) > 1472 {
			t.Errorf("%d bytes hold %q, want %q", len(packet), got, want)
		}
	}
}

func TestAFleetCountsOnFromTheFirstSourceNumberAndSaysWhoIsLeftOut(t *testing.T) {
	b, _ := tracking(t, ProtocolOpenTrackIO, 3, func(s *Settings) { s.OpenTrackIO.Source = 199 })
	b.frames(2)
	var got []string
	for _, data := range b.packets() {
		packet, _ := opentrackio.ParsePacket(data)
		got = append(got, fmt.Sprint(must(opentrackio.ParseSample(packet.JSON)).SourceNumber, packet.Sequence))
	}
	if want := []string{"199 1", "200 257", "199 2", "200 258"}; !slices.Equal(got, want) {
		t.Errorf("sources and sequence numbers are %q", got)
	}
	if got := b.warning(); got != "source numbers end at 200, so no drone after 2 is sent" {
		t.Errorf("the warning is %q", got)
	}
}

func TestAFleetCountsOnFromTheFirstCameraIDAndSaysWhoIsLeftOut(t *testing.T) {
	b, _ := tracking(t, ProtocolFreeD, 3, func(s *Settings) { s.FreeD.Camera = 253 })
	b.frames(1)
	packets := b.packets()
	if len(packets) != 2 || packets[0][1] != 253 || packets[1][1] != 254 {
		t.Errorf("got %x", packets)
	}
	if got := b.warning(); got != "camera IDs end at 254, so no drone after 2 is sent" {
		t.Errorf("the warning is %q", got)
	}
}

func TestAPosePastFreeDsReachStopsThereWithAWarningThatEnds(t *testing.T) {
	b, world := tracking(t, ProtocolFreeD, 2)
	world.drones[1].Camera.Position.X = 140
	world.drones[1].Camera.Position.Y = -1e6
	b.frames(1)
	if m, _ := freed.Parse(b.packets()[1]); m.Position != [3]float64{freed.Reach, -freed.Reach, 4} {
		t.Errorf("sent at %v", m.Position)
	}
	if got := b.warning(); got != "drone 2 is past ±131 m, and is sent as if at that limit" {
		t.Errorf("the warning is %q", got)
	}
	world.drones[1].Camera.Position.X = 131
	world.drones[1].Camera.Position.Y = -131
	b.frames(100)
	if got := b.warning(); got != "" {
		t.Errorf("back in reach, the warning is %q", got)
	}
}

func oscLines(packets ...[]byte) (lines []string) {
	for _, packet := range packets {
		for _, message := range must(osc.Parse(packet)) {
			lines = append(lines, strings.ReplaceAll(describeOSC(message), `"`, ""))
		}
	}
	return lines
}

func TestOSCHasThePoseInEveryFrameAndTheStateWhenItChangesAndEachSecond(t *testing.T) {
	frame := []string{
		"/drone-sim/playhead 2.500", "/drone-sim/drone/1/pose 1.000 -2.000 4.000 0.000 -10.000 5.000 90.000",
	}
	b, world := tracking(t, ProtocolOSC, 1, func(s *Settings) { s.Rate = 2 })
	expect := func(status ...string) {
		t.Helper()
		b.frames(1)
		if got := oscLines(b.packets()...); !slices.Equal(got, append(status, frame...)) {
			t.Errorf("got %q", got)
		}
	}
	expect("/drone-sim/name opening", "/drone-sim/state playing")
	expect()
	expect("/drone-sim/name opening", "/drone-sim/state playing")
	world.playhead.Playing = false
	expect("/drone-sim/name opening", "/drone-sim/state paused")
	world.playhead.Name = ""
	expect("/drone-sim/name ", "/drone-sim/state empty")
	world.playhead.Recording = true
	expect("/drone-sim/name ", "/drone-sim/state recording")
}

func TestEachOSCBundleFitsOneFrameAndBeginsWithThePlayhead(t *testing.T) {
	const drones = 1100
	b, _ := tracking(t, ProtocolOSC, drones, func(s *Settings) { s.OSC.Bundles = true })
	b.frames(1)
	var poses []string
	for _, packet := range b.packets()[2:] {
		lines := oscLines(packet)
		if len(packet) > 1472 || lines[0] != "/drone-sim/playhead 2.500" {
			t.Fatalf("%d bytes begin with %s", len(packet), lines[0])
		}
		poses = append(poses, lines[1:]...)
	}
	if len(poses) != drones || !strings.HasPrefix(poses[drones-1], "/drone-sim/drone/1100/pose ") {
		t.Errorf("got %d poses", len(poses))
	}
}

func TestOSCNeedsATargetWithAPort(t *testing.T) {
	for want, targets := range map[string][]string{"osc.to: OSC needs a target": nil, "names no port": {"10.0.0.5"}} {
		s := DefaultSettings()
		s.OSC = OSC{On: true, To: targets}
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTimecodeHasEachFrameOnceWhilePlayingAndRepeatsOneThatStands(t *testing.T) {
	b, world := tracking(t, ProtocolTimecode, 1, func(s *Settings) { s.FrameRate = 25 })
	for beat := range 44 {
		world.playhead.Time = float64(beat) / 44
		b.frames(1)
	}
	var want [][]byte
	for frame := range byte(25) {
		want = append(want, timecodePacket(1, 0, 0, frame, 1))
	}
	if got := b.packets(); !reflect.DeepEqual(got, want) {
		t.Errorf("a second of play is %x", got)
	}
	world.playhead.Time = 62.2
	b.frames(44)
	if got := b.packets(); !reflect.DeepEqual(got, slices.Repeat([][]byte{timecodePacket(1, 1, 2, 5, 1)}, 9)) {
		t.Errorf("a second of rest after a scrub is %x", got)
	}
}

func TestTheLampOfTimecodeSaysWhyFramesAreMissing(t *testing.T) {
	b, world := tracking(t, ProtocolTimecode, 1, func(s *Settings) { s.Rate = 20 })
	if got := b.warning(); !strings.Contains(got, "rate is below 30 Hz") {
		t.Errorf("at 20 Hz the warning is %q", got)
	}
	world.playhead = sim.Playhead{}
	b.frames(5)
	if got := b.warning(); len(b.packets()) != 0 || !strings.Contains(got, "is loaded") {
		t.Errorf("with nothing loaded the warning is %q", got)
	}
}

func TestOurOwnTimecodeIsNeverChasedButThatOfAnotherPortHereIs(t *testing.T) {
	b, _ := tracking(t, ProtocolTimecode, 1)
	b.cues.configure(Inputs{Timecode: true}, b.cid, "") // which opens no port
	b.frames(1)
	packet := make([]byte, 19)
	_, from, err := b.conn.ReadFromUDPAddrPort(packet)
	if err != nil {
		t.Fatal(err)
	}
	chased := func(from netip.AddrPort) bool {
		b.node.answer(nil, packet, from)
		return !b.Cues(b.now).Heard.IsZero()
	}
	if chased(from) {
		t.Fatal("it is chased")
	}
	b.edit(func(s *Settings) { s.Timecode.On = false })
	b.cues.configure(Inputs{Timecode: true}, b.cid, "")
	if chased(from) {
		t.Fatal("a packet is chased that was on its way when the output ended")
	}
	if !chased(netip.AddrPortFrom(from.Addr(), artnet.Port)) {
		t.Error("another program's is not chased")
	}
}

func BenchmarkSendAFleetOf1000(b *testing.B) {
	for _, protocol := range []Protocol{ProtocolOpenTrackIO, ProtocolFreeD, ProtocolOSC} {
		b.Run(string(protocol), func(b *testing.B) {
			stream, _ := tracking(b, protocol, 1000, func(s *Settings) { s.OSC.Bundles = true })
			stream.frames(1)
			for b.Loop() {
				paced{stream.Stream}.Send(stream.now)
			}
		})
	}
}

func TestTheMonitorDecodesTrackingAndTimecode(t *testing.T) {
	for protocol, want := range map[Protocol]string{
		ProtocolOpenTrackIO: `OpenTrackIO source 1  "Drone 1"|` +
			`position 1.000, -2.000, 4.000 m  pan -90.00°  tilt -10.00°  ` +
			`roll 5.00°|focal length 18.00 mm  focus 10.00 m  timecode 01:00:02:15`,
		ProtocolFreeD: `FreeD camera 1|position 1.000, -2.000, 4.000 m  pan 90.00°  tilt -10.00°  roll 5.00°  ` +
			`zoom 1800  focus 1000`,
		ProtocolOSC: `OSC|"/drone-sim/name" "opening"|"/drone-sim/state" "playing"|"/drone-sim/playhead" 2.500|` +
			`"/drone-sim/drone/1/pose" 1.000 -2.000 4.000 0.000 -10.000 5.000 90.000`,
		ProtocolTimecode: `Art-Net timecode|01:00:02:15 at 30 frames a second`,
	} {
		b, _ := tracking(t, protocol, 1)
		b.frames(2)
		all := senders{}
		for _, packet := range b.packets() {
			all.hear(packet, desk, epoch)
		}
		heard := all.list(epoch)[0]
		if got := heard.Title() + "|" + strings.Join(heard.Decoded, "|"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
