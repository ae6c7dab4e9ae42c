package take

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/maruel/natural"

	"drone-sim/sim"
	"drone-sim/sim/files"
)

// Columns are the headings of the numbers that [AppendRow] writes.
const Columns = "t,drone,x,y,z,roll,pitch,yaw,vx,vy,vz,camera_roll,camera_pitch,camera_yaw,fov"

const skybrushHeader = "Time_msec,x [m],y [m],z [m],Red,Green,Blue"

// AppendRow adds the [Columns] of a pose to a line of CSV, in SI units. Drones count from 1.
func AppendRow(row []byte, seconds float64, drone int, p *sim.Pose) []byte {
	roll, pitch, yaw := p.Attitude.Euler()
	cameraRoll, cameraPitch, cameraYaw := p.Camera.Euler()
	for _, value := range [...]float64{
		seconds, float64(drone),
		p.Position.X, p.Position.Y, p.Position.Z, roll, pitch, yaw,
		p.Velocity.X, p.Velocity.Y, p.Velocity.Z,
		cameraRoll, cameraPitch, cameraYaw, p.FOV,
	} {
		row = append(appendNumber(row, value, billion), ',')
	}
	return row[:len(row)-1]
}

// Times calls visit for some times a second between two times, and for the last itself, until it fails.
func Times(from, to, rate float64, visit func(seconds float64) error) error {
	for sample, last := 0.0, math.Ceil((to-from)*rate-1e-9); sample <= last; sample++ {
		if err := visit(min(from+sample/rate, to)); err != nil {
			return err
		}
	}
	return nil
}

// Progress is told the share of an export that is done. An error from it ends the export.
type Progress func(share float64) error

// WriteCSV writes some rows a second for each drone: the [Columns], then focus, red, green, blue and name.
func (t *Take) WriteCSV(to io.Writer, rate float64, progress Progress) error {
	out, cursors, names := bufio.NewWriter(to), t.Cursors(), make([]string, len(t.tracks))
	for i, track := range t.tracks {
		var cell strings.Builder
		_ = csv.NewWriter(&cell).WriteAll([][]string{{files.Cell(track.name)}}) // a Builder cannot fail
		names[i] = cell.String()
	}
	rows := []byte(Columns + ",focus,red,green,blue,name\n")
	start, end := t.Span()
	err := Times(start, end, rate, func(seconds float64) error {
		for i := range cursors {
			p := cursors[i].At(seconds)
			rows = appendNumber(append(AppendRow(rows, seconds, i+1, &p), ','), p.Focus, 1e4)
			rows = append(append(appendColour(rows, p.Colour), ','), names[i]...)
		}
		_, err := out.Write(rows)
		rows = rows[:0]
		return cmp.Or(err, progress((seconds-start)/max(end-start, 1e-9)))
	})
	return cmp.Or(err, out.Flush())
}

func appendColour(row []byte, c sim.Colour) []byte {
	for _, level := range c {
		row = strconv.AppendInt(append(row, ','), int64(level), 10)
	}
	return row
}

// WriteSkybrush writes a zip with one CSV file of positions and colours for each drone, at some rows a second.
func (t *Take) WriteSkybrush(to io.Writer, rate float64, progress Progress) error {
	archive, cursors := zip.NewWriter(to), t.Cursors()
	const start = 0 // of a show, however late the take begins
	_, end := t.Span()
	for i, name := range t.skybrushNames() {
		entry, err := archive.CreateHeader(&zip.FileHeader{
			Name: name + ".csv", Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC),
		})
		if err != nil {
			return err
		}
		row, last := []byte(skybrushHeader+"\n"), -1.0
		err = Times(start, end, rate, func(seconds float64) error {
			milliseconds := math.Round(seconds * 1000)
			if milliseconds == last {
				return nil
			}
			p := cursors[i].At(milliseconds / 1000)
			last, row = milliseconds, appendNumber(row, milliseconds, 1)
			for _, value := range [...]float64{p.Position.X, p.Position.Y, p.Position.Z} {
				row = appendNumber(append(row, ','), value, 1e4)
			}
			_, err := entry.Write(append(appendColour(row, p.Colour), '\n'))
			row = row[:0]
			return cmp.Or(err, progress((float64(i)+(seconds-start)/max(end-start, 1e-9))/float64(len(cursors))))
		})
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

var unsafeInName = regexp.MustCompile(`[^\w -]+`)

// skybrushNames returns file names in ASCII. Skybrush sorts drones by name and refuses duplicates, so
// they are numbered unless they are in order already.
func (t *Take) skybrushNames() []string {
	names, ordered := make([]string, len(t.tracks)), true
	for i, track := range t.tracks {
		names[i] = cmp.Or(strings.TrimSpace(unsafeInName.ReplaceAllString(track.name, "_")), "_")
		if i > 0 && (!natural.Less(names[i-1]+".csv", names[i]+".csv") || strings.EqualFold(names[i-1], names[i])) {
			ordered = false
		}
	}
	for i := 0; i < len(names) && !ordered; i++ {
		names[i] = fmt.Sprintf("%04d %s", i+1, names[i])
	}
	return names
}
