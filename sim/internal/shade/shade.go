// Package shade draws the lit picture of a scene, with no GPU.
//
// [scene.Instant.Draw] finds the surface at four samples of each pixel. Where a square of pixels shows one surface,
// light is worked out at its corners, and more finely where it changes; textures are read at each pixel. Rain, beams
// and halos are added to that, and a tone curve makes the levels. Each band of rows is made by itself, so the bytes are
// the same on any number of cores.
package shade

import (
	"image"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

// Subject is all that decides a picture.
type Subject struct {
	Scene   *scene.Scene
	Seen    *scene.Instant // of that scene
	Time    float64        // s on its clock
	Sources []Source       // besides those of the bodies
	Lens    scene.Lens
	Reach   float64 // m of depth past which there is only sky
}

// Renderer holds memory from one picture to the next, which never changes a picture. The zero value is ready.
type Renderer struct {
	shadows shadows
	specks  []speck
	easels  []easel // one for each worker
}

// frame is what the bands of a picture share.
type frame struct {
	Subject
	surroundings scene.Surroundings
	sky          sky
	sunShadows   [2]*shadow // of what stands still, and of what moves; nil for none
	shelter      *shadow    // that what stands still casts in the weather; nil for none
	lying        bool       // some weather is on the ground
	specks       []speck
	lights       []light
	tiles        tiles
	halos        []halo

	corner, right, down vec     // the ray through the first pixel, at a depth of 1, and its steps
	farthest            float32 // the nearness of the reach
}

// Draw fills an image of the lens's size.
func (r *Renderer) Draw(s Subject, workers int, into *image.RGBA) {
	f := newFrame(s)
	r.shadows.draw(f, workers)
	r.specks = f.appendSpecks(r.specks[:0])
	f.specks = r.specks
	if len(r.easels) < workers {
		r.easels = make([]easel, workers)
	}
	share.Each(f.tiles.down, workers, func(worker, band int) { r.easels[worker].paint(f, band, into) })
}

func newFrame(s Subject) *frame {
	f := &frame{Subject: s, surroundings: s.Scene.Surroundings(), farthest: float32(1 / s.Reach)}
	f.sky = newSky(&f.surroundings, s.Time)
	f.lying = f.surroundings.Weather.Lies()
	f.tiles = newTiles(&f.Lens)
	f.corner = single(s.Lens.Attitude.Apply(s.Lens.Ray(0, 0)))
	f.right = single(s.Lens.Attitude.Apply(r3.Vec{Y: -1 / s.Lens.Focal}))
	f.down = single(s.Lens.Attitude.Apply(r3.Vec{Z: -1 / s.Lens.Focal}))
	for rank, source := range sourcesOf(s.Seen, s.Sources, s.Lens.Position) {
		if source.reach() > 0 {
			f.addHalo(source)
			f.addLight(source, rank)
		}
	}
	return f
}

// addLight leaves out one that cannot show.
func (f *frame) addLight(source Source, rank int) {
	if len(f.lights) == maxLights {
		return
	}
	l := newLight(source, rank, f.Lens.Position)
	shows := false
	l.spheres(float32(f.Seen.Floor()-f.Lens.Position.Z), func(middle vec, radius float32) {
		shows = f.tiles.mark(middle, radius, 1<<len(f.lights)) || shows
	})
	if shows {
		l.beam = newBeam(f, &l)
		f.lights = append(f.lights, l)
	}
}

// ray returns the direction through a place in the picture, at a depth of 1.
func (f *frame) ray(column, row float32) vec {
	return f.corner.along(f.right, column).along(f.down, row)
}

// project returns where a point in the lens's frame is in the picture, and how many pixels a metre covers there.
func (f *frame) project(at r3.Vec) (column, row float32, perMetre float64) {
	perMetre = f.Lens.Focal / at.X
	column = float32(float64(f.Lens.Width-1)/2 - at.Y*perMetre)
	row = float32(float64(f.Lens.Height-1)/2 - at.Z*perMetre)
	return column, row, perMetre
}
