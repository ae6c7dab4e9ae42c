package browser

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// disk is the file system. Any of its calls may take minutes.
type disk interface {
	// readFolder returns at most a number of entries, in any order.
	readFolder(path string, most int) ([]fs.DirEntry, error)
	// stat follows links.
	stat(path string) (fs.FileInfo, error)
	makeFolder(path string) error
}

type realDisk struct{}

func (realDisk) readFolder(path string, most int) ([]fs.DirEntry, error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(most)
	if errors.Is(err, io.EOF) { // it is empty
		return nil, nil
	}
	return entries, err
}

func (realDisk) stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func (realDisk) makeFolder(path string) error { return os.Mkdir(path, 0o777) }

// absolute returns a clean, absolute path. It may ask the disk for the working folder.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path // the working folder has gone, and whatever uses the path will say so
}

// allPlaces returns some places, and after them those that every browser offers.
func allPlaces(given []Place) (places []Place) {
	for _, place := range given {
		places = append(places, Place{place.Name, absolute(place.Path)})
	}
	if home, err := os.UserHomeDir(); err == nil {
		places = append(places, Place{"Home", absolute(home)})
	}
	if working, err := os.Getwd(); err == nil {
		places = append(places, Place{"Working folder", working})
	}
	return append(places, roots()...)
}

// cause returns what went wrong, without the call and the path.
func cause(err error) string {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err.Error()
	}
	return err.Error()
}

// quoted returns the last part of a path, for a message. A very long one loses its middle.
func quoted(path string) string {
	const kept = 24 // characters at each end
	name := []rune(filepath.Base(path))
	if len(name) > 2*kept+1 {
		name = slices.Replace(name, kept, len(name)-kept, '…')
	}
	return "“" + string(name) + "”"
}
