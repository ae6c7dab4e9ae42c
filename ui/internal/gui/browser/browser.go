// Package browser is the dialog in which a person chooses a file to open, or a name to save under.
//
// It touches the disk only on goroutines of its own, so a drive that does not answer stalls no tick.
package browser

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// Request says what is to be chosen.
type Request struct {
	Title string
	Verb  string // on the button that accepts, such as "Open"

	Folder string // shown first; the working folder if it is empty, and its nearest parent if it is missing
	Name   string // suggested

	// Extensions, such as ".toml", are those of the files that are listed, in any letter case. The first is
	// added to a saved name that has none of them. With no extensions, every file is listed.
	Extensions []string
	Save       bool    // the file need not exist, and one that does is replaced only after a question
	Places     []Place // shortcuts, above the usual ones

	// Chosen is given an absolute path. It is called at most once, from within [Browser.Draw].
	Chosen func(path string)
}

// Place is a shortcut to a folder.
type Place struct{ Name, Path string }

// step is what the foot of the dialog asks.
type step int

const (
	choosingFile step = iota
	namingFolder
	confirmingReplace
)

const noSelection = -1

// Browser is one showing of the dialog.
type Browser struct {
	request Request
	disk    disk
	closed  bool

	places     []Place
	placeTable widget.Table

	folder    string
	listing   listing
	allFiles  bool
	selected  int // an index of the entries that are shown
	fileTable widget.Table

	step       step
	name       string
	folderName string
	toReplace  string // the path of the file that the question is about
	replaceLit bool   // Enter answers that question with yes
	problem    string

	findingPlaces job[[]Place]
	reading       job[listing]
	checking      job[verdict]
}

// New returns a browser that has begun to read its folder.
func New(request Request) *Browser { return newBrowser(request, realDisk{}) }

func newBrowser(request Request, d disk) *Browser {
	b := &Browser{request: request, disk: d, name: request.Name, places: request.Places}
	b.findingPlaces.start(func() []Place { return allPlaces(request.Places) })
	b.forgetFolder(request.Folder)
	b.reading.start(func() listing { return readNearestFolder(d, request.Folder, request.Extensions) })
	return b
}

// Draw describes the dialog over the whole screen, and reports that a file was chosen or the person gave up.
// The caller then drops the browser. Until then the dialog has the keyboard, Escape included.
func (b *Browser) Draw(u *widget.UI, screen render.Rect) (closed bool) {
	if b.closed {
		return true
	}
	b.draw(u, screen)
	if !b.closed {
		b.collectResults()
	}
	if b.closed {
		u.Blur()
	}
	return b.closed
}

func (b *Browser) collectResults() {
	if places, done := b.findingPlaces.poll(); done {
		b.places = places
	}
	if listing, done := b.reading.poll(); done {
		b.listing = listing
		b.folder = listing.folder
	}
	if verdict, done := b.checking.poll(); done {
		b.follow(verdict)
	}
}

// entries returns those that are shown.
func (b *Browser) entries() []entry {
	if b.allFiles {
		return b.listing.all
	}
	return b.listing.matching
}

// enterFolder shows a folder at once, and what is in it when that has been read.
func (b *Browser) enterFolder(folder string) {
	b.forgetFolder(folder)
	if !b.request.Save {
		b.name = ""
	}
	b.reading.start(func() listing { return readFolder(b.disk, folder, b.request.Extensions) })
}

func (b *Browser) forgetFolder(next string) {
	b.folder = next
	b.listing = listing{}
	b.selected = noSelection
	b.fileTable = widget.Table{}
	b.backToChoosing()
}

// backToChoosing withdraws any question or complaint, and any choice that is still being checked.
func (b *Browser) backToChoosing() {
	b.step = choosingFile
	b.problem = ""
	b.checking.abandon()
}

// selectEntry selects the entry with an index, or the nearest that there is.
func (b *Browser) selectEntry(index int) {
	entries := b.entries()
	if len(entries) == 0 {
		return
	}
	b.backToChoosing()
	b.selected = max(0, min(index, len(entries)-1))
	b.fileTable.Reveal(b.selected)
	if selected := entries[b.selected]; !selected.isFolder {
		b.name = selected.name
	} else if !b.request.Save {
		b.name = ""
	}
}

// nameTyped scrolls to the first entry that begins as the name does.
func (b *Browser) nameTyped() {
	b.backToChoosing()
	b.selected = noSelection
	start := strings.ToLower(b.name)
	first := slices.IndexFunc(b.entries(), func(e entry) bool { return strings.HasPrefix(e.lowerName, start) })
	if first >= 0 {
		b.fileTable.Reveal(first)
	}
}

func (b *Browser) pressKey(key widget.Key) {
	switch key {
	case widget.Enter:
		b.pressEnter()
	case widget.Escape:
		b.closed = b.closed || b.step == choosingFile
		b.backToChoosing()
	case widget.Tab, widget.BackTab:
		b.replaceLit = !b.replaceLit
	case widget.Up:
		b.selectEntry(b.selected - 1)
	case widget.Down:
		b.selectEntry(b.selected + 1)
	case widget.PageUp:
		b.selectEntry(b.selected - b.fileTable.RowsInSight())
	case widget.PageDown:
		b.selectEntry(b.selected + b.fileTable.RowsInSight())
	default:
	}
}

func (b *Browser) pressEnter() {
	switch {
	case b.step == choosingFile:
		b.accept()
	case b.step == namingFolder:
		b.createFolder()
	case b.replaceLit:
		b.choose(b.toReplace)
	default:
		b.backToChoosing()
	}
}

// accept enters the selected folder, or else begins to check the name.
func (b *Browser) accept() {
	b.backToChoosing()
	var path string
	if b.selected == noSelection {
		path = typedPath(b.folder, b.name)
	} else {
		selected := b.entries()[b.selected]
		path = filepath.Join(b.folder, selected.name)
		if selected.isFolder {
			b.enterFolder(path)
			return
		}
	}
	if path == "" {
		b.problem = "Choose a file, or type its name."
		return
	}

	check := checkToOpen
	if b.request.Save {
		check = checkToSave
	}
	extensions := b.request.Extensions
	if b.allFiles && filepath.Ext(path) != "" {
		extensions = nil // the person wants another kind of file
	}
	b.checking.start(func() verdict { return check(b.disk, path, extensions) })
}

func (b *Browser) createFolder() {
	parent := b.folder
	name := strings.TrimSpace(b.folderName)
	b.checking.start(func() verdict { return makeFolder(b.disk, parent, name) })
}

func (b *Browser) follow(v verdict) {
	switch v.outcome {
	case refused:
		b.problem = v.problem
	case isFolder:
		if b.step == choosingFile { // the name was that of the folder
			b.name = b.request.Name
		}
		b.enterFolder(v.path)
	case wouldReplace:
		b.step = confirmingReplace
		b.toReplace = v.path
		b.replaceLit = false
		b.problem = fmt.Sprintf("%s already exists. Replace it?", quoted(v.path))
	case accepted:
		b.choose(v.path)
	}
}

func (b *Browser) choose(path string) {
	if !b.closed {
		b.closed = true
		b.request.Chosen(path)
	}
}
