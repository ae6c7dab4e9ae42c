// Package output is the running stream, with what is live about it: whether it is switched off, and what is
// sent in place of the flight while a visualizer or a head is set up.
package output

import (
	"slices"
	"sync/atomic"
	"time"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/rig"
	"drone-sim/ui/internal/app/notice"
	"drone-sim/ui/internal/app/show"
)

// Output is the stream. Only [Output.Close] and [Output.NeverSent] may be called from another goroutine.
type Output struct {
	Status dmx.Status // as of the last Tick

	world    world
	stream   *dmx.Stream
	settings dmx.Settings // of the show
	muted    bool
	trial    trial
	closed   atomic.Bool
	started  time.Time
	delivery delivery

	notices *notice.Board
	failing map[string]bool         // by lamp, at the last tick
	warned  map[dmx.Protocol]string // at the last tick
}

// world is the runner, with a way to show the receivers a pose that is not flown.
type world struct {
	runner *sim.Runner
	posed  atomic.Pointer[sim.Shot]
}

func (w *world) At(now time.Time, into *sim.Snapshot) {
	w.runner.At(now, into)
	if shot := w.posed.Load(); shot != nil {
		into.Drones[0].Camera = *shot
		into.Drones[0].Motion = sim.Motion{Position: shot.Position, Attitude: shot.Attitude}
	}
}

// trial is what is sent in place of the show's own output while something is set up.
type trial struct {
	profile *dmx.Profile
	head    int
	aim     *rig.Aim // of that head
}

// Start begins to send a world.
func Start(runner *sim.Runner, settings dmx.Settings, cid [16]byte, notices *notice.Board) (o *Output, err error) {
	o = &Output{settings: settings, muted: settings.Muted, notices: notices, failing: map[string]bool{}}
	o.warned = map[dmx.Protocol]string{}
	o.world.runner = runner
	o.started = time.Now()
	o.stream, err = dmx.Start(&o.world, settings, cid)
	return o, err
}

// Close tells the receivers that the stream has ended. It stays so.
func (o *Output) Close() {
	o.closed.Store(true)
	o.noteDelivery()
	o.stream.Close()
}

// At writes the world at a time as the receivers get it.
func (o *Output) At(now time.Time, into *sim.Snapshot) { o.world.At(now, into) }

// Cues returns what has been heard from a console and of timecode.
func (o *Output) Cues(now time.Time) dmx.Cues { return o.stream.Cues(now) }

// Configure follows a show whose settings are valid.
func (o *Output) Configure(settings dmx.Settings) {
	settings.Muted = o.settings.Muted // which is only where the switch starts
	if !show.Equal(settings, o.settings) {
		o.settings = settings
		o.apply()
	}
}

// Muted reports whether the output is switched off.
func (o *Output) Muted() bool { return o.muted }

// SetMuted switches the output off or on.
func (o *Output) SetMuted(muted bool) {
	if muted != o.muted {
		o.muted = muted
		o.apply()
	}
}

// Pose sends a shot in place of the flight, unless it is nil, through a trial profile.
func (o *Output) Pose(shot *sim.Shot, profile *dmx.Profile) {
	o.world.posed.Store(shot)
	o.try(trial{profile: profile})
}

// Posing reports whether a shot is sent in place of the flight.
func (o *Output) Posing() bool { return o.world.posed.Load() != nil }

// Hold points the head with an index, instead of letting it follow.
func (o *Output) Hold(head int, aim rig.Aim) { o.try(trial{head: head, aim: &aim}) }

// EndTrial undoes [Output.Pose] and [Output.Hold].
func (o *Output) EndTrial() { o.Pose(nil, nil) }

func (o *Output) try(t trial) {
	if !show.Equal(t, o.trial) {
		o.trial = t
		o.apply()
	}
}

func (o *Output) apply() {
	settings := o.settings
	settings.Muted = o.muted
	if o.trial.profile != nil {
		settings.Profile = *o.trial.profile
	}
	if o.trial.aim != nil && o.trial.head < len(settings.Heads) {
		settings.Heads = slices.Clone(settings.Heads)
		settings.Heads[o.trial.head].Hold = o.trial.aim
	}
	if err := o.stream.Configure(settings); err != nil && !o.closed.Load() {
		o.notices.Warn("The output is as it was: %v.", err)
	}
}

// Tick reads the status, with the channels of the drone with an index. It tells of each fault once, and of its end.
func (o *Output) Tick(now time.Time, drone int) {
	lastWarning := o.Status.Warning
	o.Status = o.stream.Status(now, drone)
	o.delivery.note(o.Status.Lamps)
	for _, lamp := range o.Status.Lamps {
		name := lampName(lamp)
		failing := lamp.Fault != ""
		if failing && !o.failing[name] {
			o.notices.Warn("%s cannot send: %s. Retrying.", name, lamp.Fault)
		} else if !failing && o.failing[name] {
			o.notices.Notify("%s is sending again.", name)
		}
		o.failing[name] = failing
		if lamp.Warning != "" && lamp.Warning != o.warned[lamp.Protocol] {
			o.notices.Warn("%s: %s.", lamp.Protocol, lamp.Warning)
		}
		o.warned[lamp.Protocol] = lamp.Warning
	}
	if warning := o.Status.Warning; warning != "" && warning != lastWarning {
		o.notices.Warn("%s.", warning)
	}
}
