package flight

import (
	"fmt"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/ui/internal/app/show"
)

// Speeds of the lens controls, in degrees a second.
const (
	zoomSpeed = 40
	tiltSpeed = 40
)

// longLens is the field of view below which those slow down with it, so that a close-up can be framed.
const longLens = 30 // degrees

// Lens is the camera's field of view and tilt, in degrees.
type Lens struct{ FOV, Tilt float64 }

// lensMove takes the lens along with a glide. Its zero value is no move.
type lensMove struct {
	from, to         Lens
	elapsed, seconds float64
}

// Lens returns what the camera eases toward.
func (f *Flight) Lens() Lens { return f.lens }

// LensStop returns the narrowest field of view that the profile carries, in degrees.
func (f *Flight) LensStop() float64 {
	degrees, _ := f.host.Show().Output.Profile.NarrowestLens()
	return degrees
}

// LensAdvice says how to get past that, or nothing if the lens itself ends there.
func (f *Flight) LensAdvice() string {
	degrees, channel := f.host.Show().Output.Profile.NarrowestLens()
	if channel == "" {
		return ""
	}
	return fmt.Sprintf("The channel %s carries no lens under %.3g°. "+
		"To go closer, widen its range under Set up > Profile, and in the visualizer too.", channel, degrees)
}

// SetLens changes that, as near as the camera's limits and the profile allow. A lens that a file or a take
// has left narrower than the profile carries may stay so.
func (f *Flight) SetLens(lens Lens) {
	if least := min(f.LensStop(), f.lens.FOV); lens.FOV < least {
		lens.FOV = least
		if advice := f.LensAdvice(); advice != "" {
			f.host.Notices.Confirm("%s", advice)
		}
	}
	f.putLens(lens)
}

// putLens is [Flight.SetLens] whatever the profile carries.
func (f *Flight) putLens(lens Lens) {
	f.host.World.Do(func(w *sim.World) {
		w.SetLens(lens.FOV, lens.Tilt)
		camera := w.Settings().Camera
		f.lens = Lens{camera.FOV, camera.Tilt}
	})
}

// AdoptZoom makes a take's field of view the live one, so that it does not move when the take lets go. A
// sequence that is being framed gives its tilt too.
func (f *Flight) AdoptZoom() {
	d := f.Drone()
	if !d.Replayed {
		return
	}
	f.putLens(Lens{geom.Round(geom.Degrees(d.Camera.FOV), 2), f.lens.Tilt})
	if f.host.Framing() {
		f.AdoptTilt()
	}
}

// AdoptTilt makes the tilt that the drone in hand shows the live one.
func (f *Flight) AdoptTilt() {
	f.putLens(Lens{f.lens.FOV, geom.Round(-f.Drone().Camera.Attitude.Degrees()[1], 2)})
}

func (f *Flight) moveLens(c input.Command, seconds float64) {
	move := &f.move
	switch {
	case c.Zoom != 0 || c.Tilt != 0:
		*move = lensMove{}
		step := seconds * min(1, f.lens.FOV/longLens)
		f.SetLens(Lens{f.lens.FOV - c.Zoom*zoomSpeed*step, f.lens.Tilt + c.Tilt*tiltSpeed*step})
	case f.glideTakenOver():
		*move = lensMove{}
	case move.elapsed < move.seconds:
		move.elapsed += seconds
		left := 1 - geom.Smooth(move.elapsed/move.seconds)
		f.putLens(Lens{geom.Lerp(move.to.FOV, move.from.FOV, left), geom.Lerp(move.to.Tilt, move.from.Tilt, left)})
	}
}

func (f *Flight) glideTakenOver() bool {
	const settling = 0.2 // s at either end of a glide in which the snapshot may not show it
	underWay := settling < f.move.elapsed && f.move.elapsed < f.move.seconds-settling
	return underWay && !f.Drone().Gliding
}

// Here returns the present shot, rounded as it should read in a file.
func (f *Flight) Here() show.Position {
	d := f.Drone()
	place := sim.Place{Position: geom.XYZOf(d.Position).Round(3), Heading: geom.Round(geom.Degrees(d.Heading), 2)}
	return show.Position{Place: place, FOV: f.lens.FOV, Tilt: f.lens.Tilt}
}

// Position returns the index of the stored position that was last recalled or stored, or -1.
func (f *Flight) Position() int { return f.position }

// Stored notes that the drone is at the stored position with an index.
func (f *Flight) Stored(index int) { f.position = index }

// Recall glides to a stored position. The index wraps round at both ends.
func (f *Flight) Recall(index int) {
	s := f.host.Show()
	count := len(s.Positions)
	if count == 0 {
		f.host.Notices.Confirm("No position is stored yet")
		return
	}
	f.position = (index%count + count) % count
	to := s.Positions[f.position]
	f.move = lensMove{from: f.lens, to: Lens{to.FOV, to.Tilt}}
	f.steer(func(d *sim.Drone) { f.move.seconds = d.Glide(to.Place, s.Glide) })
	f.host.Notices.Confirm("Gliding to %s in %.1f s", to.Name, f.move.seconds)
}
