// Package text writes numbers and messages for people to read.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Fixed writes a number with some decimals, and never as minus zero.
func Fixed(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', decimals, 64)
}

// Triple writes three numbers with some decimals.
func Triple(values [3]float64, decimals int) string {
	return Fixed(values[0], decimals) + ", " + Fixed(values[1], decimals) + ", " + Fixed(values[2], decimals)
}

// Slots writes a run of DMX slots: "7", or "7-8".
func Slots(first, count int) string {
	if count == 1 {
		return strconv.Itoa(first)
	}
	return fmt.Sprintf("%d-%d", first, first+count-1)
}

// Sentence returns a text with a capital letter and a full stop. A path keeps its case.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if _, size := utf8.DecodeRuneInString(text); !strings.ContainsAny(word, "./") {
		text = strings.ToUpper(text[:size]) + text[size:]
	}
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}
