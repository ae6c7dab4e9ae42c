package shade

// stride is the most pixels between two at which light is worked out.
const stride = 6

// run is some pixels of a row that show one patch.
type run struct {
	*frame
	patch  *patch
	sets   []lightSet
	pixels []vec // of the whole row
	start  vec   // the ray through the row's first pixel

	first           int
	nearness, slope float32 // at that column, and from one to the next
}

func (e *easel) paintRun(p *patch, row, first, last int) {
	r := run{frame: e.frame, patch: p, sets: e.sets, pixels: e.pixels[row*e.Lens.Width:], first: first}
	r.start = e.ray(0, float32(e.band.Top+row))
	r.nearness = e.nearness(row, first)
	if last > first {
		r.slope = (e.nearness(row, last) - r.nearness) / float32(last-first)
	}
	var from, to lighting
	r.lightAt(first, &from)
	r.blend(first-1, first, &from, &from)
	for column := first; column < last; column += stride {
		next := min(column+stride, last)
		r.lightAt(next, &to)
		r.span(column, next, &from, &to)
		from = to
	}
}

func (r *run) lightAt(column int, into *lighting) {
	ray := r.start.along(r.right, float32(column))
	r.light(r.patch, ray, r.nearness+r.slope*float32(column-r.first), r.sets[column/tileWidth], into)
}

// span paints the pixels after one column, up to another. It halves itself where the light changes.
func (r *run) span(after, last int, from, to *lighting) {
	if last-after < 2 || !from.differs(to) {
		r.blend(after, last, from, to)
		return
	}
	var between lighting
	middle := (after + last) / 2
	r.lightAt(middle, &between)
	r.span(after, middle, from, &between)
	r.span(middle, last, &between, to)
}

func (r *run) blend(after, last int, from, to *lighting) {
	pixels := r.pixels[after+1 : last+1]
	per := 1 / float32(len(pixels))
	p := r.patch
	if p.texture == nil || from.scale == (vec{}) && to.scale == (vec{}) {
		colour := from.scale.add(from.extra)
		step := to.scale.add(to.extra).sub(colour).scaled(per)
		for i := range pixels {
			colour = colour.add(step)
			pixels[i] = colour
		}
		return
	}
	scale, scaleStep := from.scale, to.scale.sub(from.scale).scaled(per)
	extra, extraStep := from.extra, to.extra.sub(from.extra).scaled(per)
	for i := range pixels {
		column := after + 1 + i
		depth := 1 / (r.nearness + r.slope*float32(column-r.first))
		point := r.start.along(r.right, float32(column)).scaled(depth)
		scale = scale.add(scaleStep)
		extra = extra.add(extraStep)
		pixels[i] = scale.times(p.texel(point, to.blur)).add(extra)
	}
}
