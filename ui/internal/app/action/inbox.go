package action

import (
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"drone-sim/dmx"
)

// The limits of what comes from outside.
const (
	mostWaiting   = 64 // cues, and as many levels
	cuesPerSecond = 50 // once a burst of mostWaiting is spent
)

var errFlood = errors.New("too many messages at once")

// inbox keeps calls from a socket's goroutine until the next heartbeat, in bounded memory.
type inbox struct {
	mu   sync.Mutex
	mail mail
	cues *rate.Limiter
}

// mail is what has come since the last heartbeat.
type mail struct {
	calls  []call
	cues   int // among the calls
	levels int

	refused     int
	lastRefused dmx.OSCMessage
	reason      error // for that
}

func newInbox() *inbox { return &inbox{cues: rate.NewLimiter(cuesPerSecond, mostWaiting)} }

func (b *inbox) put(message dmx.OSCMessage, now time.Time) {
	c, err := readCall(message)
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		err = b.admit(c, now)
	}
	if err != nil {
		b.mail.refused++
		b.mail.lastRefused = message
		b.mail.reason = err
	}
}

// admit gives each kind of call room of its own, so that a flood of one cannot starve another.
func (b *inbox) admit(c call, now time.Time) error {
	m := &b.mail
	switch {
	case c.isLevel():
		if stale := m.stale(c, call.isLevel); stale >= 0 {
			m.calls = slices.Delete(m.calls, stale, stale+1)
		} else if m.levels < mostWaiting {
			m.levels++
		} else {
			return errFlood
		}
	case c.action.Outside == Urgent:
		if stale := m.stale(c, call.isNoCue); stale >= 0 {
			m.calls = slices.Delete(m.calls, stale, stale+1)
		}
	case m.cues < mostWaiting && b.cues.AllowN(now, 1):
		m.cues++
	default:
		return errFlood
	}
	m.calls = append(m.calls, c)
	return nil
}

// stale returns the index of the call that c replaces, or -1. It looks back only over those that c may pass. So one
// before a cue stays: the cue may need it, or may take another drone in hand.
func (m *mail) stale(c call, mayPass func(call) bool) int {
	for i := len(m.calls) - 1; i >= 0 && mayPass(m.calls[i]); i-- {
		if c.replaces(m.calls[i]) {
			return i
		}
	}
	return -1
}

// isLevel reports whether only the latest of several such calls matters.
func (c call) isLevel() bool { return c.released || c.action.Outside == Level }

func (c call) isNoCue() bool { return c.released || c.action.Outside != Cue }

// replaces reports whether an earlier call does the same to the same thing.
func (c call) replaces(earlier call) bool {
	if c.action != earlier.action || c.released != earlier.released {
		return false
	}
	chooses := !c.released && len(c.args) > 0 && c.action.Params[0].Choice
	return !chooses || c.args[0] == earlier.args[0]
}

func (b *inbox) take() mail {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.mail
	b.mail = mail{}
	return taken
}
