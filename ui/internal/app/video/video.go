// Package video draws a take or a sequence frame by frame, as an MP4 with its music or as numbered PNG files.
package video

import (
	"cmp"
	"context"
	"image"
	"math"

	"drone-sim/sim"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// View is where a video is seen from.
type View string

// The views.
const (
	Camera   View = "camera"   // of a drone
	Audience View = "audience" // a still camera in front of the stage
)

// Views lists them.
var Views = []View{Camera, Audience}

// The accepted settings.
var (
	Rates = setting.Range{Min: 0.01, Max: 1000, Unit: "Hz"}
	Sides = setting.Range{Min: 1, Max: 8192, Unit: "px"}
)

// Look is what the frames show. Start from [DefaultLook].
type Look struct {
	Size    [2]int // pixels across and down
	View    View
	Drone   int            // whose camera it is, from 1; 0 for the one that leads the performance
	Shading sensor.Shading // empty for the show's

	BurnTimecode, BurnShotName bool
}

// DefaultLook returns the drone's camera with nothing burnt in.
func DefaultLook() Look { return Look{Size: [2]int{1280, 720}, View: Camera} }

// Aspect returns the width of a frame over its height.
func (l Look) Aspect() float64 { return float64(l.Size[0]) / float64(l.Size[1]) }

// Crop returns how much of a camera's horizontal angle a frame shows, in radians. Like a frame guide, the frame is
// the largest of its shape in the middle of the camera's picture.
func (l Look) Crop(fov float64) float64 {
	if l.Aspect() >= sim.Aspect {
		return fov
	}
	return 2 * math.Atan(math.Tan(fov/2)*l.Aspect()/sim.Aspect)
}

// Video is one that is to be made.
type Video struct {
	show.Performance
	Look
	Rate   float64         // frames a second; 23.976, 29.97 and the like stand for the exact fractions
	Live   bool            // this process streams meanwhile, and is left a core
	Assets *assets.Library // reads the music
	Report take.Progress
	Warn   func(sentence string) // is told what is not quite as it was asked for
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (v Video) Validate() error {
	if v.Drone < 0 || v.Drone > v.Drones() {
		return setting.Errorf("drone", "there is no drone %d; use 1 to %d", v.Drone, v.Drones())
	}
	return cmp.Or(
		Rates.Check("rate", v.Rate),
		Sides.Check("resolution", float64(v.Size[0]), float64(v.Size[1])),
		setting.OneOf("view", v.View, Views),
	)
}

// framesInFlight is how many pictures exist, however long the video is: one is drawn while another is written.
const framesInFlight = 3

// each gives every frame of a film to write, in order, while the next ones are drawn. Once the context ends it
// returns at once. It does not wait for the frame that is being drawn, which touches only memory.
func (f *film) each(ctx context.Context, report take.Progress, write func(*image.RGBA) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	free := make(chan *image.RGBA, framesInFlight)
	drawn := make(chan *image.RGBA, framesInFlight)
	for range framesInFlight {
		free <- image.NewRGBA(image.Rect(0, 0, f.look.Size[0], f.look.Size[1]))
	}
	go func() {
		for index := 0; index < f.frames && ctx.Err() == nil; index++ {
			select {
			case picture := <-free:
				f.draw(index, picture)
				drawn <- picture
			case <-ctx.Done():
			}
		}
	}()
	for index := range f.frames {
		if err := report((float64(index) + 0.5) / float64(f.frames)); err != nil {
			return err
		}
		select {
		case picture := <-drawn:
			if err := write(picture); err != nil {
				return err
			}
			free <- picture
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
