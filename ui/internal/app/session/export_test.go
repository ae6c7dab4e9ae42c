package session

import "drone-sim/sim"

// World lets a test do what a script does.
func (s *Session) World() *sim.Runner { return s.world }
