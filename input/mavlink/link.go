// Package mavlink is the simulator's side of PX4's link, and a motion-capture feed.
package mavlink

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

const (
	lockPatience = time.Second     // for a reply, before the world runs on without it
	silence      = 5 * time.Second // after which the autopilot counts as gone
	fixInterval  = 100000          // µs
)

// Link lets an autopilot fly one drone.
type Link struct {
	Runner *sim.Runner
	Drone  int // its index
	Origin sensor.Geo
	// Status is told what the link is doing whenever that changes. It must not wait.
	Status func(string)

	said string
}

func (l *Link) say(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != l.said {
		l.said = text
		l.Status(text)
	}
}

// Serve takes one autopilot after another, until the context ends. It closes the port.
func (l *Link) Serve(ctx context.Context, port *Port) {
	defer port.Close()
	defer context.AfterFunc(ctx, func() { _ = port.Close() })()
	l.Runner.Do(func(w *sim.World) { l.release(w) })
	for l.say("waiting for a connection on %s", port); ctx.Err() == nil; {
		conn, err := port.next()
		if err != nil {
			l.say("waiting for %s: %v", port, err)
			sleep(ctx, time.Second/2)
			continue
		}
		l.say("waiting for a heartbeat on %s", port)
		(&flight{Link: l, conn: conn, sender: sender{system: 142, component: 42}}).run(ctx)
		l.say("waiting for a connection on %s", port)
	}
}

// release leaves a vehicle that is on the floor there, and any other hovering.
func (l *Link) release(w *sim.World) {
	if d := w.Drone(min(l.Drone, w.Count()-1)); d.OnFloor() {
		_ = d.SetMode("direct") // every vehicle has it
	} else {
		d.Obey(nil)
		d.Hover()
	}
}

// flight is one autopilot's connection. It is the drone's guide while that is armed.
type flight struct {
	*Link
	conn     io.ReadWriteCloser
	sender   sender
	snapshot sim.Snapshot
	clock    uint64 // µs in the last HIL_SENSOR; it never runs back, even if the world is restarted
	fixed    uint64 // and in the last HIL_GPS
	locked   bool
	due      time.Time // of the next step in lockstep

	// The world's lock guards these.
	duties         [16]float64
	armed, guiding bool
}

// Steer implements [sim.Guide].
func (f *flight) Steer(sim.Situation) (*sim.Goal, []float64) { return nil, f.duties[:] }

// End implements [sim.Guide]. The autopilot gets the drone back when it is armed anew.
func (f *flight) End() { f.guiding = false }

// run ends when the connection does.
func (f *flight) run(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var reader sync.WaitGroup
	defer reader.Wait()
	defer cancel()
	context.AfterFunc(ctx, func() { _ = f.conn.Close() })
	heard, commands := make(chan struct{}, 1), make(chan actuators, 16)
	reader.Go(func() {
		defer cancel()
		f.read(heard, commands, cancel)
	})
	select {
	case <-ctx.Done():
		return
	case <-heard:
	}
	defer f.Runner.SetHold(sim.Lockstep, false)
	defer f.Runner.Do(func(w *sim.World) {
		if f.guiding {
			f.release(w)
		}
	})
	for f.say("sending sensors, and waiting for actuator controls"); ctx.Err() == nil && f.exchange(ctx, commands) == nil; {
	}
}

// read passes on what the autopilot says, and gives up on one that has fallen silent.
func (f *flight) read(heard chan<- struct{}, commands chan<- actuators, giveUp func()) {
	watchdog := time.AfterFunc(math.MaxInt64, giveUp)
	defer watchdog.Stop()
	for from := bufio.NewReader(f.conn); ; watchdog.Reset(silence) {
		k, payload, err := readFrame(from)
		if err != nil {
			return
		}
		select {
		case heard <- struct{}{}:
		default:
		}
		var a actuators
		if _, err := binary.Decode(payload[:], binary.LittleEndian, &a); err == nil && k == actuatorsKind && len(commands) < cap(commands) {
			commands <- a
		}
	}
}

// exchange sends one step's sensors, and takes the replies. One that repeats their time begins lockstep.
func (f *flight) exchange(ctx context.Context, commands <-chan actuators) error {
	step, err := f.send()
	wait := step
	if f.locked {
		wait = lockPatience
	}
	for timeout := time.After(wait); err == nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout:
			if f.locked {
				f.lock(false)
				f.say("the autopilot has stopped answering, so the world runs on")
			}
			return nil
		case a := <-commands:
			if f.obey(&a); a.Time == f.clock {
				f.stepWith(ctx, step)
				return nil
			} else if !f.locked {
				f.say("connected, with the world running freely")
			}
		}
	}
	return err
}

func (f *flight) lock(on bool) {
	f.locked, f.due = on, time.Now()
	f.Runner.SetHold(sim.Lockstep, on)
}

// stepWith makes one step, no sooner than the wall clock would.
func (f *flight) stepWith(ctx context.Context, step time.Duration) {
	if !f.locked {
		f.lock(true)
		f.say("connected, in lockstep")
	}
	if f.due = f.due.Add(time.Duration(float64(step) / f.Runner.Speed())); time.Since(f.due) > 10*step {
		f.due = time.Now()
	}
	if sleep(ctx, time.Until(f.due)); !f.Runner.Held(sim.Paused) {
		f.Runner.Do((*sim.World).Step)
	}
}

// obey takes controls as shares of thrust above an idle of a fifth, as AirSim does.
func (f *flight) obey(a *actuators) {
	f.Runner.Do(func(w *sim.World) {
		for i, control := range a.Controls {
			if f.duties[i] = 0; a.armed() {
				f.duties[i] = math.Sqrt(0.2 + 0.8*geom.Clamp(float64(control), 0, 1))
			}
		}
		if a.armed() && !f.armed {
			w.Drone(min(f.Drone, w.Count()-1)).Obey(f)
			f.guiding = true
		}
		f.armed = a.armed()
	})
}

// send returns the time of a step.
func (f *flight) send() (step time.Duration, err error) {
	const epoch = 1704067200e6 // µs: the start of 2024
	m, before := &sensor.Moment{Snapshot: &f.snapshot, Origin: f.Origin}, microseconds(f.snapshot.Time)
	f.Runner.Now(time.Now(), func(w *sim.World) {
		w.Snapshot(&f.snapshot)
		m.Noise, m.Seed, step = w.Settings().Physics.Noise, w.Settings().Physics.Seed, time.Duration(w.StepTime()*float64(time.Second))
	})
	last := f.clock
	f.clock += max(microseconds(m.Time), before+1) - before
	var out []byte
	if last == 0 || f.clock/1e6 != last/1e6 {
		out = frame(frame(out, &f.sender, heartbeatKind, ourHeartbeat), &f.sender, systemTimeKind, systemTime{epoch + f.clock, uint32(f.clock / 1000)})
	}
	if last == 0 || f.clock-f.fixed >= fixInterval {
		out, f.fixed = frame(out, &f.sender, gpsKind, fixOf(m, f.Drone, f.clock)), f.clock
	}
	_, err = f.conn.Write(frame(out, &f.sender, sensorKind, sensorsOf(m, f.Drone, f.clock)))
	return step, err
}
