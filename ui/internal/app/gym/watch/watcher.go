// Package watch lets a person see a flight that a program steps: live in a window, or later as a take.
package watch

import (
	"errors"

	"drone-sim/sim"
	"drone-sim/sim/scene"
)

// Room is how many poses the logs of one flight may hold, in about 150 MB: over an hour of one drone at 240 Hz.
const Room = 1 << 20

// Watcher follows one world through its episodes. Its zero value does nothing.
type Watcher struct {
	Room   int                 // poses in the log of an episode; 0 keeps no log
	Window *Window             // nil for none
	Bodies func() *scene.Scene // that the window shows; nil for the world's own

	jumps   int        // of the first drone, which change as an episode begins
	running *flightLog // of the world's present episode
	flown   *flightLog // of the latest episode that the program has stepped
}

// Follow begins an episode in a world, and sees each step of that world from now on.
func (w *Watcher) Follow(world *sim.World) {
	if w.Room == 0 && w.Window == nil {
		return
	}
	w.begin(world)
	w.show(world)
	world.AfterStep(w.step)
}

func (w *Watcher) begin(world *sim.World) {
	w.jumps = world.Drone(0).Pose().Jumps
	if w.Room > 0 {
		w.running = newLog(world, w.Room)
	}
}

func (w *Watcher) step(world *sim.World) {
	if world.Drone(0).Pose().Jumps != w.jumps {
		w.begin(world)
	} else if w.running != nil {
		w.running.add(world)
	}
	w.show(world)
}

func (w *Watcher) show(world *sim.World) {
	if w.Window == nil {
		return
	}
	bodies := world.Scene()
	if w.Bodies != nil {
		bodies = w.Bodies()
	}
	w.Window.show(world, bodies)
}

// Stepping is called before each step that the program asks for. Until then, a reset leaves the last episode to be saved.
func (w *Watcher) Stepping() { w.flown = w.running }

// Save writes the latest episode in which the program made a step to a new file, as a take.
func (w *Watcher) Save(path string) error {
	if w.Room == 0 {
		return errors.New("no flight is kept: pass record=True to the constructor")
	}
	if w.flown == nil {
		return errors.New("no step has been made, so there is no flight to save")
	}
	return w.flown.save(path)
}
