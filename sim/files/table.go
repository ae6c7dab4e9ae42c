package files

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// Column is one that a reader of a table wants.
type Column struct {
	Name    string // in lower case
	Aliases []string
	// Fallbacks are names that count only where no heading has the name or an alias. The earlier is preferred.
	Fallbacks []string
	Optional  bool
	Text      bool // its cells need not be numbers
	// Units are the factors for the units that a heading may give, as in "x [mm]", "x (mm)" or "x_mm".
	Units map[string]float64
}

// Columns returns columns of plain numbers that must all be there.
func Columns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	return columns
}

// Row is one line of a table, in the order of the columns asked for. It is valid until the next.
type Row struct {
	Line   int
	Values []float64 // NaN for text, and for a column that is not there
	Cells  []string
	Units  []string // as the headings give them
}

// Rows reads a table, and calls visit for each row until that returns an error.
//
// The header is the first line that names all the columns that are not optional, in any order and
// letter case, between commas, semicolons or tabs. Failing that, it may begin with # or have only spaces between
// its names. Other columns, titles above the header, empty rows and comments, which begin with #, are skipped.
// Numbers may have a decimal comma, and separators between their thousands.
func (t Text) Rows(columns []Column, visit func(Row) error) error {
	h, err := t.findHeader(columns)
	if err != nil {
		return err
	}
	body, err := t.body(&h, columns)
	if err != nil {
		return err
	}
	numbers := numberReader{body: body, header: &h, columns: columns, meanings: map[string]markMeaning{}}
	reader := newReader(body, h.separator)
	row := Row{Values: make([]float64, len(columns)), Cells: make([]string, len(columns)), Units: h.units}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return t.Errorf(h.line+bad.StartLine, "%v", bad.Err)
		}
		cells = withoutEmptyEnd(cells)
		if len(cells) == 0 {
			continue
		}
		row.Line, _ = reader.FieldPos(0)
		row.Line += h.line
		if err := h.fill(&row, cells, columns, &numbers); err != nil {
			return t.Errorf(row.Line, "%v", err)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

func (h *header) fill(row *Row, cells []string, columns []Column, numbers *numberReader) error {
	width := len(h.headings)
	if h.separator == ' ' && len(cells) != width { // no cell can be empty, so the others would shift
		return fmt.Errorf("has %d values under %d headings, with spaces between them", len(cells), width)
	}
	if len(cells) > width {
		return fmt.Errorf("has %d values under %d headings; with decimal commas, put semicolons between the columns",
			len(cells), width)
	}
	for i, place := range h.places {
		row.Values[i], row.Cells[i] = math.NaN(), ""
		if 0 <= place && place < len(cells) {
			row.Cells[i] = strings.TrimSpace(cells[place])
		}
		if place < 0 || columns[i].Text {
			continue
		}
		if row.Cells[i] == "" {
			return fmt.Errorf("%s has no value", columns[i].Name)
		}
		value, err := numbers.parse(row.Cells[i])
		if err != nil {
			return fmt.Errorf("%s: %w", columns[i].Name, err)
		}
		row.Values[i] = value * h.factors[i]
	}
	return nil
}

func newReader(text string, separator rune) *csv.Reader {
	if separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	}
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

// Uncell is the inverse of [Cell].
func Uncell(cell string) string {
	if text := strings.TrimPrefix(cell, "'"); Cell(text) == cell {
		return text
	}
	return cell
}
