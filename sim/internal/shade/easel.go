package shade

import (
	"image"
	"slices"

	"drone-sim/sim/scene"
)

const samples = scene.FineSamples

// easel is where one worker paints one band after another.
type easel struct {
	*frame
	band   scene.Band
	sets   []lightSet // of its tiles
	pixels []vec      // the light of each
	mixed  []bool     // for each, whether it shows more than one surface

	patches []patch
	places  []int32 // for each surface, that of its patch, from 1
	reached map[*scene.Placed]lightSet
	nodes   []node
	cells   []cell
}

func (e *easel) paint(f *frame, number int, into *image.RGBA) {
	e.begin(f, number)
	width := f.Lens.Width
	for row := range e.band.Rows {
		e.paintRow(row)
	}
	e.paintHaze()
	for i := range f.halos {
		e.paintHalo(&f.halos[i])
	}
	for row := range e.band.Rows {
		develop(e.pixels[row*width:][:width], e.band.Top+row, into.Pix[(e.band.Top+row)*into.Stride:])
	}
}

func (e *easel) begin(f *frame, number int) {
	e.frame = f
	e.sets = f.tiles.ofBand(number)
	e.band.Fine = true
	e.band.Top = number * bandRows
	e.band.Rows = min(bandRows, f.Lens.Height-e.band.Top)
	f.Seen.Draw(&f.Lens, &e.band)

	e.pixels = resized(e.pixels, e.band.Rows*f.Lens.Width)
	e.mixed = resized(e.mixed, len(e.pixels))
	clear(e.mixed)
	e.places = resized(e.places, len(e.band.Surfaces))
	clear(e.places)
	e.patches = append(e.patches[:0], f.floorPatch())
	e.places[0] = 1
	if e.reached == nil {
		e.reached = map[*scene.Placed]lightSet{}
	}
	clear(e.reached)
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// patch returns that of a surface. It holds until the next call.
func (e *easel) patch(surface int32) *patch {
	if place := e.places[surface]; place != 0 {
		return &e.patches[place-1]
	}
	e.patches = append(e.patches, patch{})
	e.places[surface] = int32(len(e.patches))
	p, s := &e.patches[len(e.patches)-1], &e.band.Surfaces[surface]
	p.prepare(e.frame, s)
	set, known := e.reached[s.Body]
	if !known {
		set = e.lightsOn(s.Body)
		e.reached[s.Body] = set
	}
	p.lights = set
	return p
}

// paintRow parts a row into runs that show one surface, and the edges between them.
func (e *easel) paintRow(row int) {
	width := e.Lens.Width
	seen := e.band.Seen[samples*row*width:]
	a, b, c, d := seen[:width], seen[width:][:width], seen[2*width:][:width], seen[3*width:][:width]
	for first := 0; first < width; {
		surface, end := a[first], first
		for end < width && (a[end]^surface)|(b[end]^surface)|(c[end]^surface)|(d[end]^surface) == 0 {
			end++
		}
		if end == first {
			e.paintEdge(row, first)
			first++
		} else {
			e.paintRun(e.patch(surface), row, first, end-1)
			first = end
		}
	}
}

// paintEdge lights each different surface of a pixel once, at its first sample.
func (e *easel) paintEdge(row, column int) {
	width := e.Lens.Width
	var firsts [samples]struct {
		surface       int32
		sample, count int
	}
	found := 0
	for sample := range samples {
		surface := e.band.Seen[(samples*row+sample)*width+column]
		i := 0
		for i < found && firsts[i].surface != surface && !alike(&e.band.Surfaces[firsts[i].surface], &e.band.Surfaces[surface]) {
			i++
		}
		if i == found {
			firsts[i].surface = surface
			firsts[i].sample = sample
			found++
		}
		firsts[i].count++
	}
	var sum vec
	for _, first := range firsts[:found] {
		right, below := scene.FineOffset(first.sample)
		ray := e.ray(float32(column)+float32(right), float32(e.band.Top+row)+float32(below))
		nearness := e.band.Nearness[(samples*row+first.sample)*width+column]
		p := e.patch(first.surface)
		var l lighting
		e.light(p, ray, nearness, e.sets[column/tileWidth], &l)
		if p.texture != nil && nearness > e.farthest {
			l.scale = l.scale.times(p.texel(ray.scaled(1/nearness), l.blur))
		}
		sum = sum.along(l.scale.add(l.extra), float32(first.count)/samples)
	}
	e.pixels[row*width+column] = sum
	e.mixed[row*width+column] = found > 1
}

// nearness returns that of the middle of a pixel that shows one plane.
func (e *easel) nearness(row, column int) float32 {
	lines := e.band.Nearness[samples*row*e.Lens.Width+column:]
	return (lines[0] + lines[(samples-1)*e.Lens.Width]) / 2 // these two lie either side of the middle
}
