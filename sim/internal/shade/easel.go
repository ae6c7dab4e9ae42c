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

	patches   []patch
	places    []int32 // for each surface, that of its patch, from 1
	reached   map[*scene.Placed]lightSet
	posts     []post // two rows of the cells' corners
	nodes     []node
	fragments []fragment // of the present cell
	met       []meeting  // for each surface
	cells     []cell
}

func (e *easel) paint(f *frame, number int, into *image.RGBA) {
	e.begin(f, number)
	width := f.Lens.Width
	e.paintSurfaces()
	for i := range f.specks {
		e.paintSpeck(&f.specks[i])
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
	e.met = resized(e.met, len(e.places))
	clear(e.met)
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

// cellSide is the pixels across the squares in which a band is painted.
const cellSide = 4

// cell is one such square. Its corners are the top left and right, then the bottom left and right.
type cell struct {
	top, left int

	near, far float32    // the most and the least nearness in it
	even      bool       // its depth has no step
	corners   [4]float32 // the nearness at each, if it is even
	hazy      bool
	haze      [4]vec // of the beams that no edge in the cell cuts
}

func (e *easel) cellsAcross() int { return (e.Lens.Width + cellSide - 1) / cellSide }

// size returns how many rows and columns of a cell are in the band.
func (e *easel) size(c *cell) (rows, columns int) {
	return min(cellSide, e.band.Rows-c.top), min(cellSide, e.Lens.Width-c.left)
}

func (e *easel) paintSurfaces() {
	across := e.cellsAcross()
	e.cells = e.cells[:0]
	e.posts = resized(e.posts, 2*(across+1))
	for i := range e.posts {
		e.posts[i].surface = none
	}
	for top := 0; top < e.band.Rows; top += cellSide {
		for left := 0; left < e.Lens.Width; left += cellSide {
			e.cells = append(e.cells, cell{top: top, left: left})
			c := &e.cells[len(e.cells)-1]
			if surface := e.soleSurface(c); surface != none && !e.showsCoat(c, surface) {
				e.paintPlane(c, surface)
			} else {
				e.paintEdges(c)
			}
		}
	}
}

// showsCoat reports whether weather may lie on the surface that fills a cell, which is then lit at each pixel.
func (e *easel) showsCoat(c *cell, surface int32) bool {
	const last = cellSide - 1
	if !e.lying || !e.coated(e.patch(surface)) {
		return false
	}
	return max(e.middle(c.top, c.left), e.middle(c.top+last, c.left+last)) > e.farthest
}

// rowsAround returns the first and the last of the band's rows that are within some pixels of a row of the picture.
func (e *easel) rowsAround(row, pixels float32) (top, bottom int) {
	return max(int(row-pixels)-e.band.Top, 0), min(int(row+pixels)-e.band.Top, e.band.Rows-1)
}

// columnsAround is rowsAround for columns.
func (e *easel) columnsAround(column, pixels float32) (left, right int) {
	return max(int(column-pixels), 0), min(int(column+pixels), e.Lens.Width-1)
}

// behind returns the share of a pixel that shows something farther than a nearness.
func (e *easel) behind(row, column int, nearness float32) (share float32) {
	for sample := range samples {
		if e.band.Nearness[(samples*row+sample)*e.Lens.Width+column] < nearness {
			share += 1.0 / samples
		}
	}
	return share
}

// none stands for no surface, fragment or row.
const none = -1

// soleSurface returns the one that fills a whole cell, or none.
func (e *easel) soleSurface(c *cell) int32 {
	if rows, columns := e.size(c); rows < cellSide || columns < cellSide {
		return none
	}
	width := e.Lens.Width
	seen := e.band.Seen[samples*c.top*width+c.left:]
	surface := seen[0]
	filled := [cellSide]int32{surface, surface, surface, surface}
	for line := range samples * cellSide {
		if [cellSide]int32(seen[line*width:]) != filled {
			return none
		}
	}
	return surface
}
