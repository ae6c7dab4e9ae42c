package assets

import (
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
	stamps map[string]stamp // of the file, and of those that it names
	value  weak.Pointer[T]
}

// stamp tells whether a file has changed. It is zero for one that is not there.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// get returns what a file holds, and calls read only if that is not known.
func (c *cache[T]) get(path string, read func(path string) (*T, error)) (*T, error) {
	return c.getWithSources(path, func(path string) (*T, []string, error) {
		value, err := read(path)
		return value, nil, err
	})
}

// getWithSources is get for a file that names others, whose paths read returns.
func (c *cache[T]) getWithSources(path string, read func(path string) (*T, []string, error)) (*T, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		value, _, err := read(path) // which says what is wrong, or empties a pipe
		return value, err
	}
	if value := c.known(path); value != nil {
		return value, nil
	}
	stamps := map[string]stamp{path: stampOf(path)}
	value, sources, err := read(path)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		stamps[source] = stampOf(source)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]entry[T]{}
	}
	c.entries[path] = entry[T]{stamps, weak.Make(value)}
	return value, nil
}

func (c *cache[T]) known(path string) *T {
	c.mu.Lock()
	old := c.entries[path]
	c.mu.Unlock()
	for source, was := range old.stamps {
		if stampOf(source) != was {
			return nil
		}
	}
	return old.value.Value()
}
