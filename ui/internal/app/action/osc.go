package action

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"drone-sim/dmx"
	"drone-sim/ui/internal/app/show"
)

// remoteStep names the one step of the history that a run of edits from outside makes.
const remoteStep = "Remote control"

// After a few complaints in a row, there is only one in each interval.
const (
	complaintsInARow  = 5
	complaintInterval = 10 * time.Second
)

// OSC is remote control: its port, and what has been heard there.
type OSC struct {
	Port     Port
	Heard    Report // the last message that was accepted
	Refused  Report
	Refusals int

	inbox      *inbox
	complaints *rate.Limiter // of refusals
	hints      *rate.Limiter // about buttons, which junk must not silence
	lastBeat   time.Time
	lastDone   map[Name]time.Time
	pressed    *Action // whose last choice was 1, which may have been a button
}

// Report is a message, and what became of it. Its zero value is none.
type Report struct {
	Text string
	Time time.Time
}

func newOSC(now time.Time) OSC {
	return OSC{
		inbox:      newInbox(),
		complaints: rate.NewLimiter(rate.Every(complaintInterval), complaintsInARow),
		hints:      rate.NewLimiter(rate.Every(complaintInterval), complaintsInARow),
		lastBeat:   now,
		lastDone:   map[Name]time.Time{},
	}
}

// obeyOSC keeps the port as the show wants it, and carries out what has come. The heartbeat calls it, so it needs
// no window.
func (r *Runner) obeyOSC() {
	o := &r.OSC
	box := o.inbox
	o.Port.follow(r.Document.Show().Remote, r.Now, r.Notices, func(m dmx.OSCMessage) { box.put(m, time.Now()) })

	mail := box.take()
	if mail.refused > 0 {
		r.refuse(mail.lastRefused, mail.reason, mail.refused)
	}
	r.Document.Gather(remoteStep, func() {
		for _, c := range mail.calls {
			r.answer(c)
		}
	})
	const longest = 0.1 // s; the rest of a stall is dropped, as the world drops it
	r.Flight.KeepFlying(min(max(r.Now.Sub(o.lastBeat).Seconds(), 0), longest))
	o.lastBeat = r.Now
}

func (r *Runner) answer(c call) {
	o := &r.OSC
	if c.released {
		o.Heard = Report{describe(c.message) + ": a button was let go, which does nothing", r.Now}
		r.warnOfButton(c.action)
		return
	}
	if err := r.doFromOutside(c.action, c.args); err != nil {
		r.refuse(c.message, err, 1)
		return
	}
	o.Heard = Report{describe(c.message), r.Now}
	if c.bare {
		o.pressed = c.action
	} else if o.pressed == c.action {
		o.pressed = nil
	}
}

// doFromOutside never asks a question, since nobody may be there to answer.
func (r *Runner) doFromOutside(a *Action, args Args) error {
	if a.Lock != Allowed && r.Document.Show().Lock {
		return show.ErrLocked
	}
	if a.Interval > 0 && r.Now.Sub(r.OSC.lastDone[a.Name]) < a.Interval {
		return fmt.Errorf("%s is obeyed only once in %v", a.Name, a.Interval)
	}
	r.OSC.lastDone[a.Name] = r.Now
	return r.call(a, args)
}

// warnOfButton tells of a 1 and then a 0 that came in place of a choice.
func (r *Runner) warnOfButton(a *Action) {
	if r.OSC.pressed != a {
		return
	}
	r.OSC.pressed = nil
	if r.OSC.hints.AllowN(r.Now, 1) {
		r.Notices.Warn("OSC: %[1]s%[2]s got 1 and then 0, as from a button, and chose %[3]s 1. "+
			"To choose another, give the button the address %[1]s%[2]s/NAME.", Prefix, a.Name, a.Params[0].Name)
	}
}

// refuse notes the last of some messages that were refused.
func (r *Runner) refuse(message dmx.OSCMessage, reason error, count int) {
	o := &r.OSC
	o.Refusals += count
	o.Refused = Report{fmt.Sprintf("%s: %v", describe(message), reason), r.Now}
	if !o.complaints.AllowN(r.Now, 1) {
		return
	}
	sentence := fmt.Sprintf("OSC refused %s (%d so far).", o.Refused.Text, o.Refusals)
	r.Notices.Log("%s", sentence)
	r.Notices.Refuse(sentence) // which pushes no other notice out of sight
}
