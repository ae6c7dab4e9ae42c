package files

import (
	"cmp"
	"fmt"
	"iter"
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
	headings  []string
	places    []int // of the columns asked for; -1 for one that is not there
	units     []string
	factors   []float64
}

// headerStyle is one way to write a header.
type headerStyle struct {
	separators string
	commented  bool // it may begin with #
}

// headerStyles are tried in order, so that no title or comment is taken for the header of a table that has a plain one.
var headerStyles = []headerStyle{{separators: ",;\t"}, {separators: ",;\t ", commented: true}}

// Headings reads the header as [Text.Rows] does. It returns the heading of each column, empty for one that is not
// there, and the headings that name none of them.
func (t Text) Headings(columns []Column) (found, unused []string, err error) {
	h, err := t.findHeader(columns)
	if err != nil {
		return nil, nil, err
	}
	found = make([]string, len(columns))
	for place, heading := range h.headings {
		heading = strings.TrimSpace(heading)
		if column := slices.Index(h.places, place); column >= 0 {
			found[column] = heading
		} else {
			unused = append(unused, cmp.Or(heading, fmt.Sprintf("column %d", place+1)))
		}
	}
	return found, unused, nil
}

func (t Text) findHeader(columns []Column) (header, error) {
	var needed []string
	for _, c := range columns {
		if !c.Optional {
			needed = append(needed, c.Name)
		}
	}
	bestLine := 0
	bestMissing := needed
	for _, style := range headerStyles {
		for h := range t.candidates(style) {
			missing, err := h.match(columns)
			if len(missing) == 0 && err != nil {
				return h, t.Errorf(h.line, "%v", err)
			}
			if len(missing) == 0 {
				return h, nil
			}
			if len(missing) < len(bestMissing) {
				bestLine = max(1, h.line)
				bestMissing = missing
			}
		}
	}
	if bestLine == 0 {
		return header{}, t.Errorf(1, "no header row; begin the table with the line %s", strings.Join(needed, ","))
	}
	return header{}, t.Errorf(bestLine, "the header lacks %s; it needs %s",
		strings.Join(bestMissing, ", "), strings.Join(needed, ","))
}

// candidates yields each line that may be the header, split at each separator.
func (t Text) candidates(style headerStyle) iter.Seq[header] {
	return func(yield func(header) bool) {
		var h header
		for line := range strings.Lines(cmp.Or(t.Header, t.Content)) {
			if t.Header == "" {
				h.line++
				h.end += len(line)
			}
			if style.commented {
				line = strings.TrimLeft(line, "# ")
			}
			if h.line > headerSearch {
				return
			}
			for _, h.separator = range style.separators {
				h.headings = splitLine(line, h.separator)
				if !yield(h) {
					return
				}
			}
		}
	}
}

// splitLine returns no cells for a line that is not CSV, or is longer than any header or row.
func splitLine(line string, separator rune) []string {
	const longest = 1 << 18 // bytes
	if len(line) > longest {
		return nil
	}
	cells, _ := newReader(line, separator).Read()
	return withoutEmptyEnd(cells)
}

// match finds the columns among the headings. It returns the names that they lack, and what else is wrong with them.
func (h *header) match(columns []Column) (missing []string, err error) {
	for _, c := range columns {
		place, unit, twice := c.find(h.headings)
		if twice {
			err = fmt.Errorf("two columns are named %s", c.Name)
		}
		factor := c.factor(unit)
		if factor == 0 {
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

// factor returns 0 for a unit that is not known.
func (c Column) factor(unit string) float64 {
	if unit == "" {
		return 1
	}
	return c.Units[unit]
}

// find returns the place of the heading that names the column best, or -1. Of one name in two units, as in
// "t" and "t_ns", the larger unit counts.
func (c Column) find(headings []string) (place int, unit string, twice bool) {
	place = -1
	bestRank := len(c.Fallbacks) + 1
	for i, heading := range headings {
		name, given := c.split(heading)
		rank, ok := c.rank(name)
		if !ok {
			continue
		}
		switch cmp.Or(cmp.Compare(rank, bestRank), cmp.Compare(c.factor(unit), c.factor(given))) {
		case -1:
			place = i
			unit = given
			bestRank = rank
			twice = false
		case 0:
			twice = true
		}
	}
	return place, unit, twice
}

// rank is 0 for the column's own names, and counts its fallbacks from 1.
func (c Column) rank(name string) (rank int, ok bool) {
	if name == c.Name || slices.Contains(c.Aliases, name) {
		return 0, name != ""
	}
	rank = slices.Index(c.Fallbacks, name) + 1
	return rank, rank > 0
}

// split returns the name in a heading, and the unit that it gives.
func (c Column) split(heading string) (name, unit string) {
	name = strings.ToLower(strings.TrimSpace(heading))
	if bracket := strings.IndexAny(name, "[("); bracket >= 0 && c.Units != nil {
		name, unit = strings.TrimSpace(name[:bracket]), strings.Trim(name[bracket:], "[]() ")
	} else if cut := strings.LastIndexAny(name, "_ "); cut >= 0 && c.Units[name[cut+1:]] != 0 {
		name, unit = name[:cut], name[cut+1:]
	}
	return strings.ReplaceAll(name, " ", "_"), unit
}
