package dmx

import (
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx/internal/psn"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// psnOutput is the state of a PosiStageNet server.
type psnOutput struct {
	wires           []*wire
	axes            [3]Axis
	frame           psn.Frame
	encoder         psn.Encoder
	start, nextInfo time.Time
	dataID, infoID  byte
}

func (o *psnOutput) configure(s *Settings, wires []*wire) {
	o.wires = wires
	o.axes = s.PSN.Axes
	o.frame.System = s.Name
	o.nextInfo = time.Time{}
}

func (o *psnOutput) send(due time.Time, s *sim.Snapshot) {
	if len(o.wires) == 0 {
		return
	}
	if o.start.IsZero() {
		o.start = due
	}
	o.frame.Time, o.frame.Trackers = due.Sub(o.start), o.frame.Trackers[:0]
	for i := range s.Drones {
		o.frame.Trackers = append(o.frame.Trackers, toPSN(i+1, &s.Drones[i], o.axes))
	}
	if !due.Before(o.nextInfo) {
		o.frame.ID = o.infoID
		o.infoID = o.infoID + 1
		o.nextInfo = due.Add(psn.InfoInterval)
		for _, packet := range o.encoder.Info(&o.frame) {
			sendAll(o.wires, packet, psn.Group(), due)
		}
	}
	o.frame.ID, o.dataID = o.dataID, o.dataID+1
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
	mapped := func(v r3.Vec) geom.XYZ { return geom.XYZ{r3.Dot(rows[0], v), r3.Dot(rows[1], v), r3.Dot(rows[2], v)} }
	handed := r3.Dot(r3.Cross(rows[0], rows[1]), rows[2]) // in a mirrored frame a turn runs the other way
	return psn.Tracker{
		ID: id, Name: d.Name,
		Position: mapped(d.Camera.Position), Speed: mapped(d.Velocity),
		Orientation: mapped(r3.Scale(handed, d.Camera.Attitude.Vector())),
	}
}
