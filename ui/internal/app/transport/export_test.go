package transport

import "drone-sim/sim/take"

// Derive saves a take under a new name in a job, as each polish and punch-in does.
func (t *Transport) Derive(stem string, made *take.Take) {
	t.derive(stem, func() (*take.Take, error) { return made, nil })
}
