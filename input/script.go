package input

import (
	"cmp"
	"sort"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// scriptLimit is the size in bytes past which a script is refused: hours at 60 rows a second.
const scriptLimit = 64 << 20

// Script is a list of timed stick positions. It is a [sim.Script].
type Script struct {
	times  []float64
	sticks []sim.Sticks
}

// LoadScript reads a CSV file with the columns t, yaw, throttle, roll and pitch.
func LoadScript(path string) (*Script, error) {
	text, err := files.ReadText(path, scriptLimit)
	if err != nil {
		return nil, err
	}
	return parseScript(text)
}

func parseScript(text files.Text) (*Script, error) {
	s, stick := &Script{}, setting.Range{Min: -1, Max: 1}
	err := text.Rows(files.Columns("t", "yaw", "throttle", "roll", "pitch"), func(row files.Row) error {
		t, v := row.Values[0], row.Values[1:]
		err := cmp.Or(
			setting.Range{Max: 1e7, Unit: "s"}.Check("t", t),
			stick.Check("yaw", v[0]), stick.Check("throttle", v[1]), stick.Check("roll", v[2]), stick.Check("pitch", v[3]),
		)
		if err != nil {
			return text.Errorf(row.Line, "%v", err)
		}
		if t < s.end() {
			return text.Errorf(row.Line, "t: %s comes after %s; put the rows in order of time",
				setting.Format(t), setting.Format(s.end()))
		}
		s.times = append(s.times, t)
		s.sticks = append(s.sticks, sim.Sticks{Yaw: v[0], Throttle: v[1], Roll: v[2], Pitch: v[3]})
		return nil
	})
	if err == nil && len(s.times) == 0 {
		err = text.Errorf(0, "has a header but no rows")
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// end returns the time of the last row, in seconds.
func (s *Script) end() float64 {
	if len(s.times) == 0 {
		return 0
	}
	return s.times[len(s.times)-1]
}

// At returns the latest row at or before a time. Before the first the sticks are centred.
func (s *Script) At(seconds float64) sim.Sticks {
	const rounding = 1e-9
	next := sort.SearchFloat64s(s.times, seconds+rounding)
	if next == 0 {
		return sim.Sticks{}
	}
	return s.sticks[next-1]
}
