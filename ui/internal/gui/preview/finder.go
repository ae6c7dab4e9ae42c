package preview

import (
	"image"
	"math"
	"sync"
	"time"

	"drone-sim/render"
)

// Frame is a finished picture, and the order that it was made for.
type Frame struct {
	Order
	Picture *image.RGBA // it holds until the finder is next asked
	Covers  render.Rect // where it belongs in the order's view

	quality quality
	pixels  float64 // that were asked for
	showing int
}

// Lags reports whether it was made from a viewpoint that a view has visibly left.
func (f *Frame) Lags(view render.View) bool { return viewShift(&view, &f.View) >= nudge }

// Finder keeps one picture up to date: quick while it moves, and sharp once it is still.
type Finder struct {
	pace       pace
	resolution resolution
	animation  animation
	ordered    Order  // the last
	shown      *Frame // nil for none
	asked      bool   // at this tick
	showing    int    // counts the times that the picture has been put away

	lane   lane[Frame]
	spares sync.Pool // of *image.RGBA that nothing shows
	camera camera    // belongs to the lane
}

// Ask says what the picture should show, and returns the newest that is finished, or nil.
func (f *Finder) Ask(now time.Time, o Order) *Frame {
	f.asked = true
	f.collect(now)
	shift := o.shift(&f.ordered, f.animation.in(o.Snapshot.Scene))
	if due := f.pace.due(now, shift); due != noFrame {
		f.order(o.copied(), due)
	}
	return f.shown
}

func (f *Finder) collect(now time.Time) {
	frame, took := f.lane.takeResult()
	if frame == nil || frame.showing != f.showing {
		return
	}
	if frame.quality == movingFrame {
		f.resolution.note(now, frame.pixels, frame.Order.pixels(), took)
	}
	if f.shown != nil {
		f.spares.Put(f.shown.Picture)
	}
	f.shown = frame
}

func (f *Finder) order(o Order, due quality) {
	f.ordered = o
	frame := &Frame{Order: o, quality: due, pixels: min(o.pixels(), mostPixels), showing: f.showing}
	if due == movingFrame {
		frame.pixels = f.resolution.pixels(o.pixels())
	}
	lens, covers := o.View.Lens(o.Scale * math.Sqrt(frame.pixels/o.pixels()))
	frame.Covers = covers
	f.lane.submit(func() *Frame {
		frame.Picture = f.camera.draw(&frame.Order, lens, f.blank(lens.Width, lens.Height))
		return frame
	})
}

// blank returns an image with the memory of an old one. It is a new value, by which the window knows that it is new.
func (f *Finder) blank(width, height int) *image.RGBA {
	size := image.Rect(0, 0, width, height)
	bytes := 4 * width * height
	if old, found := f.spares.Get().(*image.RGBA); found && cap(old.Pix) >= bytes {
		return &image.RGBA{Pix: old.Pix[:bytes], Stride: 4 * width, Rect: size}
	}
	return image.NewRGBA(size)
}

func (f *Finder) endTick() {
	if !f.asked && f.ordered.Snapshot != nil {
		f.ordered = Order{}
		f.shown = nil
		f.showing++
	}
	f.asked = false
}
