package body

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const (
	// Skin is the gap, in metres, within which a surface counts as touched.
	Skin     = 0.002
	friction = 0.6 // Coulomb coefficient
)

// Contact is where a body touches a surface, in the world frame.
type Contact struct {
	Point, Normal r3.Vec  // the normal points out of the surface
	Depth         float64 // m; negative for a gap
	Velocity      r3.Vec  // of the surface
	Key           [2]int  // the same from step to step while the same two things touch

	arm, normal r3.Vec  // in the body frame, from the centre of mass
	push        float64 // N·s so far
	rub         r3.Vec
	steady      bool // it bears a weight, and took no blow
}

// Contacts are those of the present step. They start from the forces of the step before, so that a body
// which stands on several finds their balance.
type Contacts struct{ Now, last []Contact }

// Next begins a step.
func (c *Contacts) Next() { c.Now, c.last = c.last[:0], c.Now }

// Emptied returns no contacts, in the memory of these.
func (c *Contacts) Emptied() Contacts { return Contacts{c.Now[:0], c.last[:0]} }

// Add adds a contact to the present step.
func (c *Contacts) Add(contact Contact) {
	for i := range c.last {
		if last := &c.last[i]; last.Key == contact.Key && last.steady {
			contact.push, contact.rub = last.push, last.rub
		}
	}
	c.Now = append(c.Now, contact)
}

// Collide takes a body out of the surfaces that its last step has carried it into, and stops its motion
// into them, with friction and no bounce. It returns the highest speed that it stopped. A body that the
// surfaces hold is put back exactly as it was before the step, so that it neither creeps nor jitters.
func (m *Mass) Collide(s, before *State, contacts []Contact, dt float64) (impact float64) {
	const passes, still, slop = 10, 0.003, 2e-4 // m/s; m of a gap that counts as none
	var lift r3.Vec
	for range 3 {
		for i := range contacts {
			lift = geom.Along(lift, contacts[i].Normal, max(0, contacts[i].Depth-r3.Dot(lift, contacts[i].Normal)))
		}
	}
	velocity, spin := r3.Add(s.Attitude.Undo(s.Velocity), r3.Cross(s.Spin, m.Centre)), s.Spin
	slip := func(c *Contact) r3.Vec {
		return r3.Sub(r3.Add(velocity, r3.Cross(spin, c.arm)), s.Attitude.Undo(c.Velocity))
	}
	strike := func(c *Contact, impulse r3.Vec) {
		velocity = geom.Along(velocity, impulse, m.PerKg)
		spin = r3.Add(spin, m.inverse.times(r3.Cross(c.arm, impulse)))
	}
	for i := range contacts {
		c := &contacts[i]
		c.arm = r3.Sub(s.Attitude.Undo(r3.Sub(c.Point, s.Position)), m.Centre)
		c.normal = s.Attitude.Undo(c.Normal)
		impact = max(impact, -r3.Dot(slip(c), c.normal))
	}
	for i := range contacts {
		c := &contacts[i]
		c.rub = geom.Along(c.rub, c.normal, -r3.Dot(c.rub, c.normal))
		strike(c, geom.Along(c.rub, c.normal, c.push))
	}
	for pass := range passes * len(contacts) {
		c := &contacts[pass%len(contacts)]
		closing := -r3.Dot(slip(c), c.normal) - max(0, r3.Dot(lift, c.Normal)-c.Depth-slop)/dt
		push := max(0, c.push+closing*m.felt(c.arm, c.normal))
		strike(c, r3.Scale(push-c.push, c.normal))
		c.push = push
		if sliding := geom.Along(slip(c), c.normal, -r3.Dot(slip(c), c.normal)); geom.Length(sliding) > 1e-9 {
			rub := geom.Limit(geom.Along(c.rub, sliding, -m.felt(c.arm, r3.Unit(sliding))), friction*push)
			strike(c, r3.Sub(rub, c.rub))
			c.rub = rub
		}
	}

	borne, fastest := false, geom.Length(velocity)
	for i := range contacts {
		contacts[i].steady = impact < 3*geom.Gravity*dt
		borne = borne || contacts[i].push > 0
		fastest = max(fastest, geom.Length(spin)*geom.Length(contacts[i].arm), geom.Length(contacts[i].Velocity))
	}
	if borne && fastest < still && geom.Length(before.Velocity) < still && geom.Length(lift) < Skin+geom.Gravity*dt*dt {
		*s = State{Position: before.Position, Attitude: before.Attitude}
		return 0
	}
	s.Position, s.Spin = r3.Add(s.Position, lift), geom.Limit(spin, maxSpin)
	s.Velocity = s.Attitude.Apply(r3.Sub(velocity, r3.Cross(s.Spin, m.Centre)))
	return impact
}

// felt returns the mass that a push meets at an arm from the centre, along a direction.
func (m *Mass) felt(arm, direction r3.Vec) float64 {
	turn := r3.Cross(arm, direction)
	return 1 / (m.PerKg + r3.Dot(turn, m.inverse.times(turn)))
}

// Bump parts two bodies and stops their motion into each other, with no bounce. The normal points toward the
// first. It returns the speed that it stopped.
func Bump(m, n *Mass, s, t *State, c *Contact) float64 {
	sides := [2]struct {
		*Mass
		*State
		sign float64
	}{{m, s, 1}, {n, t, -1}}
	var arms, normals [2]r3.Vec
	var closing, give float64
	for i, b := range sides {
		point := b.Attitude.Undo(r3.Sub(c.Point, b.Position))
		arms[i], normals[i] = r3.Sub(point, b.Centre), b.Attitude.Undo(r3.Scale(b.sign, c.Normal))
		closing -= r3.Dot(r3.Add(b.Attitude.Undo(b.Velocity), r3.Cross(b.Spin, point)), normals[i])
		give += 1 / b.felt(arms[i], normals[i])
	}
	impulse := max(0, closing) / give
	for i, b := range sides {
		turn := b.inverse.times(r3.Cross(arms[i], r3.Scale(impulse, normals[i])))
		gained := r3.Sub(r3.Scale(impulse*b.PerKg, normals[i]), r3.Cross(turn, b.Centre))
		b.Velocity = r3.Add(b.Velocity, b.Attitude.Apply(gained))
		b.Spin = geom.Limit(r3.Add(b.Spin, turn), maxSpin)
		b.Position = geom.Along(b.Position, c.Normal, b.sign*c.Depth*b.PerKg/(m.PerKg+n.PerKg))
	}
	return max(0, closing)
}
