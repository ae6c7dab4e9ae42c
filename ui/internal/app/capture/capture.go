// Package capture writes what a show's sensors read to a folder.
package capture

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

// Options say what is captured, and how.
type Options struct {
	Folder   string
	Seconds  float64
	TopFirst bool // the rows of PFM files are in AirSim's order
	Rosbag   bool
	Labels   bool // each picture's objects, and a COCO file
	Flow     bool // from each picture to the next
	Vary     bool // the seed changes light and materials
}

// Capture is a folder that is being filled.
type Capture struct {
	options  Options
	show     *show.Show
	layers   []*sensor.Annotation
	spots    *dmx.Spots
	channels []*channel
	contacts *table
	index    index
	bag      *bag         // nil for none
	coco     *coco        // likewise
	scene    *scene.Scene // as the sensors see it; nil before the first sample
}

// channel is one sensor's share of the capture.
type channel struct {
	sensor.Spec
	next    int    // sample
	folder  string // within the capture's
	table   *table
	picture sensor.Picture
	scan    sensor.Scan
	earlier *sim.DroneState
	entry   *indexSensor
}

func (c *channel) due() float64 { return float64(c.next) / c.SampleRate() }

// file returns the path of one of a frame's files, within the capture's folder.
func (c *channel) file(kind string, frame int, extension string) string {
	return filepath.Join(c.folder, kind, fmt.Sprintf("%06d.%s", frame, extension))
}

// Start makes the folder, which must not hold anything yet.
func Start(s *show.Show, options Options) (c *Capture, err error) {
	if entries, _ := os.ReadDir(options.Folder); len(entries) > 0 {
		return nil, &files.Error{Path: options.Folder, Problem: "is not empty, and a capture replaces nothing; choose another folder"}
	}
	c = &Capture{options: options, show: s, spots: dmx.NewSpots(s.Output.Heads), index: newIndex(s, options)}
	if c.layers, err = s.OpenLayers(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(options.Folder, 0o777); err != nil {
		return nil, files.Explain(options.Folder, err)
	}
	first := slices.IndexFunc(s.Sensors, func(spec sensor.Spec) bool { return spec.Kind == sensor.Camera })
	for i, spec := range s.Sensors {
		spec.Shading = cmp.Or(spec.Shading, s.Shading)
		entry := &indexSensor{Name: spec.Name, Kind: spec.Kind, Drone: spec.Drone, Rate: spec.SampleRate()}
		ch := &channel{Spec: spec, entry: entry}
		if i != first {
			ch.folder = filepath.Join("sensors", spec.Name)
		}
		if heading := headings[spec.Kind]; heading != "" {
			ch.table, ch.entry.File = &table{
				path: filepath.Join(options.Folder, ch.folder+".csv"), heading: heading,
			}, filepath.ToSlash(ch.folder)+".csv"
		}
		c.channels = append(c.channels, ch)
		c.index.Sensors = append(c.index.Sensors, ch.entry)
	}
	c.contacts = &table{
		path: filepath.Join(options.Folder, "contacts.csv"), heading: "t,drone,x,y,z,normal_x,normal_y,normal_z,depth,speed,object",
	}
	if options.Rosbag {
		c.bag, err = newBag(filepath.Join(options.Folder, "rosbag"), s)
	}
	return c, err
}

// Next returns the time of the next sample, and whether there is one.
func (c *Capture) Next() (seconds float64, more bool) {
	seconds = math.Inf(1)
	for _, ch := range c.channels {
		seconds = min(seconds, ch.due())
	}
	if c.bag != nil {
		seconds = min(seconds, c.bag.due())
	}
	return seconds, seconds <= c.options.Seconds+1e-9
}

// Sample reads the sensors that are due, from a snapshot at the time that Next gave.
func (c *Capture) Sample(now *sim.Snapshot) (err error) {
	seconds, _ := c.Next()
	if c.scene == nil {
		c.begin(now)
	}
	seen := *now
	seen.Scene = c.scene
	m := c.show.Moment(&seen)
	m.SetBeams(c.spots.Follow(now))
	if c.bag != nil && c.bag.due() <= seconds+1e-9 {
		c.bag.odometry(now)
	}
	for _, ch := range c.channels {
		if ch.due() <= seconds+1e-9 {
			err = cmp.Or(err, c.sample(ch, m))
			ch.next++
		}
	}
	return err
}

// begin takes the scene and its objects from the first snapshot.
func (c *Capture) begin(now *sim.Snapshot) {
	c.scene = now.Scene
	if c.options.Vary {
		c.scene = now.Scene.Varied(c.show.Physics.Seed)
	}
	bodies := slices.Concat(c.scene.Bodies, c.show.Moment(now).Vehicles(), c.scene.Scenery)
	c.index.list(bodies)
	if c.options.Labels {
		c.coco = startCOCO(filepath.Join(c.options.Folder, "coco.json"), bodies)
	}
}

// Touch notes a drone's contact. It may be called during a step: it only writes to memory.
func (c *Capture) Touch(drone int, contact sim.Contact) {
	p, n := contact.Point, contact.Normal
	c.contacts.add(files.Cell(contact.Object), contact.Time, float64(drone+1),
		p.X, p.Y, p.Z, n.X, n.Y, n.Z, contact.Depth, contact.Speed)
}

var headings = map[sensor.Kind]string{
	sensor.IMU:          "t,ax,ay,az,wx,wy,wz,qw,qx,qy,qz",
	sensor.GPS:          "t,latitude,longitude,altitude,vx,vy,vz",
	sensor.Barometer:    "t,pressure,altitude",
	sensor.Magnetometer: "t,x,y,z",
	sensor.Distance:     "t,distance",
}

func (c *Capture) sample(ch *channel, m *sensor.Moment) error {
	switch t := ch.due(); ch.Kind {
	case sensor.Camera:
		return c.shoot(ch, m)
	case sensor.Lidar:
		return c.sweep(ch, m)
	case sensor.IMU:
		r := m.IMU(&ch.Spec, ch.earlier, 1/ch.SampleRate())
		if d := m.Carrier(&ch.Spec); d != nil {
			ch.earlier = new(*d)
		}
		q := r.Attitude
		ch.table.add("", t, r.Accel.X, r.Accel.Y, r.Accel.Z, r.Spin.X, r.Spin.Y, r.Spin.Z, q.Real, q.Imag, q.Jmag, q.Kmag)
		c.bag.imu(&ch.Spec, m, r)
	case sensor.GPS:
		place, v := m.GPS(&ch.Spec)
		ch.table.add("", t, place.Latitude, place.Longitude, place.Altitude, v.X, v.Y, v.Z)
		c.bag.gps(&ch.Spec, m, place)
	case sensor.Barometer:
		air := m.Barometer(&ch.Spec)
		ch.table.add("", t, air.Pressure, air.Altitude)
	case sensor.Magnetometer:
		field := m.Magnetometer(&ch.Spec)
		ch.table.add("", t, field.X, field.Y, field.Z)
	case sensor.Distance:
		ch.table.add("", t, m.Distance(&ch.Spec))
	}
	return ch.table.flush(1 << 16)
}

func (c *Capture) shoot(ch *channel, m *sensor.Moment) error {
	if err := c.writeFlow(ch, m); err != nil {
		return err
	}
	p := &ch.picture
	m.Shoot(&ch.Spec, p)
	c.bag.picture(&ch.Spec, m, p)
	outputs := map[string]func() []byte{
		"rgb.png":          func() []byte { return encodePNG(p.Colour) },
		"segmentation.png": func() []byte { return encodePNG(p.Segmentation()) },
		"normals.png":      func() []byte { return encodePNG(p.Normals()) },
		"depth.pfm":        func() []byte { return encodePFM(p.Depth, p.Width, c.options.TopFirst) },
		"range.pfm":        func() []byte { return encodePFM(p.Ranges(), p.Width, c.options.TopFirst) },
	}
	for _, layer := range c.layers {
		outputs["layer-"+layer.Name+".png"] = func() []byte { return encodePNG(m.Annotate(&ch.Spec, layer)) }
	}
	frame := newFrame(ch, sensor.Pose{Position: p.Position, Attitude: p.Attitude})
	frame.Intrinsics = &intrinsics{p.Width, p.Height, p.Focal, p.Focal, float64(p.Width-1) / 2, float64(p.Height-1) / 2}
	if !c.options.Labels {
		return c.writeFrame(ch, frame, outputs)
	}
	var shown labels
	outputs["labels.json"] = func() []byte {
		shown = labelsOf(m, &ch.Spec, p)
		return encodeJSON(shown)
	}
	if err := c.writeFrame(ch, frame, outputs); err != nil {
		return err
	}
	return c.coco.add(frame.Files["rgb"], p, shown.Objects)
}

// writeFlow adds to a camera's last frame, while its picture is still there, how that has moved by a moment.
func (c *Capture) writeFlow(ch *channel, m *sensor.Moment) error {
	if !c.options.Flow || len(ch.entry.Frames) == 0 {
		return nil
	}
	last, p := ch.entry.Frames[len(ch.entry.Frames)-1], &ch.picture
	name := ch.file("flow", last.Number, "flo")
	err := appendFile(filepath.Join(c.options.Folder, name), encodeFLO(p.Flow(m, &ch.Spec), p.Width))
	if err == nil {
		last.Files["flow"] = filepath.ToSlash(name)
	}
	return err
}

func (c *Capture) sweep(ch *channel, m *sensor.Moment) error {
	var layer *sensor.Annotation
	if i := slices.IndexFunc(c.layers, func(l *sensor.Annotation) bool { return l.Name == ch.Layer }); i >= 0 {
		layer = c.layers[i]
	}
	m.Sweep(&ch.Spec, layer, &ch.scan)
	c.bag.scan(&ch.Spec, m, &ch.scan)
	return c.writeFrame(ch, newFrame(ch, ch.scan.Pose),
		map[string]func() []byte{"points.ply": func() []byte { return encodePLY(&ch.scan) }})
}

// writeFrame makes and writes a frame's files at the same time. Each key is a folder and an extension.
func (c *Capture) writeFrame(ch *channel, frame frame, outputs map[string]func() []byte) error {
	var writers sync.WaitGroup
	failures := make(chan error, len(outputs)+1)
	for key, content := range outputs {
		kind, extension, _ := strings.Cut(key, ".")
		name := ch.file(kind, ch.next, extension)
		frame.Files[kind] = filepath.ToSlash(name)
		writers.Go(func() {
			if err := appendFile(filepath.Join(c.options.Folder, name), content()); err != nil {
				failures <- err
			}
		})
	}
	writers.Wait()
	failures <- c.bag.failure()
	err := <-failures
	if err == nil {
		ch.entry.Frames = append(ch.entry.Frames, frame)
	}
	return err
}

// Close writes the index, which lists only whole frames, and ends the tables, the bag and the COCO file.
func (c *Capture) Close() error {
	err := errors.Join(c.contacts.flush(0), c.bag.close(), c.coco.close())
	for _, ch := range c.channels {
		if ch.table != nil {
			err = cmp.Or(err, ch.table.flush(0))
		}
	}
	text, encoding := json.MarshalIndent(c.index, "", " ")
	return cmp.Or(err, encoding, files.Write(filepath.Join(c.options.Folder, "index.json"), append(text, '\n')))
}
