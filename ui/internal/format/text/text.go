// Package text writes numbers and messages for people to read.
package text

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Fixed writes a number with some decimals, and never as minus zero.
func Fixed(value float64, decimals int) string {
	return strconv.FormatFloat(geom.Round(value, decimals), 'f', decimals, 64)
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
	_, size := utf8.DecodeRuneInString(text)
	if !strings.ContainsAny(word, "./") {
		text = strings.ToUpper(text[:size]) + text[size:]
	}
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Clock writes seconds as minutes, seconds and tenths: "1:05.3".
func Clock(seconds float64) string {
	tenths := int(max(0, seconds)*10 + 1e-6)
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}

// Timecode writes seconds after midnight as "01:00:05.32".
func Timecode(seconds float64) string {
	hundredths := int(math.Round(seconds * 100))
	return fmt.Sprintf("%02d:%02d:%02d.%02d", hundredths/360000, hundredths/6000%60, hundredths/100%60, hundredths%100)
}

var timecodePattern = regexp.MustCompile(`^([01]?\d|2[0-3]):([0-5]?\d):([0-5]?\d(?:[.,]\d+)?)$`)

// ParseTimecode reads what [Timecode] writes. It takes no frames, since their rate is not known.
func ParseTimecode(text string) (seconds float64, err error) {
	parts := timecodePattern.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, errors.New("write hours, minutes and seconds, like 01:00:05.32")
	}
	for _, part := range parts[1:] {
		value, _ := setting.ParseNumber(part) // the pattern lets only numbers through
		seconds = 60*seconds + value
	}
	return seconds, nil
}

// When writes a time as near as a person needs it: "today 14:05", "3 Mar 14:05" or "3 Mar 2025".
func When(then, now time.Time) string {
	switch {
	case then.Year() != now.Year():
		return then.Format("2 Jan 2006")
	case then.YearDay() != now.YearDay():
		return then.Format("2 Jan 15:04")
	}
	return then.Format("today 15:04")
}

// ShortFolder returns the last two folders on the way to a file.
func ShortFolder(path string) string {
	folder := filepath.Dir(path)
	above := filepath.Dir(filepath.Dir(folder))
	if short, err := filepath.Rel(above, folder); err == nil && above != filepath.Dir(above) {
		return "…" + string(filepath.Separator) + short
	}
	return folder
}
