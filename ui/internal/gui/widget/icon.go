package widget

import "drone-sim/render"

// IconSize is the side of the square that an icon fits in.
const IconSize = 14

// FolderIcon draws a folder.
func (u *UI) FolderIcon(centre render.Point, colour render.Colour) {
	u.Rounded(render.Rect{X: centre.X - 7, Y: centre.Y - 6, W: 7, H: 5}, 1.5, colour)
	u.Rounded(render.Rect{X: centre.X - 7, Y: centre.Y - 4, W: 14, H: 9}, 1.5, colour)
}

// FileIcon draws a sheet of paper with a corner cut off.
func (u *UI) FileIcon(centre render.Point, colour render.Colour) {
	u.Polygon([]render.Point{
		centre.Add(-5, -6), centre.Add(1, -6), centre.Add(5, -2), centre.Add(5, 6), centre.Add(-5, 6),
	}, colour)
}
