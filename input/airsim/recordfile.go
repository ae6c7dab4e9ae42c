package airsim

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"drone-sim/sim/files"
)

const (
	maxRecordBytes = 20e9
	diskBlock      = 4096 // bytes that even the smallest file takes
)

// The columns of airsim_rec.txt before its last, ImageFile. Those of a car are there if any vehicle is one.
var (
	poseColumns = []string{"VehicleName", "TimeStamp", "POS_X", "POS_Y", "POS_Z", "Q_W", "Q_X", "Q_Y", "Q_Z"}
	carColumns  = []string{"Throttle", "Steering", "Brake", "Gear", "Handbrake", "RPM", "Speed"}
)

var (
	unsafeInName = regexp.MustCompile(`[^\pL\pN _.-]`)
	unsafeInCell = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ", `"`, "'")
)

// recordFile is one recording on disk. It keeps nothing back, and a row is appended only after its images, so what
// it holds is whole whenever the program ends.
type recordFile struct {
	root    *os.Root
	folder  string // within that
	table   *os.File
	columns int   // before the last
	bytes   int64 // so far
	serial  int64 // of the last image: the wall time in ns, since a reset repeats the world's
}

// createRecordFile makes a folder, named for the time, within another.
func createRecordFile(root *os.Root, parent string, now time.Time, cars bool) (*recordFile, error) {
	if err := root.MkdirAll(parent, 0o777); err != nil {
		return nil, err
	}
	name := filepath.Join(parent, now.Format("2006-01-02-15-04-05"))
	f := &recordFile{root: root, folder: name}
	err := root.Mkdir(f.folder, 0o777)
	for number := 2; errors.Is(err, fs.ErrExist); number++ {
		f.folder = fmt.Sprint(name, "_", number)
		err = root.Mkdir(f.folder, 0o777)
	}
	if err != nil {
		return nil, err
	}
	if err = root.Mkdir(filepath.Join(f.folder, "images"), 0o777); err != nil {
		return nil, err
	}
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL | os.O_APPEND
	if f.table, err = root.OpenFile(filepath.Join(f.folder, "airsim_rec.txt"), flags, 0o666); err != nil {
		return nil, err
	}
	header := poseColumns
	if cars {
		header = slices.Concat(poseColumns, carColumns)
	}
	f.columns = len(header)
	if err = f.appendRow(header, "ImageFile"); err != nil {
		return nil, errors.Join(err, f.table.Close())
	}
	return f, nil
}

// cells returns a vehicle's row, but for its images.
func (v visit) cells() []string {
	p := v.pose()
	cells := []string{files.Cell(unsafeInCell.Replace(v.drone.Name())), fmt.Sprint(stamp(v.world.Time()) / 1e6)}
	add := func(values ...float64) {
		for _, value := range values {
			cells = append(cells, strconv.FormatFloat(value, 'g', -1, 32))
		}
	}
	add(p.Position.X, p.Position.Y, p.Position.Z)
	add(p.Orientation.Real, p.Orientation.Imag, p.Orientation.Jmag, p.Orientation.Kmag)
	if v.hovers {
		return cells
	}
	car, handbrake := v.carState(), 0.0
	if car.Handbrake {
		handbrake = 1
	}
	add(v.controls.Throttle, v.controls.Steering, v.controls.Brake, float64(car.Gear), handbrake)
	cells = append(cells, "") // the car has no engine to give an RPM
	add(car.Speed)
	return cells
}

// appendRow leaves empty the columns that it has no cells for.
func (f *recordFile) appendRow(cells []string, images ...string) error {
	row := make([]string, f.columns)
	copy(row, cells)
	count, err := f.table.WriteString(strings.Join(row, "\t") + "\t" + strings.Join(images, ";") + "\n")
	f.bytes += int64(count)
	return err
}

// addImage writes an image of a vehicle, and returns its name.
func (f *recordFile) addImage(vehicle string, image imageResponse, now time.Time) (string, error) {
	content, extension := image.Bytes, ".png"
	if image.AsFloat { // from the top row, as AirSim's read_pfm expects
		header := fmt.Appendf(nil, "Pf\n%d %d\n-1\n", image.Width, image.Height)
		content, _ = binary.Append(header, binary.LittleEndian, image.Floats) // floats always have a size
		extension = ".pfm"
	} else if !image.Compress {
		content = append(fmt.Appendf(nil, "P6\n%d %d\n255\n", image.Width, image.Height), image.Bytes...)
		extension = ".ppm"
	}
	name := fmt.Sprintf("img_%.24s_%.24s_%d", vehicle, image.Camera, image.Type)
	if image.Layer != "" {
		name += fmt.Sprintf("_%.24s", image.Layer)
	}
	f.serial = max(f.serial+1, now.UnixNano())
	name = fmt.Sprint(unsafeInName.ReplaceAllString(name, "_"), "_", f.serial, extension)
	f.bytes += int64(max(len(content), diskBlock))
	return name, writeWhole(f.root, filepath.Join(f.folder, "images", name), content)
}
