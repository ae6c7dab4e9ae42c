package output

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"

	"drone-sim/dmx"
)

// delivery remembers whether anything has left, also after the stream has closed.
type delivery struct {
	mu    sync.Mutex
	sent  bool
	lamps []dmx.Lamp // the last that were on
}

func (d *delivery) note(lamps []dmx.Lamp) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, lamp := range lamps {
		d.sent = d.sent || lamp.Frames > 0
	}
	if len(lamps) > 0 {
		d.lamps = lamps
	}
}

// failure judges a run that has lasted some time.
func (d *delivery) failure(lasted time.Duration) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.sent || len(d.lamps) == 0 {
		return nil
	}
	var reasons []string
	for _, lamp := range d.lamps {
		ready := lamp.Fault == "" && lamp.Interface != ""
		if ready && lasted < time.Second {
			return nil // nothing is wrong: it was stopped before its first frame
		}
		reasons = append(reasons, lampName(lamp)+": "+cmp.Or(lamp.Fault, lamp.Warning, "the run ended before it was ready"))
	}
	return fmt.Errorf("nothing was sent: %s", strings.Join(reasons, "; "))
}

// NeverSent returns an error that says why, if an output has been on and no frame has left on any.
func (o *Output) NeverSent() error {
	o.noteDelivery()
	return o.delivery.failure(time.Since(o.started))
}

func (o *Output) noteDelivery() { o.delivery.note(o.stream.Status(time.Now(), 0).Lamps) }

func lampName(lamp dmx.Lamp) string { return string(lamp.Protocol) + " (" + lamp.Target + ")" }
