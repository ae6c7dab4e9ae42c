package files

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// headerSearch is how many lines of titles and notes may stand above the header.
const headerSearch = 50

// header is where a table's columns are.
type header struct {
	line, end int // its number, and the offset of the line after it
	separator rune
	width     int
	places    []int // of the columns asked for; -1 for one that is not there
	units     []string
	factors   []float64
}

func (t Text) findHeader(columns []Column) (header, error) {
	var needed []string
	for _, c := range columns {
		if !c.Optional {
			needed = append(needed, c.Name)
		}
	}
	number, end, bestLine, bestMissing := 0, 0, 0, needed
	for line := range strings.Lines(cmp.Or(t.Header, t.Content)) {
		if t.Header == "" {
			number, end = number+1, end+len(line)
		}
		for _, separator := range ",;\t" {
			h := header{line: number, end: end, separator: separator}
			missing, err := h.read(line, columns)
			if len(missing) == 0 && err != nil {
				return h, t.Errorf(number, "%v", err)
			}
			if len(missing) == 0 {
				return h, nil
			}
			if len(missing) < len(bestMissing) {
				bestLine, bestMissing = max(1, number), missing
			}
		}
		if number == headerSearch {
			break
		}
	}
	if bestLine == 0 {
		return header{}, t.Errorf(1, "no header row; begin the table with the line %s", strings.Join(needed, ","))
	}
	return header{}, t.Errorf(bestLine, "the header lacks %s; it needs %s", strings.Join(bestMissing, ", "), strings.Join(needed, ","))
}

// read takes a line for the header, and returns the names that it lacks and what else is wrong with it.
func (h *header) read(line string, columns []Column) (missing []string, err error) {
	cells, _ := newReader(line, h.separator).Read() // a line that is not CSV names nothing
	h.width = len(withoutEmptyEnd(cells))
	for _, c := range columns {
		place, unit := -1, ""
		for i, cell := range cells {
			if given, ok := c.heads(cell); ok && place >= 0 {
				err = fmt.Errorf("two columns are named %s", c.Name)
			} else if ok {
				place, unit = i, given
			}
		}
		factor, known := c.Units[unit]
		if unit == "" {
			factor = 1
		} else if !known {
			err = fmt.Errorf("%s: the unit %.20q is not known; use one of %s",
				c.Name, unit, strings.Join(slices.Sorted(maps.Keys(c.Units)), ", "))
		}
		h.places = append(h.places, place)
		h.units = append(h.units, unit)
		h.factors = append(h.factors, factor)
		if place < 0 && !c.Optional {
			missing = append(missing, c.Name)
		}
	}
	return missing, err
}

// heads reports whether a heading names the column, and returns the unit that it gives.
func (c Column) heads(heading string) (unit string, ok bool) {
	name := strings.ToLower(strings.TrimSpace(heading))
	if bracket := strings.IndexAny(name, "[("); bracket >= 0 && c.Units != nil {
		name, unit = strings.TrimSpace(name[:bracket]), strings.Trim(name[bracket:], "[]() ")
	} else if cut := strings.LastIndexAny(name, "_ "); cut >= 0 && c.Units[name[cut+1:]] != 0 {
		name, unit = name[:cut], name[cut+1:]
	}
	name = strings.ReplaceAll(name, " ", "_")
	return unit, name == c.Name || slices.Contains(c.Aliases, name)
}
