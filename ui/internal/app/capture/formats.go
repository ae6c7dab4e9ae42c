package capture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"drone-sim/sim/files"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// appendFile makes the file and its folder if they are not there.
func appendFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return files.Unwritten(path, err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return files.Unwritten(path, err)
	}
	_, err = file.Write(content)
	return files.Unwritten(path, cmp.Or(err, file.Close()))
}

// table is a CSV file, which exists once it has a row.
type table struct {
	path, heading string
	pending       bytes.Buffer
	rows          *csv.Writer
}

func cells(numbers ...float64) (row []string) {
	for _, number := range numbers {
		row = append(row, strconv.FormatFloat(geom.Round(number, 9), 'f', -1, 64))
	}
	return row
}

// add only writes to memory.
func (t *table) add(row []string) {
	if t.rows == nil {
		t.pending.WriteString(t.heading + "\n")
		t.rows = csv.NewWriter(&t.pending)
	}
	_ = t.rows.WriteAll([][]string{row}) // a Buffer cannot fail
}

func (t *table) flushIfFull() error {
	const full = 1 << 16 // bytes
	if t.pending.Len() < full {
		return nil
	}
	return t.flush()
}

func (t *table) flush() error {
	if t.pending.Len() == 0 {
		return nil
	}
	defer t.pending.Reset()
	return appendFile(t.path, t.pending.Bytes())
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, picture) // it has pixels, and a Buffer cannot fail
	return file.Bytes()
}

func appendFloats(b []byte, values ...float32) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
	}
	return b
}

// encodePFM takes rows from the top. The standard stores the bottom one first.
func encodePFM(values []float32, width int, topFirst bool) []byte {
	height := len(values) / width
	file := fmt.Appendf(make([]byte, 0, 4*len(values)+32), "Pf\n%d %d\n-1.0\n", width, height)
	for row := range height {
		if !topFirst {
			row = height - 1 - row
		}
		file = appendFloats(file, values[row*width:][:width]...)
	}
	return file
}

// encodeFLO writes Middlebury's format for optical flow, whose rows run from the top.
func encodeFLO(flow [][2]float32, width int) []byte {
	file := append(make([]byte, 0, 12+8*len(flow)), "PIEH"...)
	file = binary.LittleEndian.AppendUint32(file, uint32(width))
	file = binary.LittleEndian.AppendUint32(file, uint32(len(flow)/width))
	for _, move := range flow {
		file = appendFloats(file, move[:]...)
	}
	return file
}

// pointSize is the bytes of x, y, z and intensity as floats, the ID, and red, green, blue and opacity.
const pointSize = 24

// packPoints leaves out the rays that met nothing.
func packPoints(scan *sensor.Scan) (points []byte) {
	for i := range scan.Points {
		if p := &scan.Points[i]; p.ID != sensor.Sky {
			at := p.Position
			points = appendFloats(points, float32(at.X), float32(at.Y), float32(at.Z), p.Intensity)
			points = binary.LittleEndian.AppendUint32(points, uint32(p.ID))
			points = append(points, p.Label[0], p.Label[1], p.Label[2], 0xFF)
		}
	}
	return points
}

func encodePLY(scan *sensor.Scan) []byte {
	points := packPoints(scan)
	file := fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\nelement vertex %d\n", len(points)/pointSize)
	for _, property := range []string{
		"float x", "float y", "float z", "float intensity", "int id",
		"uchar red", "uchar green", "uchar blue", "uchar alpha",
	} {
		file = fmt.Appendf(file, "property %s\n", property)
	}
	return append(append(file, "end_header\n"...), points...)
}
