package flight

import (
	"errors"

	"drone-sim/input"
	"drone-sim/sim"
)

// Stick is one of the four, in the order of [sim.Sticks].
type Stick int

// The sticks.
const (
	Yaw Stick = iota
	Throttle
	Roll
	Pitch
)

const (
	remoteLife = 0.5 // s for which a remote stick holds, as a pad's does when the window stalls
	stall      = 0.1 // s without a frame, after which the window no longer counts as flying
)

// remoteSticks are those that another program holds. Each expires by itself, so that one which moves does not keep
// a forgotten one pushed.
type remoteSticks struct {
	travel       [4]float64
	left         [4]float64 // s
	awaitsCentre bool       // they are ignored until all have been centred
}

func (r *remoteSticks) live() bool    { return r.left != [4]float64{} }
func (r *remoteSticks) centred() bool { return r.travel == [4]float64{} }

// interrupt ignores sticks that are held, so that they do not undo a stop.
func (r *remoteSticks) interrupt() { r.awaitsCentre = !r.centred() }

func (r *remoteSticks) sticks() sim.Sticks {
	if r.awaitsCentre {
		return sim.Sticks{}
	}
	return sim.Sticks{Yaw: r.travel[Yaw], Throttle: r.travel[Throttle], Roll: r.travel[Roll], Pitch: r.travel[Pitch]}
}

func (r *remoteSticks) age(seconds float64) {
	for i := range r.left {
		r.left[i] = max(0, r.left[i]-seconds)
		if r.left[i] == 0 {
			r.travel[i] = 0
		}
	}
	if r.centred() {
		r.awaitsCentre = false
	}
}

// Push holds a stick for another program, at a travel of -1 to 1. The pilot's own sticks come first.
func (f *Flight) Push(stick Stick, travel float64) {
	f.remote.travel[stick] = travel
	f.remote.left[stick] = remoteLife
}

// KeepFlying lets some seconds pass for the remote sticks. While there is no window to call [Flight.Fly], or that has
// stalled, it also flies them and takes the lens along with a glide.
func (f *Flight) KeepFlying(seconds float64) {
	wasLive := f.remote.live()
	f.remote.age(seconds)
	f.unattended += seconds
	alone := f.unattended > stall
	expired := wasLive && !f.remote.live()
	if expired && (alone || !f.piloted) {
		f.steer((*sim.Drone).Hover)
	}
	switch {
	case !alone:
	case f.remote.live():
		f.fly(input.Command{Sticks: f.remote.sticks()}, seconds)
	default:
		f.centred = true
		f.moveLens(input.Command{}, seconds)
	}
}

// PushLens is [Flight.SetLens] for another program, which cannot see that a take has the camera.
func (f *Flight) PushLens(lens Lens) error {
	var replayed bool
	f.steer(func(d *sim.Drone) { replayed = d.Replayed() })
	if replayed && !f.host.Reflying() {
		return errors.New("a take or a sequence has the camera; take over first")
	}
	f.move = lensMove{}
	f.SetLens(lens)
	return nil
}
