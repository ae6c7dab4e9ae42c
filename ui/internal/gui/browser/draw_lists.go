package browser

import (
	"fmt"
	"slices"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

const (
	sizeWidth = 70
	dateWidth = 116
)

func (b *Browser) drawPlaces(u *widget.UI, area render.Rect) {
	here := slices.IndexFunc(b.places, func(p Place) bool { return p.Path == b.folder })
	u.Table("browser places", area.Inset(0, 2), &b.placeTable, len(b.places), func(i int, row render.Rect) {
		place := b.places[i]
		if pressed, _ := u.TableRow(row, place.Name, i == here); pressed {
			b.enterFolder(place.Path)
		}
		ink := widget.Dim
		if i == here {
			ink = widget.Accent
		}
		row = row.Inset(space, 0)
		u.FolderIcon(cutIcon(&row), ink.Fade(0.8))
		u.Label(row, place.Name, render.Body, render.Left, ink)
	})
}

// cutIcon takes room for an icon from the left of a row, and returns the icon's centre.
func cutIcon(row *render.Rect) render.Point {
	centre := row.CutLeft(widget.IconSize).Centre()
	row.CutLeft(space)
	return centre
}

func (b *Browser) drawFiles(u *widget.UI, area render.Rect) {
	u.Rounded(area, 6, widget.Edge)
	u.Rounded(area.Inset(1, 1), 5, widget.Well)
	area = area.Inset(4, 4)
	entries := b.entries()
	if len(entries) == 0 {
		b.drawWhyEmpty(u, area)
	}

	pressed := noSelection
	doubleClicked := false
	describeRow := func(i int, row render.Rect) {
		if rowPressed, double := u.TableRow(row, entries[i].name, i == b.selected); rowPressed {
			pressed = i
			doubleClicked = double
		}
		drawEntry(u, row.Inset(space, 0), entries[i])
	}
	u.Within(b.folder, func() { u.Table("browser files", area, &b.fileTable, len(entries), describeRow) })
	if pressed != noSelection {
		b.selectEntry(pressed)
	}
	if doubleClicked {
		b.accept()
	}
}

func (b *Browser) drawWhyEmpty(u *widget.UI, area render.Rect) {
	text := "This folder is empty."
	colour := widget.Faint
	switch {
	case b.reading.slow():
		text = "Reading the folder…"
	case b.reading.running():
		return
	case b.listing.problem != "":
		text = b.listing.problem
		colour = widget.Bad
	case len(b.listing.all) > 0:
		text = "No file here is of the right kind. “All files” lists the others."
	}
	u.Say(area, text, render.Body, render.Centre, colour)
}

func drawEntry(u *widget.UI, row render.Rect, e entry) {
	date := row.CutRight(dateWidth)
	size := row.CutRight(sizeWidth)
	if e.isFolder {
		u.FolderIcon(cutIcon(&row), widget.Accent.Fade(0.75))
	} else {
		u.FileIcon(cutIcon(&row), widget.Faint)
	}
	u.Label(row, e.name, render.Body, render.Left, widget.Ink)
	if e.modified.IsZero() {
		return
	}
	if !e.isFolder {
		u.Say(size, sizeText(e.size), render.Small, render.Right, widget.Dim)
	}
	u.Say(date, e.modified.Format("2006-01-02 15:04"), render.Small, render.Right, widget.Dim)
}

// sizeText returns a count of bytes in a unit that leaves at most three digits.
func sizeText(bytes int64) string {
	size := float64(bytes)
	units := []string{"B", "kB", "MB", "GB", "TB", "PB", "EB"}
	for size >= 999.5 {
		size /= 1000
		units = units[1:]
	}
	return fmt.Sprintf("%.3g %s", size, units[0])
}
