// Package mavlink is the simulator's side of PX4's link, and a motion-capture feed.
package mavlink

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

const (
	usualPatience = time.Second     // for controls, before the drone and the world go on without them
	usualSilence  = 5 * time.Second // without controls, after which the connection is ended
	retryInterval = time.Second / 4
	fixInterval   = 100000 // µs
)

// Link lets an autopilot fly one drone.
type Link struct {
	Runner *sim.Runner
	Drone  int // its index
	Origin sensor.Geo
	// Status is told what the link is doing whenever that changes. It must not wait.
	Status func(string)

	patience, silence time.Duration // 0 for the usual
	said              string
	armed             bool // as last heard. It outlasts a connection, so that a new one does not undo the pilot's stop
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
	l.Runner.Do(l.release)
	for ; ctx.Err() == nil; sleep(ctx, retryInterval) {
		if port.accepts {
			l.say("waiting for a connection on %s", port)
		}
		if conn, err := port.next(); err == nil {
			l.say("waiting for a heartbeat on %s", port)
			(&flight{Link: l, conn: conn, sender: sender{system: 142, component: 42}}).run(ctx)
		} else if ctx.Err() == nil {
			l.say("waiting for %s: %v", port, err)
		}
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
	clock    uint64      // µs in the last HIL_SENSOR; it never runs back, even if the world is restarted
	fixed    uint64      // and in the last HIL_GPS
	recent   [256]uint64 // the clocks of the last samples, in a ring
	samples  int
	answered time.Time // when controls last came; zero while none are in force
	locked   bool
	due      time.Time // of the next step in lockstep

	// The world's lock guards these.
	duties  [16]float64
	guiding bool
}

// Steer implements [sim.Guide].
func (f *flight) Steer(sim.Situation) (*sim.Goal, []float64) { return nil, f.duties[:] }

// End implements [sim.Guide]. The autopilot gets the drone back when it is armed anew.
func (f *flight) End() { f.guiding = false }

// run ends when the connection does.
func (f *flight) run(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	workers.Go(func() {
		<-ctx.Done()
		_ = f.conn.Close()
	})
	heard, commands := make(chan struct{}, 1), make(chan actuators, 16)
	workers.Go(func() {
		defer cancel()
		f.read(ctx, heard, commands, cancel)
	})
	select {
	case <-ctx.Done():
		return
	case <-heard:
	}
	defer f.letGo()
	f.say("sending sensors, and waiting for actuator controls")
	for ctx.Err() == nil {
		if f.exchange(ctx, commands) != nil {
			return
		}
	}
}

// letGo frees the drone and the clock. The next controls that are armed get the drone back, unless the pilot took it.
func (f *flight) letGo() {
	f.Runner.Do(func(w *sim.World) {
		if f.guiding {
			f.armed = false
			f.release(w)
		}
	})
	f.answered = time.Time{}
	if f.locked {
		f.locked = false
		f.Runner.SetHold(sim.Lockstep, false)
	}
}

// read passes on what the autopilot says, and gives up on one whose controls have ceased. One that has sent none
// yet may be starting up, and is given as long as it needs.
func (f *flight) read(ctx context.Context, heard chan<- struct{}, commands chan<- actuators, giveUp func()) {
	watchdog := time.AfterFunc(math.MaxInt64, giveUp)
	defer watchdog.Stop()
	for from := bufio.NewReader(f.conn); ctx.Err() == nil; {
		k, payload, err := readFrame(from)
		if err != nil {
			return
		}
		select {
		case heard <- struct{}{}:
		default:
		}
		if k == actuatorsKind {
			watchdog.Reset(cmp.Or(f.silence, usualSilence))
			select {
			case commands <- decode[actuators](payload):
			case <-ctx.Done():
			}
		}
	}
}

// exchange sends one step's sensors, and takes the replies. One that repeats a recent sample's time begins lockstep.
func (f *flight) exchange(ctx context.Context, commands <-chan actuators) error {
	step, err := f.send()
	if err != nil {
		return err
	}
	patience := cmp.Or(f.patience, usualPatience)
	interval := time.Duration(float64(step) / f.Runner.Speed())
	timeout := time.NewTimer(interval)
	defer timeout.Stop()
	if f.locked {
		timeout.Reset(patience)
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout.C:
			if f.locked || !f.answered.IsZero() && time.Since(f.answered) > patience {
				f.letGo()
				f.say("the autopilot has stopped answering, so the world runs on")
			}
			return nil
		case a := <-commands:
			f.obey(&a)
			if !f.locked && a.Time != 0 && slices.Contains(f.recent[:], a.Time) {
				f.locked = true
				f.Runner.SetHold(sim.Lockstep, true)
				f.say("connected, in lockstep")
				timeout.Reset(patience)
			}
			if a.Time == f.clock {
				f.step(ctx, interval)
				return nil
			}
			if !f.locked {
				f.say("connected, with the world running freely")
			}
		}
	}
}

// step moves the world on from the last sample, no sooner than the wall clock would.
func (f *flight) step(ctx context.Context, interval time.Duration) {
	const catchUp = 40 * time.Millisecond
	f.due = f.due.Add(interval)
	if time.Since(f.due) > catchUp {
		f.due = time.Now()
	}
	if !f.Runner.Held(sim.Lockstep) { // another drone's autopilot has left
		f.Runner.SetHold(sim.Lockstep, true)
	}
	sleep(ctx, time.Until(f.due))
	if f.Runner.Held(sim.Paused) {
		return
	}
	f.Runner.Do(func(w *sim.World) {
		if w.Time() == f.snapshot.Time { // or else that autopilot has made this step
			w.Step()
		}
	})
}

// obey takes controls as shares of thrust above an idle of a fifth, as AirSim does.
func (f *flight) obey(a *actuators) {
	f.answered = time.Now()
	f.Runner.Do(func(w *sim.World) {
		for i, control := range a.Controls {
			f.duties[i] = 0
			if a.armed() {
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
	m := &sensor.Moment{Snapshot: &f.snapshot, Origin: f.Origin}
	before := microseconds(f.snapshot.Time)
	f.Runner.Now(time.Now(), func(w *sim.World) {
		w.Snapshot(&f.snapshot)
		m.Noise, m.Seed, step = w.Settings().Physics.Noise, w.Settings().Physics.Seed, time.Duration(w.StepTime()*float64(time.Second))
	})
	last := f.clock
	f.clock += max(microseconds(m.Time), before+1) - before
	f.recent[f.samples%len(f.recent)], f.samples = f.clock, f.samples+1
	var out []byte
	if last == 0 || f.clock/1e6 != last/1e6 {
		out = frame(frame(out, &f.sender, heartbeatKind, ourHeartbeat), &f.sender,
			systemTimeKind, systemTime{epoch + f.clock, uint32(f.clock / 1000)})
	}
	if last == 0 || f.clock-f.fixed >= fixInterval {
		out, f.fixed = frame(out, &f.sender, gpsKind, fixOf(m, f.Drone, f.clock)), f.clock
	}
	_, err = f.conn.Write(frame(out, &f.sender, sensorKind, sensorsOf(m, f.Drone, f.clock)))
	return step, err
}
