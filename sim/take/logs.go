package take

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const (
	tumHeader    = "timestamp tx ty tz qx qy qz qw"
	tumNumbers   = 8
	kittiNumbers = 12

	polynomialTerms = 8
	polynomialRate  = 60 // samples a second
)

// readForeign reads the kinds of file that do not name a time and a position. For any other it returns refusal.
func (r *tableReader) readForeign(text files.Text, refusal error) ([]track, error) {
	if _, _, err := text.Headings(polynomialColumns()); err == nil {
		return r.readPolynomials(text)
	}
	if len(firstNumbers(text)) == kittiNumbers {
		return nil, text.Errorf(1, "has no header, and 12 numbers in a row like KITTI's poses, which have no times; "+
			"convert it to a TUM trajectory, or begin the table with a line that names t, x, y and z")
	}
	return nil, refusal
}

// isBareTUM reports whether a table has TUM's rows, which end in a unit quaternion, and no comment that heads them.
func isBareTUM(text files.Text) bool {
	numbers := firstNumbers(text)
	if len(numbers) != tumNumbers || math.Abs(floats.Norm(numbers[4:], 2)-1) > 0.01 {
		return false
	}
	found, unused, err := text.Headings(tableColumns())
	found = slices.DeleteFunc(found, func(heading string) bool { return heading == "" })
	return err != nil || len(found)+len(unused) != tumNumbers
}

// firstNumbers returns the first line that is no comment, if that holds only numbers with spaces between them.
func firstNumbers(text files.Text) (numbers []float64) {
	for line := range strings.Lines(text.Content) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for field := range strings.FieldsSeq(line) {
			number, err := setting.ParseNumber(field)
			if err != nil || len(numbers) > kittiNumbers {
				return nil
			}
			numbers = append(numbers, number)
		}
		if numbers != nil {
			break
		}
	}
	return numbers
}

func polynomialColumns() []files.Column {
	names := []string{"duration"}
	for _, quantity := range []string{"x", "y", "z", "yaw"} {
		for power := range polynomialTerms {
			names = append(names, fmt.Sprintf("%s^%d", quantity, power))
		}
	}
	return files.Columns(names...)
}

// readPolynomials reads a Crazyswarm trajectory. Each row is a piece: its duration, then X, Y, Z and yaw as
// polynomials of the time since the piece began.
func (r *tableReader) readPolynomials(text files.Text) ([]track, error) {
	columns := polynomialColumns()
	drone := importer{track: track{name: sim.Fleet{}.Badge(0).Name}, velocity: true}
	start := 0.0
	err := text.Rows(columns, func(row files.Row) error {
		duration := row.Values[0]
		if err := (setting.Range{Max: Longest - start, Unit: "s"}).Check("duration", duration); err != nil {
			return text.Errorf(row.Line, "%v", err)
		}
		if err := r.reserve(int(duration*polynomialRate) + 2); err != nil {
			return text.Errorf(row.Line, "%v", err)
		}
		err := Times(0, duration, polynomialRate, func(seconds float64) error {
			pose := polynomialPose(row.Values[1:], seconds)
			if !(geom.Length(pose.Position) <= farthest && math.Abs(pose.Attitude.Real) <= 1) {
				return text.Errorf(row.Line, "the piece goes farther than %.0f m, or turns without end", farthest)
			}
			drone.add(sample{start + seconds, pose})
			return nil
		})
		start += duration
		return err
	})
	if err != nil {
		return nil, err
	}
	r.noteUnused(text, columns)
	return finishAll(text, []*importer{&drone})
}

func polynomialPose(coefficients []float64, seconds float64) sim.Pose {
	var values, slopes [4]float64
	for i := range values {
		for power := polynomialTerms - 1; power >= 0; power-- {
			slopes[i] = slopes[i]*seconds + values[i]
			values[i] = values[i]*seconds + coefficients[i*polynomialTerms+power]
		}
	}
	attitude := geom.FromEuler(0, 0, values[3])
	return sim.Pose{
		Position: r3.Vec{X: values[0], Y: values[1], Z: values[2]},
		Velocity: r3.Vec{X: slopes[0], Y: slopes[1], Z: slopes[2]},
		Attitude: attitude, Camera: attitude, FOV: math.Pi / 2, Focus: defaultFocus, Colour: sim.Colour{255, 255, 255},
	}
}
