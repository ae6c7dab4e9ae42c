package scene

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func isImageName(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".bmp"}, strings.ToLower(path.Ext(name)))
}

// companions finds the files that a model names, which was often made on another computer. The zero value is ready.
type companions struct {
	listings map[string]map[string]string // the names in each folder, by their lower case
	tried    []string                     // every path at which a file was looked for
}

// find returns the path of a plain file that is named from a folder. It tries the name as it is written, then ever
// less of its folders, and then a folder called textures.
func (c *companions) find(folder, name string) (found string, ok bool) {
	const deepest = 16 // folders of the name that count
	if !utf8.ValidString(name) {
		name, _ = charmap.Windows1252.NewDecoder().String(name) // every byte has a letter
	}
	name = strings.ReplaceAll(name, `\`, "/")
	onNetwork := strings.HasPrefix(name, "//") // Windows would call that computer, and give it the user's name
	if filepath.IsAbs(name) && !onNetwork && c.isFile(name) {
		return filepath.Clean(name), true
	}
	parts := strings.Split(path.Clean(name), "/")
	for first := max(len(parts)-deepest, 0); first < len(parts); first++ {
		if found := c.follow(folder, parts[first:]); c.isFile(found) {
			return found, true
		}
	}
	found = c.follow(folder, []string{"textures", parts[len(parts)-1]})
	return found, c.isFile(found)
}

// isFile is false for a device or a pipe, whose reading might never end.
func (c *companions) isFile(path string) bool {
	c.tried = append(c.tried, path)
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// follow joins names to a folder, each in the letter case that it has on the disk.
func (c *companions) follow(folder string, names []string) string {
	for _, name := range names {
		next := filepath.Join(folder, name)
		if _, err := os.Lstat(next); err != nil {
			if actual, listed := c.listing(folder)[strings.ToLower(name)]; listed {
				next = filepath.Join(folder, actual)
			}
		}
		folder = next
	}
	return folder
}

func (c *companions) listing(folder string) map[string]string {
	if names, known := c.listings[folder]; known {
		return names
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil
	}
	names := map[string]string{}
	for _, entry := range entries {
		names[strings.ToLower(entry.Name())] = entry.Name()
	}
	if c.listings == nil {
		c.listings = map[string]map[string]string{}
	}
	c.listings[folder] = names
	return names
}
