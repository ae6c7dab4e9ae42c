package scene

// Move puts a body that stands still in another place, and allocates nothing. Its index counts from 1.
//
// It is the one method that changes a scene. So it is only for a scene that one goroutine owns, and from which no other
// scene was made. Each [Instant] of the scene follows the change. A world must be given the scene again.
func (s *Scene) Move(index int, to Transform) {
	body := &s.Bodies[index-1]
	body.Place = to
	moved := place(body, index, 0)
	for i := range s.still {
		if replace(s.still[i].bodies, &moved) {
			s.still[i].refit()
		}
	}
	replace(s.Gates, &moved)
}

// replace puts a body in the stead of the one with its index, and reports whether there is one.
func replace(bodies []Placed, by *Placed) bool {
	for i := range bodies {
		if bodies[i].Index == by.Index {
			bodies[i] = *by
			return true
		}
	}
	return false
}

// refit makes each box of the tree hold its bodies again. A node's children come after it.
func (g *group) refit() {
	for at := len(g.tree) - 1; at >= 0; at-- {
		n := &g.tree[at]
		n.Box = nowhere
		if n.count == 0 {
			grow(&n.Box, g.tree[n.first].Min, g.tree[n.first].Max)
			grow(&n.Box, g.tree[n.first+1].Min, g.tree[n.first+1].Max)
		}
		for i := n.first; i < n.first+n.count; i++ {
			grow(&n.Box, g.bodies[i].Bounds.Min, g.bodies[i].Bounds.Max)
		}
	}
}
