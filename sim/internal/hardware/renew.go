package hardware

// Renewer is a part that can be made as new where it is, with no allocation.
type Renewer interface{ Renew() }

// Thruster is a part whose strength can differ from that of its spec.
type Thruster interface {
	// Scale makes its thrust a factor of the spec's.
	Scale(factor float64)
}

func (n *nozzle) renew() {
	n.Thrust = 0
	n.level.now = 0
	if e := n.extras; e != nil {
		e.direction = n.jet.direction
		e.angles[0].now = 0
		e.angles[1].now = 0
	}
}

// scale gives the nozzle a jet of its own, since vehicles share that of the spec.
func (n *nozzle) scale(shared *Jet, factor float64) {
	if n.jet == shared {
		if factor == 1 {
			return
		}
		n.jet = new(*shared)
	}
	n.jet.Thrust = factor * shared.Thrust
}

// Renew implements [Renewer].
func (m *Motor) Renew() { m.renew() }

// Scale implements [Thruster].
func (m *Motor) Scale(factor float64) { m.scale(&m.Spec.Jet, factor) }

// Renew implements [Renewer].
func (b *Booster) Renew() {
	b.renew()
	b.Fuel = b.Spec.Start
	b.lit = 0
}

// Scale implements [Thruster].
func (b *Booster) Scale(factor float64) { b.scale(&b.Spec.Jet, factor) }

func (s *surface) Renew() {
	s.flap.now = 0
	s.angle = 0
}

// Renew implements [Renewer].
func (*Drag) Renew() {}
