package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The size of a list of keys: its lines, and the characters of their parts.
const (
	maxKeyLines = 10
	placesWidth = 35
	keysWidth   = 90
)

// listKeys returns a few short lines that name the keys of some dotted paths. Objects with the same name, such as every
// camera's CaptureSettings, share a line, and so do those with the same keys.
func listKeys(paths []string) string {
	keys := map[string][]string{} // by place
	for _, path := range paths {
		place, key := placeOf(path)
		keys[place] = append(keys[place], key)
	}
	var lists []string
	places := map[string][]string{} // by list
	for _, place := range slices.Sorted(maps.Keys(keys)) {
		list := abridge(keys[place], keysWidth)
		if places[list] == nil {
			lists = append(lists, list)
		}
		places[list] = append(places[list], cmp.Or(place, "the file"))
	}
	var text strings.Builder
	for i, list := range lists {
		if i == maxKeyLines {
			fmt.Fprintf(&text, "  and %d more such lines\n", len(lists)-i)
			break
		}
		fmt.Fprintf(&text, "  in %s: %s\n", abridge(places[list], placesWidth), list)
	}
	return text.String()
}

// abridge lists each name once, as far as they fit in a width, and counts the rest.
func abridge(names []string, width int) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	list := fmt.Sprintf("%.*s", width, names[0])
	for i, name := range names[1:] {
		if len(list)+len(name) > width {
			return fmt.Sprintf("%s and %d more", list, len(names)-1-i)
		}
		list += ", " + name
	}
	return list
}

// placeOf returns a path's last key, and the name of the object or the list that it is in.
func placeOf(path string) (place, key string) {
	parts := strings.Split(path, ".")
	last := len(parts) - 1
	for _, part := range slices.Backward(parts[:last]) {
		if _, err := strconv.Atoi(part); err != nil {
			return part, parts[last]
		}
	}
	return "", parts[last]
}
