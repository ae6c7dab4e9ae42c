package assets

import (
	"io/fs"
	"os"
	"sync"
	"weak"
)

// cache keeps what was read from each file for as long as something uses it and the file stays the same.
type cache[T any] struct {
	mu      sync.Mutex
	entries map[string]entry[T]
}

type entry[T any] struct {
	info  fs.FileInfo
	value weak.Pointer[T]
}

// get returns what a file holds, and calls read only if that is not known.
func (c *cache[T]) get(path string, read func(path string) (*T, error)) (*T, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return read(path) // which says what is wrong, or empties a pipe
	}
	if value := c.known(path, info); value != nil {
		return value, nil
	}
	value, err := read(path)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]entry[T]{}
	}
	c.entries[path] = entry[T]{info, weak.Make(value)}
	return value, nil
}

func (c *cache[T]) known(path string, info fs.FileInfo) *T {
	c.mu.Lock()
	defer c.mu.Unlock()
	old, found := c.entries[path]
	if !found || old.info.Size() != info.Size() || !old.info.ModTime().Equal(info.ModTime()) {
		return nil
	}
	return old.value.Value()
}
