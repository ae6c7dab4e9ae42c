package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// listKeys returns a few short lines that name the keys of some dotted paths. Keys in objects of the same name, such
// as every camera's CaptureSettings, share a line, and are named once.
func listKeys(paths []string) string {
	const maxLines, width, maxName = 10, 90, 40 // characters
	var places []string
	keys := map[string][]string{}
	for _, path := range paths {
		place, key := placeOf(path)
		if keys[place] == nil {
			places = append(places, place)
		}
		keys[place] = append(keys[place], key)
	}
	if top := slices.Index(places, ""); top > 0 {
		places = slices.Insert(slices.Delete(places, top, top+1), 0, "")
	}

	var text strings.Builder
	for _, place := range places[:min(len(places), maxLines)] {
		line := fmt.Sprintf("  in %.*s: ", maxName, cmp.Or(place, "the file"))
		names := slices.Compact(slices.Sorted(slices.Values(keys[place])))
		for i, name := range names {
			if i > 0 && len(line)+len(name) > width {
				line += fmt.Sprintf("and %d more", len(names)-i)
				break
			}
			line += fmt.Sprintf("%.*s, ", maxName, name)
		}
		fmt.Fprintln(&text, strings.TrimSuffix(line, ", "))
	}
	if more := len(places) - maxLines; more > 0 {
		fmt.Fprintf(&text, "  and in %d more places\n", more)
	}
	return text.String()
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
