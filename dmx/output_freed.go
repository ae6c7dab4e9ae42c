package dmx

import (
	"fmt"
	"math"
	"net/netip"
	"time"

	"drone-sim/dmx/internal/freed"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// ProtocolFreeD is FreeD's D1 message over UDP.
const ProtocolFreeD Protocol = "FreeD"

// FreeD is the FreeD output.
type FreeD struct {
	On     bool     `toml:"on"`
	To     []string `toml:"to" comment:"HOST or HOST:PORT; none for broadcast"`
	Camera int      `toml:"camera" comment:"the ID of drone 1; the others count on from it"`
}

func validateFreeD(s *Settings) error { return limits.Camera.Check("camera", float64(s.FreeD.Camera)) }

// freeDTransmitter is the state of a FreeD tracker.
type freeDTransmitter struct {
	wires       []*wire
	firstCamera int
	drones      int
	packet      []byte

	farDrone int       // the number of the one that is warned of for being out of reach
	farUntil time.Time // when that warning ends
}

func newFreeDTransmitter([16]byte) transmitter { return &freeDTransmitter{} }

func (o *freeDTransmitter) configure(s *Settings, _ *patch, wires []*wire) {
	o.wires = wires
	o.firstCamera = s.FreeD.Camera
	o.drones = s.Drones
}

func (o *freeDTransmitter) describeUniverses() string { return "" }

// room returns how many drones can have an ID.
func (o *freeDTransmitter) room() int { return freed.LastCamera - o.firstCamera + 1 }

func (o *freeDTransmitter) send(due time.Time, s *sim.Snapshot) {
	for i := range min(len(s.Drones), o.room()) {
		message := toFreeD(o.firstCamera+i, s.Drones[i].Camera)
		if !message.InReach() {
			o.noteFar(i+1, due)
		}
		o.packet = message.Append(o.packet[:0])
		sendAll(o.wires, o.packet, netip.AddrPort{}, due)
	}
}

// noteFar keeps to one drone, and lingers, so that a flight along the limit gives one warning.
func (o *freeDTransmitter) noteFar(drone int, now time.Time) {
	const linger = 2 * time.Second
	if drone == o.farDrone || now.After(o.farUntil) {
		o.farDrone = drone
		o.farUntil = now.Add(linger)
	}
}

func (o *freeDTransmitter) warning(now time.Time) string {
	switch {
	case now.Before(o.farUntil):
		return fmt.Sprintf("drone %d is past ±%.0f m, and is sent as if at that limit", o.farDrone, freed.Reach)
	case o.drones > o.room():
		return fmt.Sprintf("camera IDs end at %d, so no drone after %d is sent", freed.LastCamera, o.room())
	default:
		return ""
	}
}

// toFreeD converts a shot. FreeD has the stage's axes, but its pan starts upstage and runs to the right. Zoom and
// focus have no unit of their own: ours are the focal length in 0.01 mm, and the distance in cm.
func toFreeD(camera int, shot sim.Shot) freed.Message {
	const largest = math.MaxUint16 // Unreal reads no more bits than these
	angles := aimOf(shot.Attitude)
	return freed.Message{
		Camera:   camera,
		Pan:      wrapDegrees(90 - angles.heading),
		Tilt:     angles.tilt,
		Roll:     angles.roll,
		Position: geom.XYZOf(shot.Position),
		Zoom:     int(math.Round(min(100*geom.FocalLength(shot.FOV, geom.FullFrame), largest))),
		Focus:    int(math.Round(min(100*shot.Focus, largest))),
	}
}

func hearFreeD(all *senders, packet []byte, from netip.Addr, now time.Time) bool {
	m, ok := freed.Parse(packet)
	if !ok {
		return false
	}
	s := all.get(senderKey{protocol: ProtocolFreeD, from: from, universe: m.Camera}, now)
	s.countFrame(now)
	pose := describePose(m.Position, m.Pan, m.Tilt, m.Roll)
	s.note("pose", fmt.Sprintf("%s  zoom %d  focus %d", pose, m.Zoom, m.Focus))
	return true
}

func freeDTitle(s Sender) string { return fmt.Sprintf("%s camera %d", s.Protocol, s.Universe) }
