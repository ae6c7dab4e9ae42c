package take

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// noteDoubts tells of rows that may have gone to the wrong drone. They stay as written, since they may be meant.
func (r *tableReader) noteDoubts(drones []*importer) {
	var alike, single []string
	known := map[string]*importer{}
	moving := false
	for _, drone := range drones {
		plain := strings.TrimRight(strings.ToLower(norm.NFKC.String(drone.name)), ".")
		if other := known[plain]; other != nil && other.name != drone.name {
			alike = append(alike, other.name, drone.name)
		}
		known[plain] = drone
		if drone.rows == 1 {
			single = append(single, drone.name)
		}
		moving = moving || drone.rows > 1
		if drone.leaps*3 >= drone.rows {
			r.note("Many rows give another place at the same time. If they are several drones, add a column named drone.")
		}
	}
	if alike != nil {
		r.note("These names look alike, but are read as different drones: " + quotedList(alike) + ".")
	}
	if single != nil && moving {
		r.note("These drones have only one row, and stand still: " + quotedList(single) + ".")
	}
}
