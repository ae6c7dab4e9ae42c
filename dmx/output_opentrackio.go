package dmx

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/timecode"
)

// ProtocolOpenTrackIO is SMPTE's OpenTrackIO 1.0.1.
const ProtocolOpenTrackIO Protocol = "OpenTrackIO"

// staticInterval is how often a sample also describes its camera, as the protocol recommends.
const staticInterval = 2 * time.Second

// OpenTrackIO is the OpenTrackIO output.
type OpenTrackIO struct {
	On     bool     `toml:"on"`
	To     []string `toml:"to" comment:"HOST or HOST:PORT; none for multicast"`
	Source int      `toml:"source" comment:"the source number of drone 1; the others count on from it"`
}

func validateOpenTrackIO(s *Settings) error {
	unused := !s.OpenTrackIO.On && s.OpenTrackIO.Source == 0 // as in settings that do not know of this output
	if unused {
		return nil
	}
	return limits.Source.Check("source", float64(s.OpenTrackIO.Source))
}

// openTrackIOTransmitter is the state of an OpenTrackIO producer, which has a source for each drone.
type openTrackIOTransmitter struct {
	wires       []*wire
	firstSource int
	drones      int
	rate        float64 // samples a second
	frameRate   timecode.Rate

	sample          opentrackio.Sample
	static          opentrackio.Static
	nextStatic      time.Time
	payload, packet []byte
}

func newOpenTrackIOTransmitter(cid [16]byte) transmitter {
	o := &openTrackIOTransmitter{}
	o.sample = opentrackio.Sample{SourceID: cid, SampleID: uuid.New(), Transforms: make([]opentrackio.Transform, 1)}
	o.static.Camera.Make = "drone-sim"
	o.static.Camera.Sensor = opentrackio.Size{Width: geom.FullFrame, Height: geom.FullFrame / sim.Aspect}
	return o
}

func (o *openTrackIOTransmitter) configure(s *Settings, _ *patch, wires []*wire) {
	o.wires = wires
	o.firstSource = s.OpenTrackIO.Source
	o.drones = s.Drones
	o.rate = s.Rate
	o.frameRate = s.FrameRate
	o.nextStatic = time.Time{}
}

func (o *openTrackIOTransmitter) describeUniverses() string { return "" }

// room returns how many drones can have a source number.
func (o *openTrackIOTransmitter) room() int { return opentrackio.LastSource - o.firstSource + 1 }

func (o *openTrackIOTransmitter) warning(time.Time) string {
	if o.drones <= o.room() {
		return ""
	}
	return fmt.Sprintf("source numbers end at %d, so no drone after %d is sent", opentrackio.LastSource, o.room())
}

func (o *openTrackIOTransmitter) send(due time.Time, s *sim.Snapshot) {
	sample := &o.sample
	sample.Timing.SequenceNumber++
	sample.Timing.SampleRate = opentrackio.RatioOf(o.rate)
	sample.Timing.Timecode = o.timecode(due, s.Playhead)
	sample.Static = nil
	if !due.Before(o.nextStatic) {
		sample.Static = &o.static
	}
	everyoneHears := !slices.ContainsFunc(o.wires, (*wire).Opening)
	if sample.Static != nil && everyoneHears {
		o.nextStatic = due.Add(staticInterval)
	}
	for i := range min(len(s.Drones), o.room()) {
		o.sendDrone(o.firstSource+i, &s.Drones[i], due)
	}
}

func (o *openTrackIOTransmitter) sendDrone(source int, drone *sim.DroneState, due time.Time) {
	sample := &o.sample
	counter := sample.SampleID[12:] // the rest is random, and differs from run to run
	binary.BigEndian.PutUint32(counter, binary.BigEndian.Uint32(counter)+1)
	sample.SourceNumber = source
	sample.Transforms[0], sample.Lens = toOpenTrackIO(drone.Camera)
	o.static.Camera.Label = drone.Name

	// Each source counts from a start of its own. By unicast they share a port, and a receiver may drop a packet
	// that has the number of the one before.
	const apart = 256
	sequence := uint16(sample.Timing.SequenceNumber) + uint16(apart*(source-o.firstSource))
	o.payload = sample.Append(o.payload[:0])
	o.packet = opentrackio.AppendPacket(o.packet[:0], sequence, o.payload)
	sendAll(o.wires, o.packet, opentrackio.Group(source), due)
}

// timecode returns that of the playhead, or the time of day while nothing is loaded.
func (o *openTrackIOTransmitter) timecode(now time.Time, playhead sim.Playhead) opentrackio.Timecode {
	seconds := playhead.Start + playhead.Time
	if playhead.Name == "" {
		hour, minute, second := now.Clock()
		seconds = float64(3600*hour+60*minute+second) + float64(now.Nanosecond())/1e9
	}
	label, gone := o.frameRate.At(seconds)
	return opentrackio.Timecode{
		Hours:     label.Hours,
		Minutes:   label.Minutes,
		Seconds:   label.Seconds,
		Frames:    label.Frames,
		SubFrame:  int(gone * o.frameRate.Period() * o.rate),
		FrameRate: opentrackio.RatioOf(float64(o.frameRate)),
		DropFrame: label.DropsFrames,
	}
}

// toOpenTrackIO converts a shot. OpenTrackIO has the stage's axes, but its pan starts upstage. It runs to the left.
func toOpenTrackIO(shot sim.Shot) (opentrackio.Transform, opentrackio.Lens) {
	const nearest = 0.001 // m; the schema allows no focus at zero
	angles := aimOf(shot.Attitude)
	transform := opentrackio.Transform{
		Translation: opentrackio.Translation(shot.Position),
		Rotation:    opentrackio.Rotation{Pan: wrapDegrees(angles.heading - 90), Tilt: angles.tilt, Roll: angles.roll},
	}
	lens := opentrackio.Lens{
		PinholeFocalLength: geom.FocalLength(shot.FOV, geom.FullFrame),
		FocusDistance:      max(nearest, shot.Focus),
	}
	return transform, lens
}

// openTrackIOGroups returns every source's group, since no source announces itself.
func openTrackIOGroups(MonitorSettings) []netip.AddrPort {
	groups := make([]netip.AddrPort, opentrackio.LastSource)
	for i := range groups {
		groups[i] = opentrackio.Group(i + 1)
	}
	return groups
}

func hearOpenTrackIO(all *senders, data []byte, from netip.Addr, now time.Time) bool {
	packet, ok := opentrackio.ParsePacket(data)
	if !ok {
		return false
	}
	sample, err := opentrackio.ParseSample(packet.JSON)
	s := all.get(senderKey{protocol: ProtocolOpenTrackIO, from: from, universe: sample.SourceNumber}, now)
	if !s.advance(byte(packet.Sequence), 256) {
		return true
	}
	s.countFrame(now)
	if err != nil {
		s.note("pose", "not decoded: only valid JSON in a single packet is")
		return true
	}
	if sample.Static != nil {
		s.Name = cmp.Or(sample.Static.Camera.Label, s.Name)
	}
	var poses []string
	for _, t := range sample.Transforms {
		at := geom.XYZ{t.Translation.X, t.Translation.Y, t.Translation.Z}
		poses = append(poses, describePose(at, t.Rotation.Pan, t.Rotation.Tilt, t.Rotation.Roll))
	}
	s.note("pose", strings.Join(poses, ", then "))
	s.note("rest", fmt.Sprintf("focal length %.2f mm  focus %.2f m  timecode %s",
		sample.Lens.PinholeFocalLength, sample.Lens.FocusDistance, sample.Timing.Timecode.Label()))
	return true
}

func openTrackIOTitle(s Sender) string {
	return fmt.Sprintf("%s source %d  %q", s.Protocol, s.Universe, s.Name)
}
