package render

// Point is a place on the screen, in device-independent pixels from the top left.
type Point struct{ X, Y float64 }

// Add returns the point moved right by x and down by y.
func (p Point) Add(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// Rect is an area of the screen.
type Rect struct{ X, Y, W, H float64 }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool {
	return r.X <= p.X && p.X < r.X+r.W && r.Y <= p.Y && p.Y < r.Y+r.H
}

// Inset returns r less a margin of x at the sides, and y at the top and bottom.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Add returns r moved right by x and down by y.
func (r Rect) Add(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W, r.H} }

// Top returns the top of r, down to a height.
func (r Rect) Top(height float64) Rect { return Rect{r.X, r.Y, r.W, height} }

// Intersect returns the area that r and s share.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.X+r.W, s.X+s.W)-x), max(0, min(r.Y+r.H, s.Y+s.H)-y)}
}

// CutLeft removes a strip from r and returns it.
func (r *Rect) CutLeft(width float64) Rect {
	r.X, r.W = r.X+width, r.W-width
	return Rect{r.X - width, r.Y, width, r.H}
}

// CutRight removes a strip from r and returns it.
func (r *Rect) CutRight(width float64) Rect {
	r.W -= width
	return Rect{r.X + r.W, r.Y, width, r.H}
}

// CutTop removes a strip from r and returns it.
func (r *Rect) CutTop(height float64) Rect {
	r.Y, r.H = r.Y+height, r.H-height
	return Rect{r.X, r.Y - height, r.W, height}
}

// CutBottom removes a strip from r and returns it.
func (r *Rect) CutBottom(height float64) Rect {
	r.H -= height
	return Rect{r.X, r.Y + r.H, r.W, height}
}

// Column returns one of some equal columns of r, which have a gap between them.
func (r Rect) Column(index, count int, gap float64) Rect {
	width := (r.W - gap*float64(count-1)) / float64(count)
	return Rect{r.X + float64(index)*(width+gap), r.Y, width, r.H}
}
