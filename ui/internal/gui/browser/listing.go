package browser

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/maruel/natural"
)

// mostEntries is how many entries of one folder are read. Any other can still be chosen by typing its name.
const mostEntries = 100_000

// entry is a file or a folder.
type entry struct {
	name      string
	lowerName string
	isFolder  bool
	size      int64 // bytes
	modified  time.Time
}

// listing is what is in a folder: folders first, then files, each in natural order ("take 2" before "take 10").
type listing struct {
	folder   string
	all      []entry
	matching []entry // the folders, and the files with a wanted extension
	problem  string  // why it could not be read
	remark   string  // what else the person should know
}

// readNearestFolder reads a folder, or if that is missing, the nearest one above it.
func readNearestFolder(d disk, wanted string, extensions []string) listing {
	wanted = absolute(wanted)
	folder := wanted
	for isMissing(d, folder) && filepath.Dir(folder) != folder {
		folder = filepath.Dir(folder)
	}
	l := readFolder(d, folder, extensions)
	if folder != wanted {
		l.remark = fmt.Sprintf("There is no folder %s, so this is the nearest.", quoted(wanted))
	}
	return l
}

func isMissing(d disk, path string) bool {
	_, err := d.stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func readFolder(d disk, folder string, extensions []string) listing {
	l := listing{folder: absolute(folder)}
	found, err := d.readFolder(l.folder, mostEntries+1)
	if err != nil {
		l.problem = "This folder cannot be read: " + strings.TrimSuffix(cause(err), ".") + "."
		return l
	}
	if len(found) > mostEntries {
		found = found[:mostEntries]
		l.remark = fmt.Sprintf("Only %d entries are listed. Type the name of any other.", mostEntries)
	}
	for _, item := range found {
		if e, shown := describeEntry(d, l.folder, item); shown {
			l.all = append(l.all, e)
		}
	}
	slices.SortFunc(l.all, compareEntries)
	for _, e := range l.all {
		if e.isFolder || len(extensions) == 0 || hasExtension(e.name, extensions) {
			l.matching = append(l.matching, e)
		}
	}
	return l
}

func describeEntry(d disk, folder string, item fs.DirEntry) (e entry, shown bool) {
	if strings.HasPrefix(item.Name(), ".") {
		return entry{}, false
	}
	e = entry{name: item.Name(), lowerName: strings.ToLower(item.Name()), isFolder: item.IsDir()}
	info, err := item.Info()
	if err != nil {
		return e, true // without a size or a date; choosing it says what is wrong
	}
	if markedHidden(info) {
		return entry{}, false
	}
	mayBeLink := !info.IsDir() && !info.Mode().IsRegular()
	if mayBeLink {
		if info, err = d.stat(filepath.Join(folder, e.name)); err != nil {
			return e, true
		}
	}
	e.isFolder = info.IsDir()
	e.size = info.Size()
	e.modified = info.ModTime()
	return e, true
}

func compareEntries(a, b entry) int {
	switch {
	case a.isFolder && !b.isFolder:
		return -1
	case b.isFolder && !a.isFolder:
		return 1
	default:
		return cmp.Or(natural.Compare(a.lowerName, b.lowerName), strings.Compare(a.name, b.name))
	}
}

func hasExtension(name string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return strings.HasSuffix(strings.ToLower(name), strings.ToLower(extension))
	})
}
