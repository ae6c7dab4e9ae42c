package files

import (
	"fmt"
	"regexp"
	"strings"

	"drone-sim/sim/setting"
)

var (
	// doubtful is a number whose one mark may stand before decimals or before thousands.
	doubtful = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped is a number with separators between its thousands.
	grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(?:(,)\d{3}(?:,\d{3})*(?:\.\d*)?|(\.)\d{3}(?:\.\d{3})*(?:,\d*)?|` +
		`([ '’\x{A0}\x{202F}])\d{3}(?:[ '’\x{A0}\x{202F}]\d{3})*(?:[.,]\d*)?)$`)
)

// parseGrouped reads a number that may have separators between its thousands. It takes a lone mark for a decimal one.
// It also returns the decimal mark that the number shows, or "" for none.
func parseGrouped(cell string) (value float64, decimalMark string, err error) {
	value, err = setting.ParseNumber(cell)
	if err != nil {
		marks := grouped.FindStringSubmatch(cell)
		if marks == nil {
			return 0, "", err
		}
		separator := strings.Join(marks[1:], "")
		cell = strings.ReplaceAll(cell, separator, "")
		decimalMark = otherMark(separator)
		value, err = setting.ParseNumber(cell)
	}
	if at := strings.IndexAny(cell, ".,"); at >= 0 {
		decimalMark = cell[at : at+1]
	}
	return value, decimalMark, err
}

func otherMark(mark string) string {
	switch mark {
	case ".":
		return ","
	case ",":
		return "."
	}
	return ""
}

func isNumber(cell string) bool {
	_, _, err := parseGrouped(strings.TrimSpace(cell))
	return err == nil
}

// loneMark returns the mark of a doubtful number, or "" for any other.
func loneMark(cell string) string {
	at := len(cell) - len(",000")
	if at < 1 || cell[at] != '.' && cell[at] != ',' || !doubtful.MatchString(cell) {
		return ""
	}
	return cell[at : at+1]
}

// markMeaning is what the mark in a number such as 4,000 stands before.
type markMeaning int

const (
	beforeDecimals markMeaning = iota + 1
	beforeThousands
	beforeEither
)

// numberReader reads the numbers of one table. Those that are clear tell how to read the doubtful ones.
type numberReader struct {
	body     string
	header   *header
	columns  []Column
	meanings map[string]markMeaning
}

func (n *numberReader) parse(cell string) (float64, error) {
	if mark := loneMark(cell); mark != "" {
		if n.meanings[mark] == 0 {
			n.meanings[mark] = n.survey(mark)
		}
		whole := strings.Replace(cell, mark, "", 1)
		switch n.meanings[mark] {
		case beforeDecimals: // as it is written
		case beforeThousands:
			cell = whole
		case beforeEither:
			return 0, fmt.Errorf("%q may be %s or %s; save the table with no thousands separators, or with more decimals",
				cell, whole, strings.TrimSuffix(strings.TrimRight(strings.Replace(cell, mark, ".", 1), "0"), "."))
		}
	}
	value, _, err := parseGrouped(cell)
	return value, err
}

// survey looks through the table for what a mark means in it.
func (n *numberReader) survey(mark string) markMeaning {
	var otherIsDecimal, hundreds bool
	reader := newReader(n.body, n.header.separator)
	for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
		for i, place := range n.header.places {
			if place < 0 || place >= len(cells) || n.columns[i].Text {
				continue
			}
			cell := strings.TrimSpace(cells[place])
			value, shown, err := parseGrouped(cell)
			if err != nil || loneMark(cell) != "" {
				continue
			}
			if shown == mark {
				return beforeDecimals
			}
			otherIsDecimal = otherIsDecimal || shown != ""
			hundreds = hundreds || value >= 100 || value <= -100
		}
	}
	// A spreadsheet puts semicolons between the columns where the comma is the decimal mark.
	semicolons := n.header.separator == ';'
	switch {
	case otherIsDecimal:
		return beforeThousands
	case mark == "," && !semicolons, mark == "." && semicolons && hundreds:
		return beforeEither
	}
	return beforeDecimals
}
