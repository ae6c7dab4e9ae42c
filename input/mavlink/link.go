// Package mavlink is the simulator's side of PX4's link, and a motion-capture feed.
package mavlink

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/sensor"
)

const retryInterval = time.Second / 4

// Link lets an autopilot fly one drone. A runner waits for all of its links that are in lockstep.
type Link struct {
	Runner *sim.Runner
	Drone  int // its index
	Origin sensor.Geo
	// Status is told what the link is doing whenever that changes. It must not wait.
	Status func(string)

	patience time.Duration // 0 for the usual
	said     string
	armed    bool // as last heard. It outlasts a connection, so that a new one does not undo the pilot's stop
}

func (l *Link) say(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != l.said {
		l.said = text
		l.Status(text)
	}
}

// Serve takes one autopilot after another, until the context ends. It closes the port.
// It never hangs up on an autopilot that is silent, since PX4 does not connect again.
func (l *Link) Serve(ctx context.Context, port *Port) {
	defer port.Close()
	defer context.AfterFunc(ctx, func() { _ = port.Close() })()
	l.Runner.Do(l.release)
	for ctx.Err() == nil {
		if port.accepts {
			l.say("waiting for a connection on %s", port)
		}
		if conn, err := port.next(); err == nil {
			l.say("waiting for a heartbeat on %s", port)
			l.converse(ctx, conn)
		} else if ctx.Err() == nil {
			l.say("waiting for %s: %v", port, err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryInterval):
		}
	}
}

// converse ends when the connection does. Reading and writing have a goroutine each, so that an autopilot that
// does neither holds up nothing else.
func (l *Link) converse(ctx context.Context, conn io.ReadWriteCloser) {
	ctx, cancel := context.WithCancel(ctx)
	heard := make(chan struct{})
	commands := make(chan actuators, 16)
	samples := make(chan *sample, longestQueue)
	var workers sync.WaitGroup
	workers.Go(func() {
		defer cancel()
		read(ctx, conn, sync.OnceFunc(func() { close(heard) }), commands)
	})
	workers.Go(func() {
		defer cancel()
		newFeed(l.Drone, l.Origin).write(ctx, conn, samples)
	})
	select {
	case <-ctx.Done():
	case <-heard:
		(&flight{Link: l, samples: samples}).run(ctx, commands)
	}
	_ = conn.Close()
	workers.Wait()
}

// read passes on the autopilot's controls, and calls heard for any message.
func read(ctx context.Context, conn io.Reader, heard func(), commands chan<- actuators) {
	for from := bufio.NewReader(conn); ctx.Err() == nil; {
		k, payload, err := readFrame(from)
		if err != nil {
			return
		}
		heard()
		if k == actuatorsKind {
			select {
			case commands <- decode[actuators](payload):
			case <-ctx.Done():
			}
		}
	}
}

func (l *Link) drone(w *sim.World) *sim.Drone { return w.Drone(min(l.Drone, w.Count()-1)) }

// release leaves a vehicle that is on the floor there, and any other hovering.
func (l *Link) release(w *sim.World) {
	if d := l.drone(w); d.OnFloor() {
		_ = d.SetMode("direct") // every vehicle has it
	} else {
		d.Obey(nil)
		d.Hover()
	}
}
