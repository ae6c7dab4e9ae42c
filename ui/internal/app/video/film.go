package video

import (
	"cmp"
	"image"
	"math"

	"drone-sim/dmx"
	"drone-sim/render"
	"drone-sim/sim"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

// film draws the frames of a video. Its world is never stepped: everything is put where it is at a frame's very
// time, so no frame falls between two steps, or between two shots.
type film struct {
	show.Performance
	look   Look
	rate   frameRate
	first  int // the number of the first frame, on the performance's clock
	frames int
	spare  int // cores

	world    *sim.World
	parts    []show.Part
	spots    *dmx.Spots
	seat     scene.Lens // of the audience
	now      sim.Snapshot
	picture  sensor.Picture
	captions *render.Captions
}

func newFilm(v Video) (*film, error) {
	if err := v.Validate(); err != nil {
		return nil, err
	}
	f := &film{Performance: v.Performance, look: v.Look, rate: exactRate(v.Rate), spots: dmx.NewSpots(v.Show.Output.Heads)}
	start, end := v.Span()
	f.first = f.rate.running(start)
	f.frames = f.rate.running(end) - f.first + 1
	if v.Live {
		f.spare = 1
	}
	f.look.Drone = cmp.Or(v.Drone, v.Lead())
	f.look.Shading = cmp.Or(v.Shading, v.Show.Shading)
	f.captions = render.NewCaptions(f.letterSize())

	cast := *v.Show
	cast.Fleet.Count = v.Drones()
	var err error
	if f.world, err = cast.NewWorld(); err != nil {
		return nil, err
	}
	if f.parts, err = v.Parts(f.world.Scene()); err != nil {
		return nil, err
	}
	if v.View == Audience {
		f.seat = findSeat(v.Show.Stage.Bounds(), reach(f.parts, start, end), v.Size)
	}
	return f, nil
}

// place makes the snapshot that of a time.
func (f *film) place(seconds float64) {
	for _, part := range f.parts {
		f.world.Drone(part.Drone).Replay(part.Name, part.At(seconds))
	}
	f.world.SetSceneTime(seconds, 1)
	f.world.Snapshot(&f.now)
	f.now.Time = seconds
}

// draw fills a picture with the frame that has an index. Follow spots have a memory, so frames are drawn in order.
func (f *film) draw(index int, into *image.RGBA) {
	f.place(f.rate.time(f.first + index))
	moment := f.Show.Moment(&f.now)
	moment.SetBeams(f.spots.Follow(&f.now))
	framing := sensor.Framing{Shading: f.look.Shading, Spare: f.spare}
	if f.look.View == Audience {
		framing.Lens = f.seat
		framing.Cutaway = true
	} else {
		framing.Drone = f.look.Drone
		shot := f.now.Drones[f.look.Drone-1].Camera
		shot.FOV = f.look.Crop(shot.FOV)
		framing.Lens = lensOf(shot, f.look.Size)
	}
	f.picture.Colour = into
	moment.Film(framing, &f.picture)
	f.burnIn(f.first+index, into)
}

func lensOf(shot sim.Shot, size [2]int) scene.Lens {
	focal := float64(size[0]) / 2 / math.Tan(shot.FOV/2)
	return scene.Lens{Position: shot.Position, Attitude: shot.Attitude, Focal: focal, Width: size[0], Height: size[1]}
}

// letterSize returns the pixels to an em of what is burnt in.
func (f *film) letterSize() float64 {
	const share, legible = 1.0 / 30, 9
	return max(legible, math.Round(share*float64(min(f.look.Size[0], f.look.Size[1]))))
}

// burnIn writes the timecode in the bottom right corner, and the shot's name in the room that is left of it.
func (f *film) burnIn(frame int, on *image.RGBA) {
	margin := int(f.letterSize())
	area := on.Rect.Inset(margin)
	if f.look.BurnTimecode {
		plate := f.captions.Draw(on, area, f.rate.timecode(f.Timecode(), frame), render.Right)
		area.Max.X -= plate.Dx() + margin
	}
	if f.look.BurnShotName {
		f.captions.Draw(on, area, f.ShotName(f.now.Time), render.Left)
	}
}
