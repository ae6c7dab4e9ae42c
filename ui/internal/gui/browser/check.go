package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// outcome is what the disk says of a path that a person has asked for.
type outcome int

const (
	refused outcome = iota
	isFolder
	wouldReplace
	accepted
)

type verdict struct {
	outcome outcome
	path    string // absolute
	problem string // why it was refused
}

func refuse(format string, args ...any) verdict {
	return verdict{outcome: refused, problem: strings.TrimSuffix(fmt.Sprintf(format, args...), ".") + "."}
}

// examine says what is at a path. A file that is there gets the outcome that is given.
func examine(d disk, path string, ifFile outcome) (v verdict, missing bool) {
	info, err := d.stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return refuse("%s does not exist", quoted(path)), true
	case err != nil:
		return refuse("%s cannot be reached: %s", quoted(path), cause(err)), false
	case info.IsDir():
		return verdict{outcome: isFolder, path: absolute(path)}, false
	case !info.Mode().IsRegular(): // reading a pipe or a device may never end
		return refuse("%s is not an ordinary file", quoted(path)), false
	default:
		return verdict{outcome: ifFile, path: absolute(path)}, false
	}
}

// checkToOpen accepts a file that exists. Its extension may have been left out.
func checkToOpen(d disk, path string, extensions []string) verdict {
	v, missing := examine(d, path, accepted)
	if !missing {
		return v
	}
	for _, extension := range extensions {
		if longer, _ := examine(d, path+extension, accepted); longer.outcome == accepted {
			return longer
		}
	}
	return v
}

// checkToSave accepts a new name in a folder that exists.
func checkToSave(d disk, path string, extensions []string) verdict {
	if v, _ := examine(d, path, refused); v.outcome == isFolder {
		return v
	}
	folder := filepath.Dir(path)
	if v, _ := examine(d, folder, refused); v.outcome != isFolder {
		return refuse("There is no folder %s", quoted(folder))
	}
	if len(extensions) > 0 && !hasExtension(path, extensions) {
		path = strings.TrimSuffix(path, ".") + extensions[0]
	}
	if !isUsableName(filepath.Base(path)) {
		return refuse("A file cannot be called %s", quoted(path))
	}

	v, missing := examine(d, path, wouldReplace)
	switch {
	case missing:
		return verdict{outcome: accepted, path: absolute(path)}
	case v.outcome == isFolder:
		return refuse("%s is a folder", quoted(path))
	default:
		return v
	}
}

func makeFolder(d disk, parent, name string) verdict {
	if name == "" {
		return refuse("Type a name for the folder")
	}
	if !isUsableName(name) {
		return refuse("A folder cannot be called “%s”", name)
	}
	path := absolute(filepath.Join(parent, name))
	if err := d.makeFolder(path); errors.Is(err, fs.ErrExist) {
		return refuse("%s already exists", quoted(path))
	} else if err != nil {
		return refuse("%s cannot be made: %s", quoted(path), cause(err))
	}
	return verdict{outcome: isFolder, path: path}
}

// isUsableName reports whether a name is that of one thing in a folder, and not a device such as Windows's NUL.
func isUsableName(name string) bool {
	const mostCharacters = 255 // on the usual file systems. Some call a longer name missing, and not wrong
	if utf8.RuneCountInString(name) > mostCharacters {
		return false
	}
	return name != "." && filepath.IsLocal(name) && !strings.ContainsAny(name, forbiddenInNames)
}
