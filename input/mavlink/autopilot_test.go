package mavlink

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// zurich is where PX4's own simulators start, with the field that its tables have there.
var zurich = sensor.Geo{
	Latitude: 47.397742, Longitude: 8.545594, Altitude: 488,
	Field: sensor.Field{Declination: 3.3, Inclination: 63.1, Strength: 0.482},
}

// autopilot flies generic_quad at Zurich from HIL_SENSOR and HIL_GPS alone. It works in north-east-down from its
// first fix, mixes for PX4's quad X, and shares no conversion with the link. Like PX4 it says one heartbeat, never
// connects again, and fails if samples are missing or stale.
type autopilot struct {
	conn   io.ReadWriteCloser
	from   *bufio.Reader
	sender sender

	armed    bool
	flags    uint64 // of its replies: 1 for lockstep
	ownClock bool   // its replies do not repeat the sample's time
	junk     []byte // goes before each reply
	target   r3.Vec

	accel, gyro, compass, barometer validator

	last                      sensors
	home                      *fix
	attitude                  geom.Rotation
	field, position, velocity r3.Vec
}

// validator counts the values in a row that are as they were, across the axes of a sensor, as PX4 does.
type validator struct {
	last  [3]float64
	equal int
}

// stale takes a reading, which PX4 cuts to a whole number of some unit.
func (v *validator) stale(unit float64, values ...float32) bool {
	for i, value := range values {
		whole := math.Trunc(float64(value) / unit)
		v.equal++
		if whole != v.last[i] {
			v.equal = 0
		}
		v.last[i] = whole
	}
	return v.equal > 100
}

const gravity = 9.80665

func newAutopilot(conn io.ReadWriteCloser) *autopilot {
	return &autopilot{
		conn: conn, from: bufio.NewReader(conn), sender: sender{system: 1, component: 1},
		flags: 1, target: r3.Vec{X: 2, Y: -1, Z: -3},
	}
}

func vector(v [3]float32) r3.Vec { return r3.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

func (p *autopilot) greet() error {
	_, err := p.conn.Write(frame(nil, &p.sender, heartbeatKind, heartbeat{Type: 2, Autopilot: 12, Version: 3}))
	return err
}

// cycle answers the next sample.
func (p *autopilot) cycle() error {
	if err := p.listen(); err != nil {
		return err
	}
	return p.reply(p.control())
}

// listen reads up to the next sample.
func (p *autopilot) listen() error {
	for {
		k, payload, err := readFrame(p.from)
		if err != nil {
			return err
		}
		if k == gpsKind {
			p.correct(decode[fix](payload))
		}
		if k == sensorKind {
			s := decode[sensors](payload)
			err := p.check(&s)
			p.predict(s)
			return err
		}
	}
}

func (p *autopilot) check(s *sensors) error {
	const step = 4166 // µs, or one more
	switch {
	case p.last.Time != 0 && s.Time-p.last.Time-step > 1:
		return fmt.Errorf("the clock went from %d to %d µs", p.last.Time, s.Time)
	case p.accel.stale(gravity/2048, s.Accel[:]...):
		return errors.New("the accelerometer is stale")
	case p.gyro.stale(geom.Radians(2000.0/32768), s.Gyro[:]...):
		return errors.New("the gyroscope is stale")
	case p.compass.stale(1e-6, s.Field[:]...):
		return errors.New("the magnetometer is stale")
	case p.barometer.stale(1e-6, s.Pressure, s.Temperature, 0):
		return errors.New("the barometer is stale")
	}
	return nil
}

func (p *autopilot) reply(controls [16]float32) error {
	a := actuators{Time: p.last.Time, Flags: p.flags, Controls: controls, Mode: 1}
	if p.armed {
		a.Mode |= 128
	}
	if p.ownClock {
		a.Time += 1e12
	}
	_, err := p.conn.Write(frame(append([]byte{}, p.junk...), &p.sender, actuatorsKind, a))
	return err
}

func (p *autopilot) predict(s sensors) {
	const declination = 0.057 // rad
	if p.armed && p.last.Time != 0 {
		dt := float64(s.Time-p.last.Time) / 1e6
		p.attitude = p.attitude.Mul(geom.FromVector(r3.Scale(dt/2, r3.Add(vector(s.Gyro), vector(p.last.Gyro))))).Unit()
		p.velocity = geom.Along(p.velocity, r3.Add(p.attitude.Apply(vector(s.Accel)), r3.Vec{Z: gravity}), dt)
		p.position = geom.Along(p.position, p.velocity, dt)
	} else {
		p.field = geom.Between(p.field, vector(s.Field), 0.05)
		p.attitude = geom.FromEuler(0, 0, declination-math.Atan2(p.field.Y, p.field.X))
	}
	p.last = s
}

func (p *autopilot) correct(f fix) {
	const metres = 0.011119 // in a ten-millionth of a degree
	if p.home == nil {
		p.home = &f
	}
	place := r3.Vec{
		X: metres * float64(f.Latitude-p.home.Latitude),
		Y: metres * float64(f.Longitude-p.home.Longitude) * math.Cos(geom.Radians(float64(f.Latitude)/1e7)),
		Z: float64(p.home.Altitude-f.Altitude) / 1000,
	}
	slip := r3.Sub(r3.Scale(0.01, r3.Vec{X: float64(f.Velocity[0]), Y: float64(f.Velocity[1]), Z: float64(f.Velocity[2])}), p.velocity)
	p.position = geom.Between(p.position, place, 0.05)
	p.velocity = geom.Along(p.velocity, slip, 0.3)
	p.attitude = geom.FromVector(r3.Scale(0.03, r3.Cross(r3.Vec{Z: -1}, slip))).Mul(p.attitude)
}

func (p *autopilot) control() (controls [16]float32) {
	const arm, twist, fullThrust = 0.1609, 0.013295, 4.179
	wanted := geom.Limit(r3.Scale(1.2, r3.Sub(p.target, p.position)), 2)
	force := r3.Sub(geom.Limit(r3.Scale(3, r3.Sub(wanted, p.velocity)), 3), r3.Vec{Z: gravity})
	up := p.attitude.Apply(r3.Vec{Z: -1})
	turn := p.attitude.Undo(r3.Cross(up, r3.Unit(force)))
	turn.Z = -0.1 * p.attitude.Heading() // to the north
	spinUp := r3.Sub(r3.Scale(80, turn), r3.Scale(16, vector(p.last.Gyro)))
	roll := 0.00672 * spinUp.X / arm
	pitch := 0.00804 * spinUp.Y / arm
	yaw := 0.01428 * geom.Clamp(spinUp.Z, -2, 2) / twist
	for i, mix := range [4][3]float64{{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {-1, -1, -1}} {
		thrust := (r3.Dot(force, up) + mix[0]*roll + mix[1]*pitch + mix[2]*yaw) / 4
		controls[i] = float32((thrust/fullThrust - 0.2) / 0.8)
	}
	return controls
}
