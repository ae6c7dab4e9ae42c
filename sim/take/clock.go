package take

import (
	"errors"
	"fmt"
	"math"

	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// errSeenEnough ends a look at a table's first rows.
var errSeenEnough = errors.New("seen enough")

// unixTimes are those of the years 2001 to 2099. In each unit they lie far from those in the next.
var unixTimes = setting.Range{Min: 1e9, Max: 4.1e9, Unit: "s"}

var unixUnits = []struct {
	name    string
	seconds float64
}{{"seconds", 1}, {"milliseconds", 1e-3}, {"microseconds", 1e-6}, {"nanoseconds", 1e-9}}

// tableClock turns the times of a table into those of its take.
type tableClock struct {
	origin float64 // the table's time at the take's time 0
	scale  float64
	notice string
}

// findClock keeps times that a take can hold. Later ones are a computer's clock, and count from the earliest.
func findClock(text files.Text, columns []files.Column) tableClock {
	earliest := math.Inf(1)
	hasUnit := false
	_ = text.Rows(columns, func(row files.Row) error { // a mistake is reported when the rows are read
		earliest = min(earliest, row.Values[timeColumn])
		hasUnit = row.Units[timeColumn] != ""
		if earliest <= Longest {
			return errSeenEnough
		}
		return nil
	})
	if hasUnit && earliest > Longest {
		return tableClock{origin: earliest, scale: 1, notice: "Its times count from the earliest."}
	}
	for _, unit := range unixUnits {
		if unixTimes.Contains(earliest * unit.seconds) {
			notice := fmt.Sprintf("Its times are read as Unix %s, and count from the earliest.", unit.name)
			return tableClock{origin: earliest, scale: unit.seconds, notice: notice}
		}
	}
	return tableClock{scale: 1}
}

func (c tableClock) seconds(row files.Row) (float64, error) {
	seconds := (row.Values[timeColumn] - c.origin) * c.scale
	err := setting.Range{Max: Longest, Unit: "s"}.Check("t", seconds)
	if seconds > Longest && row.Units[timeColumn] == "" {
		err = fmt.Errorf(`%w; for another unit, name the column "t [ms]", "t [us]" or "t [ns]"`, err)
	}
	return seconds, err
}
