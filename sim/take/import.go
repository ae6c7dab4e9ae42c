package take

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/maruel/natural"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

const (
	tableLimit   = 512 << 20 // bytes of one CSV file, and of all that a zip unpacks to
	defaultFocus = 5         // m
)

var (
	timeUnits   = map[string]float64{"s": 1, "sec": 1, "seconds": 1, "ms": 1e-3, "msec": 1e-3}
	lengthUnits = map[string]float64{"m": 1, "cm": 0.01, "mm": 1e-3, "ft": 0.3048}
	angleUnits  = map[string]float64{"rad": 1, "deg": math.Pi / 180, "°": math.Pi / 180, "degrees": math.Pi / 180}
)

// The places of the columns in a row.
const (
	timeColumn     = 0
	positionColumn = 1
	attitudeColumn = 4
	cameraColumn   = 7
	fovColumn      = 10
	focusColumn    = 11
	velocityColumn = 12
	colourColumn   = 15
	droneColumn    = 18
	nameColumn     = 19
)

func tableColumns() []files.Column {
	columns := []files.Column{{Name: "t", Aliases: []string{"time", "seconds"}, Units: timeUnits}}
	add := func(names string, optional bool, units map[string]float64) {
		for name := range strings.FieldsSeq(names) {
			columns = append(columns, files.Column{Name: name, Optional: optional, Units: units})
		}
	}
	add("x y z", false, lengthUnits)
	add("roll pitch yaw camera_roll camera_pitch camera_yaw fov", true, angleUnits)
	add("focus", true, lengthUnits)
	add("vx vy vz", true, map[string]float64{"m/s": 1})
	add("red green blue", true, nil)
	return append(columns, files.Column{Name: "drone", Optional: true, Text: true}, files.Column{Name: "name", Optional: true, Text: true})
}

// importer packs one drone's rows as they come.
type importer struct {
	track
	samples  path
	velocity bool // the table gives it
}

func (m *importer) add(s sample) {
	if count := len(m.samples); count > 0 && !m.velocity {
		last := &m.samples[count-1]
		if s.Time > last.Time {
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

func openCSV(path string) (*Take, error) {
	text, err := files.ReadText(path, tableLimit)
	if err != nil {
		return nil, err
	}
	tracks, err := readTable(text)
	if err != nil {
		return nil, err
	}
	return &Take{tracks: tracks}, nil
}

// readTable returns a track for each drone of a table, in the order that they first appear.
func readTable(text files.Text) ([]track, error) {
	var drones []*importer
	known, columns := map[string]*importer{}, tableColumns()
	err := text.Rows(columns, func(row files.Row) error {
		key := cmp.Or(row.Cells[droneColumn], row.Cells[nameColumn])
		m := known[key]
		if m == nil {
			m = &importer{track: track{name: droneName(row, len(drones))}, velocity: !math.IsNaN(row.Values[velocityColumn])}
			known[key], drones = m, append(drones, m)
			if len(drones) > sim.MaxDrones {
				return text.Errorf(row.Line, "has more than %d drones", sim.MaxDrones)
			}
		}
		s, err := rowSample(row, columns)
		if err != nil {
			return text.Errorf(row.Line, "%v", err)
		}
		if count := len(m.samples); count > 0 && s.Time < m.samples[count-1].Time {
			return text.Errorf(row.Line, "time runs backwards, from %s s to %s s",
				setting.Format(m.samples[count-1].Time), setting.Format(s.Time))
		}
		m.add(s)
		return nil
	})
	if err == nil && len(drones) == 0 {
		err = text.Errorf(0, "has a header but no rows")
	}
	if err != nil {
		return nil, err
	}
	tracks := make([]track, len(drones))
	for i, m := range drones {
		tracks[i] = m.finish()
	}
	return tracks, nil
}

func droneName(row files.Row, index int) string {
	name := cmp.Or(files.Uncell(row.Cells[nameColumn]), row.Cells[droneColumn])
	if _, err := setting.ParseNumber(name); err == nil && row.Cells[nameColumn] == "" {
		name = "Drone " + name
	}
	return usableName(name, index)
}

func usableName(name string, index int) string {
	if setting.CheckName("name", name) != nil || name == "" {
		return sim.Fleet{}.Badge(index).Name
	}
	return name
}

// rowSample fills what a row lacks: level, facing upstage, white, with the camera as the airframe.
func rowSample(row files.Row, columns []files.Column) (sample, error) {
	v := row.Values
	or := func(column int, fallback float64) float64 {
		if math.IsNaN(v[column]) {
			return fallback
		}
		return v[column]
	}
	for i, value := range v[:droneColumn] {
		accepted := setting.Range{Min: -farthest, Max: farthest}
		switch {
		case i == timeColumn:
			accepted = setting.Range{Max: Longest, Unit: "s"}
		case i >= colourColumn:
			accepted = setting.Range{Max: 255}
		case attitudeColumn <= i && i <= fovColumn && math.Abs(value) > 2*math.Pi+0.01 && row.Units[i] == "":
			return sample{}, fmt.Errorf("%s: %s is too large for radians; name the column \"%[1]s [deg]\" or \"%[1]s [rad]\"",
				columns[i].Name, setting.Format(value))
		}
		if err := accepted.Check(columns[i].Name, or(i, 0)); err != nil {
			return sample{}, err
		}
	}
	roll := or(attitudeColumn, 0)
	pitch := or(attitudeColumn+1, 0)
	yaw := or(attitudeColumn+2, math.Pi/2)
	level := func(i int) uint8 { return uint8(or(colourColumn+i, 255) + 0.5) }
	return sample{v[timeColumn], sim.Pose{
		Position: geom.XYZ(v[positionColumn:]).Vec(), Velocity: r3.Vec{
			X: or(velocityColumn, 0), Y: or(velocityColumn+1, 0), Z: or(velocityColumn+2, 0),
		},
		Attitude: geom.FromEuler(roll, pitch, yaw),
		Camera:   geom.FromEuler(or(cameraColumn, roll), or(cameraColumn+1, pitch), or(cameraColumn+2, yaw)),
		FOV:      or(fovColumn, math.Pi/2), Focus: or(focusColumn, defaultFocus), Colour: sim.Colour{level(0), level(1), level(2)},
	}}, nil
}

func openSkybrush(path string) (*Take, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, files.Explain(path, err)
	}
	defer archive.Close()
	return readSkybrush(path, &archive.Reader)
}

// readSkybrush reads one CSV file for each drone, in the natural order of their names.
func readSkybrush(path string, archive *zip.Reader) (*Take, error) {
	entries := slices.DeleteFunc(slices.Clone(archive.File), func(f *zip.File) bool {
		return !strings.HasSuffix(strings.ToLower(f.Name), ".csv") || strings.HasPrefix(f.FileInfo().Name(), ".")
	})
	size := 0.0 // the zip reader fails on an entry that is larger than it says
	for _, entry := range entries {
		size += float64(entry.UncompressedSize64)
	}
	if size > tableLimit {
		return nil, &files.Error{Path: path, Problem: fmt.Sprintf("unpacks to more than the limit of %d MB", tableLimit>>20)}
	}
	if len(entries) < 1 || len(entries) > sim.MaxDrones {
		problem := fmt.Sprintf("holds %d CSV files; a Skybrush zip has one for each drone, up to %d", len(entries), sim.MaxDrones)
		return nil, &files.Error{Path: path, Problem: problem}
	}
	slices.SortStableFunc(entries, func(a, b *zip.File) int { return natural.Compare(a.Name, b.Name) })
	t := &Take{}
	for i, entry := range entries {
		text, err := entryText(path+"/"+entry.Name, entry)
		if err != nil {
			return nil, err
		}
		tracks, err := readTable(text)
		if err != nil {
			return nil, err
		}
		if len(tracks) > 1 {
			return nil, text.Errorf(0, "has several drones; in a zip each has a file of its own")
		}
		file := entry.FileInfo().Name()
		t.tracks = append(t.tracks, track{usableName(file[:len(file)-len(".csv")], i), tracks[0].blocks})
	}
	return t, nil
}

// entryText gives an entry the header that Skybrush lets it leave out.
func entryText(path string, entry *zip.File) (files.Text, error) {
	reader, err := entry.Open()
	if err != nil {
		return files.Text{}, files.Explain(path, err)
	}
	defer reader.Close()
	data, err := io.ReadAll(reader)
	if err != nil {
		return files.Text{}, files.Explain(path, err)
	}
	text, err := files.DecodeText(path, data)
	line, _, _ := strings.Cut(text.Content, "\n")
	cells := strings.Split(line, ",")
	if _, notNumber := setting.ParseNumber(cells[0]); notNumber == nil {
		names := strings.Split(skybrushHeader, ",")
		text.Header = strings.Join(names[:min(len(names), len(cells))], ",")
	}
	return text, err
}
