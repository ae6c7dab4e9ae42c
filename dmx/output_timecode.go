package dmx

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"drone-sim/dmx/internal/artnet"
	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/sim/timecode"
)

// ProtocolTimecode is Art-Net's ArtTimeCode.
const ProtocolTimecode Protocol = "Timecode"

// timecodeRepeat is how often a frame is sent again while the playhead stays in it. So a console can tell a pause
// from a source that is lost.
const timecodeRepeat = 100 * time.Millisecond

// Timecode is the output of the playhead as Art-Net timecode.
type Timecode struct {
	On bool     `toml:"on"`
	To []string `toml:"to" comment:"HOST or HOST:PORT; none for broadcast"`
}

// checkFrameRate looks at the rate only while an output needs it.
func (s *Settings) checkFrameRate() error {
	needed := s.Timecode.On || s.OpenTrackIO.On
	if needed && !slices.Contains(artnet.Rates, s.FrameRate) {
		return setting.Errorf("frame_rate", "%v is not a rate of timecode; use 24, 25, 29.97 or 30", s.FrameRate)
	}
	return nil
}

// timecodeTransmitter is the state of a timecode generator.
type timecodeTransmitter struct {
	wires     []*wire
	rate      float64 // of the stream
	frameRate timecode.Rate
	idle      bool // nothing is loaded
	last      artnet.Timecode
	repeatAt  time.Time
	packet    []byte
}

func newTimecodeTransmitter([16]byte) transmitter { return &timecodeTransmitter{} }

func (o *timecodeTransmitter) configure(s *Settings, _ *patch, wires []*wire) {
	o.wires = wires
	o.rate = s.Rate
	o.frameRate = s.FrameRate
	o.idle = o.idle && len(wires) > 0
}

func (o *timecodeTransmitter) describeUniverses() string { return "" }

// send sends each frame once, on the first beat of the stream that falls in it.
func (o *timecodeTransmitter) send(due time.Time, s *sim.Snapshot) {
	o.idle = s.Playhead.Name == ""
	if o.idle {
		return
	}
	frame := artnet.Timecode{Rate: o.frameRate}
	frame.Label, _ = o.frameRate.At(s.Playhead.Start + s.Playhead.Time)
	if frame == o.last && due.Before(o.repeatAt) {
		return
	}
	o.last = frame
	o.repeatAt = due.Add(timecodeRepeat)
	o.packet = frame.Append(o.packet[:0])
	sendAll(o.wires, o.packet, netip.AddrPort{}, due)
}

func (o *timecodeTransmitter) warning(time.Time) string {
	switch {
	case o.idle:
		return "none is sent until a take, a sequence or music is loaded"
	case o.rate < float64(o.frameRate):
		return fmt.Sprintf("frames are skipped, since the output's rate is below %v Hz", o.frameRate)
	default:
		return ""
	}
}

func hearTimecode(all *senders, packet []byte, from netip.Addr, now time.Time) bool {
	frame, ok := artnet.ParseTimecode(packet)
	if !ok {
		return false
	}
	s := all.get(senderKey{protocol: ProtocolTimecode, from: from}, now)
	s.countFrame(now)
	s.note("frame", fmt.Sprintf("%s at %v frames a second", frame.Label, frame.Rate))
	return true
}

func timecodeTitle(Sender) string { return "Art-Net timecode" }
