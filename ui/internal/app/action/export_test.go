package action

import "drone-sim/dmx"

// Obey is ObeyConsole for cues that no socket has brought.
func (r *Runner) Obey(cues dmx.Cues) { r.obey(cues) }
