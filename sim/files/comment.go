package files

import (
	"regexp"
	"strings"

	"drone-sim/sim/setting"
)

var spreadsheetError = regexp.MustCompile(`^#(N/A|[A-Z]{3,}(/0)?[!?])`)

// body returns the text under the header. A row whose first cell begins with #, such as the name "#1", gets a
// space before it, so that it is not skipped as a comment.
func (t Text) body(h *header, columns []Column) (string, error) {
	text := t.Content[h.end:]
	if !strings.HasPrefix(text, "#") && !strings.Contains(text, "\n#") {
		return text, nil
	}
	first := surveyFirstCells(text, h.separator)
	var body strings.Builder
	number := h.line
	for line := range strings.Lines(text) {
		number++
		if strings.HasPrefix(line, "#") {
			if cell := spreadsheetError.FindString(line); cell != "" {
				return "", t.Errorf(number, "%s is a spreadsheet's error, not a value", cell)
			}
			cells := splitLine(" "+line, h.separator)
			if h.fits(cells, columns) && !first.commentedOut(cells[0]) {
				body.WriteByte(' ')
			}
		}
		body.WriteString(line)
	}
	return body.String(), nil
}

// fits reports whether the cells after the first have numbers wherever a row has.
func (h *header) fits(cells []string, columns []Column) bool {
	if len(cells) < 2 || len(cells) > len(h.headings) {
		return false
	}
	for i, place := range h.places {
		if place <= 0 || columns[i].Text {
			continue
		}
		if place >= len(cells) || !isNumber(cells[place]) {
			return false
		}
	}
	return true
}

// firstCells is what the rows without a # begin with.
type firstCells struct {
	numbers bool
	names   map[string]bool
}

func surveyFirstCells(body string, separator rune) firstCells {
	first := firstCells{names: map[string]bool{}}
	for line := range strings.Lines(body) {
		cell, _, _ := strings.Cut(strings.TrimSpace(line), string(separator))
		if _, err := setting.ParseNumber(cell); err == nil {
			first.numbers = true
		} else if !strings.HasPrefix(cell, "#") {
			first.names[cell] = true
		}
	}
	return first
}

// commentedOut reports whether a first cell is like those of the other rows, with a # put before it.
func (f firstCells) commentedOut(cell string) bool {
	rest := strings.TrimPrefix(strings.TrimSpace(cell), "#")
	if rest == "" || rest[0] == ' ' {
		return true
	}
	rest = strings.TrimLeft(rest, "# ")
	return rest != "" && f.names[rest] || f.numbers && isNumber(rest)
}
