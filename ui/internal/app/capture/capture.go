// Package capture writes what a show's sensors read to a folder.
package capture

import (
	"cmp"
	"errors"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"drone-sim/dmx"
	"drone-sim/sim"
	"drone-sim/sim/files"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

const rounding = 1e-9 // s within which two times are the same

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
	folder  string // within the capture's, with forward slashes
	table   *table // nil for a camera or a lidar
	picture sensor.Picture
	scan    sensor.Scan
	earlier *sim.DroneState // an IMU's carrier at the last sample
	entry   *indexSensor
}

func (c *channel) due() float64 { return float64(c.next) / c.SampleRate() }

// Start makes the folder, which must not hold anything yet.
func Start(s *show.Show, options Options) (*Capture, error) {
	if entries, _ := os.ReadDir(options.Folder); len(entries) > 0 {
		const problem = "is not empty, and a capture replaces nothing; choose another folder"
		return nil, &files.Error{Path: options.Folder, Problem: problem}
	}
	layers, err := s.OpenLayers()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(options.Folder, 0o777); err != nil {
		return nil, files.Explain(options.Folder, err)
	}
	c := &Capture{options: options, show: s, layers: layers, spots: dmx.NewSpots(s.Output.Heads)}
	c.index = newIndex(s, options)
	c.contacts = &table{path: c.path("contacts.csv"), heading: contactsHeading}
	firstCamera := slices.IndexFunc(s.Sensors, func(spec sensor.Spec) bool { return spec.Kind == sensor.Camera })
	for i, spec := range s.Sensors {
		c.addChannel(spec, i == firstCamera)
	}
	if options.Rosbag {
		if c.bag, err = newBag(c.path("rosbag"), s); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// path returns that of a file in the capture's folder, from its name in the index.
func (c *Capture) path(name string) string { return filepath.Join(c.options.Folder, name) }

// addChannel puts a sensor's files at the top of the folder, or else under its name.
func (c *Capture) addChannel(spec sensor.Spec, atTop bool) {
	spec.Shading = cmp.Or(spec.Shading, c.show.Shading)
	entry := &indexSensor{Name: spec.Name, Kind: spec.Kind, Drone: spec.Drone, Rate: spec.SampleRate()}
	ch := &channel{Spec: spec, entry: entry}
	if !atTop {
		ch.folder = path.Join("sensors", spec.Name)
	}
	if heading := headings[spec.Kind]; heading != "" {
		entry.File = ch.folder + ".csv"
		ch.table = &table{path: c.path(entry.File), heading: heading}
	}
	c.channels = append(c.channels, ch)
	c.index.Sensors = append(c.index.Sensors, entry)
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
	return seconds, seconds <= c.options.Seconds+rounding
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
	if c.bag != nil && c.bag.due() <= seconds+rounding {
		c.bag.odometry(now)
	}
	for _, ch := range c.channels {
		if ch.due() <= seconds+rounding {
			err = cmp.Or(err, c.sample(ch, m))
			ch.next++
		}
	}
	return cmp.Or(err, c.contacts.flushIfFull(), c.bag.failure())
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
		c.coco = startCOCO(c.path("coco.json"), bodies)
	}
}

// Touch notes a drone's contact. It may be called during a step: it only writes to memory.
func (c *Capture) Touch(drone int, contact sim.Contact) {
	p, n := contact.Point, contact.Normal
	row := cells(contact.Time, float64(drone+1), p.X, p.Y, p.Z, n.X, n.Y, n.Z, contact.Depth, contact.Speed)
	c.contacts.add(append(row, files.Cell(contact.Object)))
}

const contactsHeading = "t,drone,x,y,z,normal_x,normal_y,normal_z,depth,speed,object"

var headings = map[sensor.Kind]string{
	sensor.IMU:          "t,ax,ay,az,wx,wy,wz,qw,qx,qy,qz",
	sensor.GPS:          "t,latitude,longitude,altitude,vx,vy,vz",
	sensor.Barometer:    "t,pressure,altitude",
	sensor.Magnetometer: "t,x,y,z",
	sensor.Distance:     "t,distance",
}

func (c *Capture) sample(ch *channel, m *sensor.Moment) error {
	var readings []float64
	switch ch.Kind {
	case sensor.Camera:
		return c.shoot(ch, m)
	case sensor.Lidar:
		return c.sweep(ch, m)
	case sensor.IMU:
		r := m.IMU(&ch.Spec, ch.earlier, 1/ch.SampleRate())
		if d := m.Carrier(&ch.Spec); d != nil {
			ch.earlier = new(*d)
		}
		a, w, q := r.Accel, r.Spin, r.Attitude
		readings = []float64{a.X, a.Y, a.Z, w.X, w.Y, w.Z, q.Real, q.Imag, q.Jmag, q.Kmag}
		c.bag.imu(&ch.Spec, m, r)
	case sensor.GPS:
		place, v := m.GPS(&ch.Spec)
		readings = []float64{place.Latitude, place.Longitude, place.Altitude, v.X, v.Y, v.Z}
		c.bag.gps(&ch.Spec, m, place)
	case sensor.Barometer:
		air := m.Barometer(&ch.Spec)
		readings = []float64{air.Pressure, air.Altitude}
	case sensor.Magnetometer:
		field := m.Magnetometer(&ch.Spec)
		readings = []float64{field.X, field.Y, field.Z}
	case sensor.Distance:
		readings = []float64{m.Distance(&ch.Spec)}
	}
	ch.table.add(append(cells(ch.due()), cells(readings...)...))
	return ch.table.flushIfFull()
}

// Close writes the index, which lists only whole frames, and ends the tables, the bag and the COCO file.
func (c *Capture) Close() error {
	err := errors.Join(c.contacts.flush(), c.bag.close(), c.coco.close())
	for _, ch := range c.channels {
		if ch.table != nil {
			err = cmp.Or(err, ch.table.flush())
		}
	}
	return cmp.Or(err, c.index.write(c.path("index.json")))
}
