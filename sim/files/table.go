package files

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"drone-sim/sim/setting"
)

// headerSearch is how many lines of titles and notes may stand above the header.
const headerSearch = 50

// Row is one line of numbers from a table.
type Row struct {
	Line   int
	Values []float64 // in the order of the columns asked for; valid until the next row
}

// Rows reads a table of numbers, and calls visit for each row until that returns an error.
//
// The header is the first line that names all the columns, in any order and letter case, between
// commas, semicolons or tabs. Other columns, titles above the header, empty rows and lines that
// begin with # are skipped. Numbers may have a decimal comma.
func (t Text) Rows(columns []string, visit func(Row) error) error {
	h, err := t.findHeader(columns)
	if err != nil {
		return err
	}
	reader, row := newReader(t.Content[h.end:], h.separator), Row{Values: make([]float64, len(columns))}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return t.Errorf(h.line+bad.StartLine, "%v", bad.Err)
		}
		if cells = withoutEmptyEnd(cells); len(cells) == 0 {
			continue
		}
		row.Line, _ = reader.FieldPos(0)
		row.Line += h.line
		if len(cells) > h.width {
			return t.Errorf(row.Line, "has %d values under %d headings; with decimal commas, put semicolons between the columns", len(cells), h.width)
		}
		for i, place := range h.places {
			if place >= len(cells) || strings.TrimSpace(cells[place]) == "" {
				return t.Errorf(row.Line, "%s has no value", columns[i])
			}
			if row.Values[i], err = setting.ParseNumber(cells[place]); err != nil {
				return t.Errorf(row.Line, "%s: %v", columns[i], err)
			}
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

type header struct {
	line, end int // its number, and the offset of the line after it
	separator rune
	width     int
	places    []int // of the columns asked for
}

func (t Text) findHeader(columns []string) (header, error) {
	var h header
	bestLine, bestMissing := 0, columns
	for line := range strings.Lines(t.Content) {
		if h.line, h.end = h.line+1, h.end+len(line); h.line > headerSearch {
			break
		}
		for _, h.separator = range ",;\t" {
			names := headings(line, h.separator)
			missing := slices.DeleteFunc(slices.Clone(columns), func(c string) bool { return slices.Contains(names, c) })
			if len(missing) < len(bestMissing) {
				bestLine, bestMissing = h.line, missing
			}
			if len(missing) > 0 {
				continue
			}
			for _, column := range columns {
				place := slices.Index(names, column)
				if slices.Contains(names[place+1:], column) {
					return h, t.Errorf(h.line, "two columns are named %s", column)
				}
				h.places = append(h.places, place)
			}
			h.width = len(names)
			return h, nil
		}
	}
	if bestLine == 0 {
		return h, t.Errorf(1, "no header row; begin the table with the line %s", strings.Join(columns, ","))
	}
	return h, t.Errorf(bestLine, "the header lacks %s; it needs %s", strings.Join(bestMissing, ", "), strings.Join(columns, ","))
}

// headings returns the names in a line, in lower case.
func headings(line string, separator rune) []string {
	cells, _ := newReader(line, separator).Read() // a line that is not CSV names nothing
	for i, cell := range cells {
		cells[i] = strings.ToLower(strings.TrimSpace(cell))
	}
	return withoutEmptyEnd(cells)
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = separator, '#', -1
	reader.TrimLeadingSpace, reader.ReuseRecord = separator != '\t', true
	return reader
}

func withoutEmptyEnd(cells []string) []string {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Cell returns text for a CSV cell, so that a spreadsheet shows it and does not run it as a formula.
func Cell(text string) string {
	if text != "" && strings.ContainsAny(text[:1], "=+-@\t\r") {
		return "'" + text
	}
	return text
}
