package show

import (
	"cmp"
	"fmt"

	"drone-sim/sim/scene"
	"drone-sim/sim/sequence"
	"drone-sim/sim/take"
)

// Performance is a take or a sequence, with the show that it plays in. None of them may change while it is in use.
type Performance struct {
	Show     *Show
	Title    string
	Take     *take.Take         // nil for a sequence
	Sequence *sequence.Sequence // nil for a take; it has a shot
}

// Part is what one drone does in a performance. It is for one goroutine.
type Part struct {
	take.Motion
	Drone int    // its index
	Name  string // empty for the name that it has in the show
}

// Parts returns one for each drone that moves. A sequence finds its targets in a scene.
func (p Performance) Parts(in *scene.Scene) ([]Part, error) {
	if p.Sequence != nil {
		camera, err := p.Show.CameraOf(p.Sequence, in)
		return []Part{{Motion: camera, Drone: p.Sequence.Drone - 1}}, err
	}
	cursors := p.Take.Cursors()
	parts := make([]Part, len(cursors))
	for i := range cursors {
		parts[i] = Part{Motion: &cursors[i], Drone: i, Name: p.Take.Name(i)}
	}
	return parts, nil
}

// AsTake returns the take, or the sequence as a take of one drone.
func (p Performance) AsTake() (*take.Take, error) {
	if p.Sequence != nil {
		return p.Show.Sample(p.Sequence)
	}
	return p.Take, nil
}

// Drones returns how many there are while it plays: those of the show, or more if it needs them.
func (p Performance) Drones() int {
	if p.Sequence != nil {
		return max(p.Show.Fleet.Count, p.Sequence.Drone)
	}
	return max(p.Show.Fleet.Count, p.Take.Drones())
}

// Lead returns the number of the drone whose camera it is about, from 1.
func (p Performance) Lead() int {
	if p.Sequence != nil {
		return p.Sequence.Drone
	}
	return 1
}

// Span returns the seconds on its clock at which it starts and ends.
func (p Performance) Span() (start, end float64) {
	if p.Sequence != nil {
		return 0, p.Sequence.End()
	}
	return p.Take.Span()
}

// Timecode returns the seconds after midnight that a console's timecode reads at its time 0.
func (p Performance) Timecode() float64 {
	if p.Sequence != nil {
		return p.Sequence.Timecode + p.Show.Playback.Offset
	}
	return p.Take.Timecode + p.Show.Playback.Offset
}

// Music returns the file of the music that starts at its time 0, or nothing.
func (p Performance) Music() string {
	if p.Sequence != nil {
		return cmp.Or(p.Sequence.Music, p.Show.Playback.Music)
	}
	return p.Show.Playback.Music
}

// ShotName returns that of the shot at a time. A take is one shot, named by its title.
func (p Performance) ShotName(seconds float64) string {
	if p.Sequence == nil {
		return p.Title
	}
	index := p.Sequence.ShotAt(seconds)
	return cmp.Or(p.Sequence.Shots[index].Name, fmt.Sprint("shot ", index+1))
}
