package action

import "drone-sim/dmx"

// Obey obeys cues that no socket has brought.
func (r *Runner) Obey(cues dmx.Cues) { r.obey(cues) }

// Hear takes in a message that no socket has brought.
func (r *Runner) Hear(message dmx.OSCMessage) { r.OSC.inbox.put(message, r.Now) }

// Waiting returns how many calls wait for the next beat.
func (r *Runner) Waiting() int { return len(r.OSC.inbox.mail.calls) }
