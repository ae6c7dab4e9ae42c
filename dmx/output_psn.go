package dmx

import (
	"fmt"
	"net/netip"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx/internal/psn"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// ProtocolPSN is PosiStageNet 2.
const ProtocolPSN Protocol = "PSN"

// Tracker is a PSN tracker: position in m, speed in m/s, and orientation as a rotation vector in rad.
type Tracker = psn.Tracker

// PSN is the PosiStageNet 2 output.
type PSN struct {
	On   bool     `toml:"on"`
	To   []string `toml:"to" comment:"HOST or HOST:PORT; none for multicast"`
	Axes [3]Axis  `toml:"axes" comment:"the stage's axis that goes out as PSN's X, Y and Z"`
}

// Axis is an axis of the stage, perhaps reversed.
type Axis string

// Axes returns "x", "y", "z", "-x", "-y" and "-z".
func Axes() []Axis { return []Axis{"x", "y", "z", "-x", "-y", "-z"} }

// index returns 0 to 2 for X to Z, and the direction as 1 or -1.
func (a Axis) index() (axis int, sign float64) {
	axis = int(a[len(a)-1] - 'x')
	if a[0] == '-' {
		return axis, -1
	}
	return axis, 1
}

func validatePSN(s *Settings) error { return checkAxes(s.PSN.Axes) }

func checkAxes(axes [3]Axis) error {
	var used [3]bool
	for _, a := range axes {
		if err := setting.OneOf("axes", a, Axes()); err != nil {
			return err
		}
		axis, _ := a.index()
		if used[axis] {
			return setting.Errorf("axes", "use each of x, y and z once")
		}
		used[axis] = true
	}
	return nil
}

// psnTransmitter is the state of a PosiStageNet server.
type psnTransmitter struct {
	wires           []*wire
	axes            [3]Axis
	frame           psn.Frame
	encoder         psn.Encoder
	start, nextInfo time.Time
	dataID, infoID  byte
}

func newPSNTransmitter([16]byte) transmitter { return &psnTransmitter{} }

func (o *psnTransmitter) configure(s *Settings, _ *patch, wires []*wire) {
	o.wires = wires
	o.axes = s.PSN.Axes
	o.frame.System = s.Name
	o.nextInfo = time.Time{}
}

func (o *psnTransmitter) describeUniverses() string { return "" }

func (o *psnTransmitter) send(due time.Time, s *sim.Snapshot) {
	if o.start.IsZero() {
		o.start = due
	}
	o.frame.Time = due.Sub(o.start)
	o.frame.Trackers = o.frame.Trackers[:0]
	for i := range s.Drones {
		o.frame.Trackers = append(o.frame.Trackers, toPSN(i+1, &s.Drones[i], o.axes))
	}
	if !due.Before(o.nextInfo) {
		o.frame.ID = o.infoID
		o.infoID++
		o.nextInfo = due.Add(psn.InfoInterval)
		for _, packet := range o.encoder.Info(&o.frame) {
			sendAll(o.wires, packet, psn.Group(), due)
		}
	}
	o.frame.ID = o.dataID
	o.dataID++
	for _, packet := range o.encoder.Data(&o.frame) {
		sendAll(o.wires, packet, psn.Group(), due)
	}
}

// toPSN converts a drone's camera to a tracker. With no rotation it is level and faces the stage's +X.
func toPSN(id int, d *sim.DroneState, axes [3]Axis) psn.Tracker {
	var rows [3]r3.Vec
	for i, a := range axes {
		axis, sign := a.index()
		rows[i] = r3.Scale(sign, unit(axis))
	}
	mapped := func(v r3.Vec) geom.XYZ {
		return geom.XYZ{r3.Dot(rows[0], v), r3.Dot(rows[1], v), r3.Dot(rows[2], v)}
	}
	handed := r3.Dot(r3.Cross(rows[0], rows[1]), rows[2]) // in a mirrored frame a turn runs the other way
	return psn.Tracker{
		ID:          id,
		Name:        d.Name,
		Position:    mapped(d.Camera.Position),
		Speed:       mapped(d.Velocity),
		Orientation: mapped(r3.Scale(handed, d.Camera.Attitude.Vector())),
	}
}

func psnGroups(MonitorSettings) []netip.AddrPort { return []netip.AddrPort{psn.Group()} }

func hearPSN(all *senders, packet []byte, from netip.Addr, now time.Time) bool {
	var p psn.Packet
	if !p.Parse(packet) {
		return false
	}
	s := all.get(senderKey{protocol: ProtocolPSN, from: from}, now)
	if p.Info {
		s.Name = p.System
	} else if s.advance(p.FrameID, 256) { // the packets of one frame share its number
		s.countFrame(now)
	}
	for _, heard := range p.Reports {
		tracker, known := s.trackers[heard.ID]
		if !known && !s.claimDetail() {
			continue
		}
		tracker.ID = heard.ID
		if p.Info {
			tracker.Name = heard.Name
		} else {
			tracker.Position = heard.Position
			tracker.Speed = heard.Speed
			tracker.Orientation = heard.Orientation
		}
		s.trackers[heard.ID] = tracker
	}
	return true
}

func psnTitle(s Sender) string { return fmt.Sprintf("%s  %q", s.Protocol, s.Name) }
