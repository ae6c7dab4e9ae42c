package take

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

const (
	tableLimit  = 512 << 20 // bytes of one CSV file, and of all that a zip unpacks to
	madeLimit   = 2_000_000 // samples that are made between the rows of one file
	longestName = 63        // bytes, which is what the lighting protocols carry
)

// importer packs one drone's rows as they come.
type importer struct {
	track
	samples  path
	last     tableRow
	rows     int
	leaps    int  // rows at the time of the one before, in another place
	velocity bool // the table gives it
}

func (m *importer) add(s sample) {
	if count := len(m.samples); count > 0 && !m.velocity {
		last := &m.samples[count-1]
		if s.Time > last.Time && s.Jumps == last.Jumps {
			last.Velocity = r3.Scale(1/(s.Time-last.Time), r3.Sub(s.Position, last.Position))
		}
	}
	if len(m.samples) == blockSamples {
		m.finish()
	}
	m.samples = append(m.samples, s)
}

func (m *importer) finish() track {
	m.blocks, m.samples = append(m.blocks, pack(m.samples)), m.samples[:0]
	return m.track
}

// tableReader reads the tables of one file, and gathers what a person should be told about them.
type tableReader struct {
	notes    []string
	unused   []string // headings
	cutNames []string
	made     int // samples between rows
}

func openCSV(path string) (t *Take, notice string, err error) {
	text, err := files.ReadText(path, tableLimit)
	if err != nil {
		return nil, "", err
	}
	var reader tableReader
	tracks, err := reader.read(text)
	if err != nil {
		return nil, "", err
	}
	return &Take{tracks: tracks}, reader.notice(path), nil
}

// read returns a track for each drone of a table, in the order that they first appear.
func (r *tableReader) read(text files.Text) ([]track, error) {
	if text.Header == "" && isBareTUM(text) {
		r.note("It has no header, and is read as a TUM trajectory: " + tumHeader + ".")
		text.Header = tumHeader
	}
	columns, err := chooseColumns(text)
	if err != nil {
		return r.readForeign(text, err)
	}
	clock := findClock(text, columns)
	r.note(clock.notice)
	r.noteUnused(text, columns)

	var drones []*importer
	known := map[string]*importer{}
	err = text.Rows(columns, func(row files.Row) error {
		key := cmp.Or(row.Cells[droneColumn], row.Cells[nameColumn], row.Cells[idColumn])
		drone := known[key]
		if drone == nil {
			if len(drones) == sim.MaxDrones {
				return text.Errorf(row.Line, "has more than %d drones", sim.MaxDrones)
			}
			name := r.usableName(droneName(row), len(drones))
			drone = &importer{track: track{name: name}, velocity: !math.IsNaN(row.Values[velocityColumn])}
			known[key] = drone
			drones = append(drones, drone)
		}
		next, err := readRow(row, columns, clock)
		if err == nil {
			err = r.addRow(drone, next)
		}
		if err != nil {
			return text.Errorf(row.Line, "%v", err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.noteDoubts(drones)
	return finishAll(text, drones)
}

func (r *tableReader) addRow(drone *importer, next tableRow) error {
	if len(drone.samples) > 0 {
		if next.Time < drone.last.Time {
			return fmt.Errorf("time runs backwards, from %s s to %s s",
				setting.Format(drone.last.Time), setting.Format(next.Time))
		}
		if next.Time == drone.last.Time && next.Position != drone.last.Position {
			drone.leaps++
		}
		turn := turnBetween(&drone.last, &next)
		if err := r.reserve(turn.parts - 1); err != nil {
			return err
		}
		for part := 1; part < turn.parts; part++ {
			drone.add(turn.after(part))
		}
	}
	drone.add(next.sample)
	drone.last = next
	drone.rows++
	return nil
}

// reserve keeps a small file from asking for any number of samples.
func (r *tableReader) reserve(samples int) error {
	r.made += samples
	if r.made > madeLimit {
		return fmt.Errorf("its turns or curves need more than the limit of %d poses between the rows", madeLimit)
	}
	return nil
}

func finishAll(text files.Text, drones []*importer) ([]track, error) {
	if len(drones) == 0 || len(drones[0].samples) == 0 {
		return nil, text.Errorf(0, "has a header but no rows")
	}
	tracks := make([]track, len(drones))
	for i, drone := range drones {
		tracks[i] = drone.finish()
	}
	return tracks, nil
}

func droneName(row files.Row) string {
	if name := row.Cells[nameColumn]; name != "" {
		return files.Uncell(name)
	}
	label := cmp.Or(row.Cells[droneColumn], row.Cells[idColumn])
	if _, err := setting.ParseNumber(label); err == nil {
		return "Drone " + label
	}
	return label
}

// usableName makes one line of a name, and cuts a long one at a character.
func (r *tableReader) usableName(name string, index int) string {
	name = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(name, "_"), unicode.IsControl), " ")
	if len(name) > longestName {
		name = strings.TrimSpace(strings.ToValidUTF8(name[:longestName], ""))
		r.cutNames = append(r.cutNames, name)
	}
	return cmp.Or(name, sim.Fleet{}.Badge(index).Name)
}

func (r *tableReader) note(sentence string) {
	if sentence != "" && !slices.Contains(r.notes, sentence) {
		r.notes = append(r.notes, sentence)
	}
}

func (r *tableReader) noteUnused(text files.Text, columns []files.Column) {
	_, unused, _ := text.Headings(columns) // they have been found before
	r.unused = append(r.unused, unused...)
}

func (r *tableReader) notice(path string) string {
	if len(r.unused) > 0 {
		r.note("These columns are not used: " + quotedList(r.unused) + ".")
	}
	if len(r.cutNames) > 0 {
		r.note(fmt.Sprintf("Names are cut to the %d bytes that lighting protocols carry: %s.",
			longestName, quotedList(r.cutNames)))
	}
	if len(r.notes) == 0 {
		return ""
	}
	return path + ": " + strings.Join(r.notes, " ")
}

// quotedList names each item once, up to as many as anyone would read.
func quotedList(items []string) string {
	const most = 100
	var list []string
	for _, item := range items {
		quoted := fmt.Sprintf("%.63q", item)
		if slices.Contains(list, quoted) {
			continue
		}
		if len(list) == most {
			return strings.Join(list, ", ") + " and more"
		}
		list = append(list, quoted)
	}
	return strings.Join(list, ", ")
}
