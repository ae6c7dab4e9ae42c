package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

const (
	leastArm     = 17.0 // pixels: a far drone is drawn larger than life, so that its attitude can be read
	leastPlanArm = 7.0
)

// model is the frame in which a drone is drawn, where its furthest part is at a distance of 1.
type model struct {
	*sim.DroneState
	arm, size float64 // m: the real distance to that part, and the drawn one
}

func (m model) at(x, y, z float64) r3.Vec {
	return geom.Along(m.Position, m.Attitude.Apply(r3.Vec{X: x, Y: y, Z: z}), m.size)
}

// place returns where a point of the body is drawn.
func (m model) place(p r3.Vec) r3.Vec { return m.at(p.X/m.arm, p.Y/m.arm, p.Z/m.arm) }

func (m model) hub(r sim.Rotor) r3.Vec {
	return m.place(geom.Along(r.Position, r.Axis, 0.2*m.Shape.Disc))
}

// fleet draws the chosen drone in full and on top. The others get less detail the more there are.
func (p pen) fleet(s *Scene) {
	const few = 8
	drones := s.Snapshot.Drones
	for i := range drones {
		index := (s.Chosen + 1 + i) % len(drones)
		d, radius := &drones[index], 1.8*leastArm
		switch {
		case !p.plan && d.Camera.Position == p.eye:
			continue
		case index == s.Chosen || len(drones) <= few && !p.plan:
			p.drone(d, s, index == s.Chosen)
		default:
			radius = p.lamp(d) + 4
		}
		if index >= len(s.Flagged) || !s.Flagged[index] || p.plan {
			continue
		}
		if at, visible := p.Project(d.Position); visible {
			p.canvas.Ring(at, radius, 1.5, flagColour)
		}
	}
}

// lamp draws a drone as a spot of its colour, and returns its radius in pixels.
func (p pen) lamp(d *sim.DroneState) float64 {
	const size = 0.12 // m
	at, visible := p.Project(d.Position)
	radius := geom.Clamp(size/p.Metres(1, d.Position), 1.5, 12)
	colour := tint(d.Colour)
	if visible && radius < 2.5 {
		p.canvas.Line(at.Add(-radius, 0), at.Add(radius, 0), 2*radius, colour)
	} else if visible {
		p.canvas.Disc(at, radius, colour)
	}
	return radius
}

// tint keeps a drone whose light is off in sight.
func tint(c sim.Colour) Colour {
	level := func(v uint8) float32 { return 0.2 + 0.8*float32(v)/255 }
	return Colour{level(c[0]), level(c[1]), level(c[2]), 1}
}

func (p pen) drone(d *sim.DroneState, s *Scene, chosen bool) {
	m, least := model{DroneState: d, arm: max(0.01, d.Shape.Size)}, leastArm
	if p.plan {
		least = leastPlanArm
	} else if !chosen {
		least *= 0.6
	}
	m.size = max(m.arm, p.Metres(least, d.Position))
	reach := 3.6 * m.size
	if len(d.Shape.Wires) > 0 { // it has more to show than a quad
		m.size, reach = max(m.arm, p.Metres(1.7*least, d.Position)), p.Metres(2.4*least, d.Position)
	}

	foot := r3.Vec{X: d.Position.X, Y: d.Position.Y, Z: s.Stage.Min.Z}
	if !p.plan {
		p.line(d.Position, foot, 1, droneColour.Fade(0.4))
		p.circle(foot, geom.Identity(), reach/6, 1, droneColour.Fade(0.5))
	}
	if s.Forces {
		p.forces(m)
	} else if chosen {
		p.frustum(d.Camera, reach)
	}
	for _, wire := range d.Shape.Wires {
		p.line(m.place(wire[0]), m.place(wire[1]), 1.3, tint(d.Colour))
	}
	for _, r := range d.Rotors {
		p.rotor(m, r, s.Snapshot.Time)
	}
	if len(d.Shape.Wires) == 0 {
		p.loop(2.2, noseColour, m.at(1.55, 0, 0), m.at(0, 0.34, 0), m.at(0.25, 0, 0.22), m.at(0, -0.34, 0))
		p.line(m.at(1.55, 0, 0), m.at(0.25, 0, 0.22), 2.2, noseColour)
	}
}

// rotor draws a propeller on its arm, or a booster's flame.
func (p pen) rotor(m model, r sim.Rotor, seconds float64) {
	hub, radius := m.hub(r), m.Shape.Disc*m.size/m.arm
	across := m.Attitude.Mul(geom.Facing(r.Axis)).Mul(geom.FromEuler(0, math.Pi/2, 0)) // its Z is the thrust
	if r.Booster {
		tip := geom.Along(hub, across.Up(), -r.Speed*m.size)
		for _, side := range [...]r3.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			p.line(geom.Along(hub, across.Apply(side), radius/2), tip, 1.5, noseColour)
		}
		return
	}
	p.line(m.Position, hub, 2, droneColour)
	p.circle(hub, across, radius, 1.2, tint(m.Colour).Fade(0.8))
	sin, cos := math.Sincos(math.Copysign(bladeAngle(r, seconds), -r.Torque))
	blade := r3.Scale(0.92*radius, across.Apply(r3.Vec{X: cos, Y: sin}))
	p.line(r3.Sub(hub, blade), r3.Add(hub, blade), 1.2, droneColour.Fade(0.7))
}

// bladeAngle turns at a steady rate while the rotor runs: following its speed would need a memory.
func bladeAngle(r sim.Rotor, seconds float64) float64 {
	const rate = 24 // rad/s; real speeds would only strobe
	if r.Speed == 0 {
		return 0
	}
	return rate * seconds
}

// frustum draws what a camera sees, with a peak on the top of its picture.
func (p pen) frustum(shot sim.Shot, reach float64) {
	sin, cos := math.Sincos(shot.FOV / 2)
	at := func(across, up float64) r3.Vec {
		return geom.Along(shot.Position, shot.Attitude.Apply(r3.Vec{X: cos, Y: across * sin, Z: up * sin / sim.Aspect}), reach)
	}
	corners := [...]r3.Vec{at(1, 1), at(-1, 1), at(-1, -1), at(1, -1)}
	for _, corner := range corners {
		p.line(shot.Position, corner, 1, lensColour.Fade(0.5))
	}
	p.loop(1.2, lensColour, corners[:]...)
	p.line(at(0.2, 1), at(0, 1.3), 1.2, lensColour)
	p.line(at(-0.2, 1), at(0, 1.3), 1.2, lensColour)
}

// forces draws each rotor's thrust as a straight arrow, and its torque on the body as a curved one.
// Both grow with the square of its speed.
func (p pen) forces(m model) {
	const steps = 10
	for i, r := range m.Rotors {
		hub, share := m.hub(r), r.Speed*r.Speed/(r.MaxSpeed*r.MaxSpeed)
		p.arrow(hub, geom.Along(hub, m.Attitude.Up(), 4*share*m.size), 2, lensColour)
		p.label(hub, 24, string(rune('1'+i)), labelColour)
		turn := geom.FromVector(r3.Scale(math.Copysign(2*math.Pi*share/steps, r.Torque), m.Attitude.Up()))
		spoke := r3.Scale(0.66, r3.Sub(hub, m.at(0, 0, 0.12)))
		for step := 1; step <= steps; step++ {
			from := r3.Add(hub, spoke)
			spoke = turn.Apply(spoke)
			if step < steps {
				p.line(from, r3.Add(hub, spoke), 2, markColour)
			} else {
				p.arrow(from, r3.Add(hub, turn.Apply(spoke)), 2, markColour)
			}
		}
	}
}
