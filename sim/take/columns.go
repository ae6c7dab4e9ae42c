package take

import (
	"math"
	"slices"
	"strings"

	"drone-sim/sim/files"
)

var (
	timeUnits = map[string]float64{
		"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "msec": 1e-3, "us": 1e-6, "µs": 1e-6, "usec": 1e-6, "ns": 1e-9, "nsec": 1e-9,
	}
	lengthUnits = map[string]float64{"m": 1, "cm": 0.01, "mm": 1e-3, "ft": 0.3048}
	speedUnits  = map[string]float64{"m/s": 1, "m s^-1": 1}
	angleUnits  = map[string]float64{"rad": 1, "deg": math.Pi / 180, "°": math.Pi / 180, "degrees": math.Pi / 180}
	noUnit      = map[string]float64{"-": 1} // so that "qx []" and "qx [-]" name qx
)

// The places of the columns in a row.
const (
	timeColumn       = 0
	positionColumn   = 1
	attitudeColumn   = 4
	cameraColumn     = 7
	fovColumn        = 10
	focusColumn      = 11
	velocityColumn   = 12
	quaternionColumn = 15
	colourColumn     = 19
	droneColumn      = 22
	nameColumn       = 23
	idColumn         = 24
)

// What flight logs put before the letter of an axis. Those with "rs" are EuRoC's, and those with "field" are ROS's.
const (
	positionPrefixes   = "p t p_ pos_ position_ position. p_rs_r_ field.pose.position. field.pose.pose.position."
	quaternionPrefixes = "q_ quat_ orientation_ orientation. q_rs_ field.pose.orientation. field.pose.pose.orientation."
	velocityPrefixes   = "v_rs_r_"
)

func tableColumns() []files.Column {
	columns := []files.Column{{
		Name: "t", Aliases: []string{"time", "seconds"}, Fallbacks: []string{"timestamp", "time_stamp", "stamp", "%time"}, Units: timeUnits,
	}}
	add := func(names string, units map[string]float64, prefixes string) {
		for name := range strings.FieldsSeq(names) {
			column := files.Column{Name: name, Optional: len(columns) >= attitudeColumn, Units: units}
			axis := name[len(name)-1:]
			for prefix := range strings.FieldsSeq(prefixes) {
				column.Fallbacks = append(column.Fallbacks, prefix+axis)
			}
			columns = append(columns, column)
		}
	}
	add("x y z", lengthUnits, positionPrefixes)
	add("roll pitch yaw camera_roll camera_pitch camera_yaw fov", angleUnits, "")
	add("focus", lengthUnits, "")
	add("vx vy vz", speedUnits, velocityPrefixes)
	add("qw qx qy qz", noUnit, quaternionPrefixes)
	add("red green blue", nil, "")
	return append(columns,
		files.Column{Name: "drone", Optional: true, Text: true},
		files.Column{Name: "name", Optional: true, Text: true},
		files.Column{Name: "id", Fallbacks: []string{"drone_id"}, Optional: true, Text: true},
	)
}

// chooseColumns returns the columns to read. Where a table says a thing in two ways, it leaves one out.
func chooseColumns(text files.Text) ([]files.Column, error) {
	columns := tableColumns()
	found, _, err := text.Headings(columns)
	if err != nil {
		return nil, err
	}
	hasAny := func(from, to int) bool { return strings.Join(found[from:to], "") != "" }
	leaveOut := func(from, to int) {
		for i := from; i < to; i++ {
			columns[i] = files.Column{Optional: true}
		}
	}
	if hasAny(attitudeColumn, cameraColumn) || slices.Contains(found[quaternionColumn:colourColumn], "") {
		leaveOut(quaternionColumn, colourColumn)
	}
	if found[idColumn] == "" || hasAny(droneColumn, idColumn) || idCountsRows(text, columns) {
		leaveOut(idColumn, len(columns))
	}
	return columns, nil
}

// idCountsRows reports whether the id column numbers the rows of one flight: no id comes twice, and time goes on.
func idCountsRows(text files.Text, columns []files.Column) bool {
	const enough = 1 << 16 // rows; far more than there can be drones
	seen := map[string]bool{}
	repeated := false
	var first, last float64
	_ = text.Rows(columns, func(row files.Row) error { // a mistake is reported when the rows are read
		last = row.Values[timeColumn]
		if len(seen) == 0 {
			first = last
		}
		repeated = seen[row.Cells[idColumn]]
		seen[row.Cells[idColumn]] = true
		if repeated || len(seen) == enough {
			return errSeenEnough
		}
		return nil
	})
	return !repeated && last > first
}
