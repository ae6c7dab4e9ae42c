package browser

import (
	"path/filepath"
	"strings"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// Sizes, in device-independent pixels.
const (
	dialogWidth  = 780
	dialogHeight = 500
	screenMargin = 12 // at least, round the dialog
	placesWidth  = 140
	buttonWidth  = 96
	lineHeight   = 28 // of the path, the name and the buttons
	space        = 8
)

func (b *Browser) draw(u *widget.UI, screen render.Rect) {
	width := min(dialogWidth, screen.W-2*screenMargin)
	height := min(dialogHeight, screen.H-2*screenMargin)
	inside, _ := u.Dialog("browser", screen, width, height) // a stray click outside must not lose a typed name
	u.Say(inside.CutTop(24), b.request.Title, render.Large, render.Left, widget.Ink)
	inside.CutTop(space)

	answers := inside.CutBottom(lineHeight + space)
	answers.CutTop(space)
	places := inside.CutLeft(placesWidth)
	inside.CutLeft(space)
	name := inside.CutBottom(lineHeight)
	inside.CutBottom(space)
	b.drawPath(u, inside.CutTop(lineHeight))
	inside.CutTop(space)

	b.drawName(u, name)
	b.drawAnswers(u, answers)
	b.drawFiles(u, inside)
	b.drawPlaces(u, places)
}

// drawPath draws the folder's path, between the buttons that lead out of the folder and into a new one.
func (b *Browser) drawPath(u *widget.UI, row render.Rect) {
	if u.Button(row.CutLeft(44), "Up", false) && filepath.Dir(b.folder) != b.folder {
		b.enterFolder(filepath.Dir(b.folder))
	}
	if b.request.Save && u.Button(row.CutRight(buttonWidth), "New folder", b.step == namingFolder) {
		b.backToChoosing()
		b.step = namingFolder
		b.folderName = ""
	}
	row = row.Inset(space+2, 0)
	fits := func(text string) bool { return u.Width(text, render.Body) <= row.W }
	u.Say(row, shortenedPath(b.folder, fits), render.Body, render.Left, widget.Ink)
}

// shortenedPath drops folders from the start of a path until it fits. The last one stays.
func shortenedPath(path string, fits func(string) bool) string {
	parts := strings.Split(path, separator)
	for first := 1; first < len(parts) && !fits(path); first++ {
		path = "…" + separator + strings.Join(parts[first:], separator)
	}
	return path
}

// drawName draws the field that has the keyboard, and obeys the keys.
func (b *Browser) drawName(u *widget.UI, row render.Rect) {
	if len(b.request.Extensions) > 0 {
		if u.Switch(row.CutRight(buttonWidth-space), "All files", &b.allFiles) {
			b.selected = noSelection
			b.backToChoosing()
		}
		row.CutRight(2 * space)
	}

	label := "File name"
	value := &b.name
	placeholder := "a name, or a whole path"
	if b.step == namingFolder {
		label = "Folder name"
		value = &b.folderName
		placeholder = ""
	}
	u.Label(row.CutLeft(u.Width(label, render.Body)+space+2), label, render.Body, render.Left, widget.Dim)
	before := b.name
	keys := u.Prompt(row, label, value, placeholder)
	if b.name != before {
		b.nameTyped()
	}
	for _, key := range keys {
		b.pressKey(key)
	}
}

// drawAnswers draws the two buttons that end the present step, and what there is to say beside them.
func (b *Browser) drawAnswers(u *widget.UI, row render.Rect) {
	right := row.CutRight(max(buttonWidth, u.Width(b.request.Verb, render.Body)+3*space))
	row.CutRight(space)
	left := row.CutRight(buttonWidth)
	row.CutRight(space)
	row.CutLeft(placesWidth + space)
	b.drawMessage(u, row)

	switch b.step {
	case choosingFile:
		if u.Button(left, "Cancel", false) {
			b.closed = true
		}
		if u.Button(right, b.request.Verb, true) {
			b.accept()
		}
	case namingFolder:
		if u.Button(left, "Go back", false) {
			b.backToChoosing()
		}
		if u.Button(right, "Create", true) {
			b.createFolder()
		}
	case confirmingReplace: // a double click on the verb lands on the harmless answer
		if u.Button(left, "Replace", b.replaceLit) {
			b.choose(b.toReplace)
		}
		if u.Button(right, "Go back", !b.replaceLit) {
			b.backToChoosing()
		}
	}
}

func (b *Browser) drawMessage(u *widget.UI, area render.Rect) {
	text := b.problem
	colour := widget.Bad
	switch {
	case b.checking.slow():
		text = "Waiting for the disk…"
		colour = widget.Dim
	case b.step == confirmingReplace:
		colour = widget.Amber
	case text == "":
		text = b.listing.remark
		colour = widget.Dim
	}
	if text == "" {
		return
	}
	if u.Width(text, render.Body) <= area.W {
		u.Say(area, text, render.Body, render.Left, colour)
	} else {
		u.Paragraph(area.Add(0, area.H/2-widget.LineHeight), text, render.Small, colour)
	}
}
