package capture

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/rosbag"
)

const odometryRate = 60 // Hz

// bag is the capture as ROS 2 topics, under the names of AirSim's wrapper. A nil one takes nothing.
// The world's frame is REP 103's east-north-up, and a body's is its forward-left-up, so nothing is converted.
type bag struct {
	*rosbag.Writer
	vehicles []string          // their tokens
	sensors  map[string]string // likewise, by name
	next     int               // sample of odometry
}

var unsafeInTopic = regexp.MustCompile(`\W+`)

// token makes a name a part of a topic.
func token(name string) string {
	name = strings.Trim(unsafeInTopic.ReplaceAllString(strings.ReplaceAll(name, "_", " "), "_"), "_")
	if name == "" || name[0] <= '9' {
		return "n" + name
	}
	return name
}

// tokens are the parts of topics that are in use.
type tokens map[string]bool

// claim returns a name's token, which no other in its scope has. If it must, it adds a number.
func (taken tokens) claim(scope, name string, number int) string {
	name = token(name)
	for taken[scope+"/"+name] {
		name = fmt.Sprint(name, "_", number)
	}
	taken[scope+"/"+name] = true
	return name
}

func newBag(folder string, s *show.Show) (*bag, error) {
	w, err := rosbag.Create(folder)
	if err != nil {
		return nil, err
	}
	b := &bag{Writer: w, sensors: map[string]string{}}
	taken := tokens{"/world": true}
	for i := range s.Fleet.Count {
		b.vehicles = append(b.vehicles, taken.claim("", s.Fleet.Badge(i).Name, i+1))
	}
	for i := range s.Sensors {
		spec := &s.Sensors[i]
		b.sensors[spec.Name] = taken.claim(b.carrier(spec), spec.Name, i+1)
	}
	return b, nil
}

func (b *bag) due() float64 { return float64(b.next) / odometryRate }

func (b *bag) failure() error {
	if b == nil {
		return nil
	}
	return b.Err()
}

func (b *bag) close() error {
	if b == nil {
		return nil
	}
	return b.Close()
}

func (b *bag) carrier(s *sensor.Spec) string {
	if s.Drone == 0 {
		return "world"
	}
	return b.vehicles[s.Drone-1]
}

func (b *bag) topic(s *sensor.Spec, rest string) string {
	return "/airsim_node/" + b.carrier(s) + "/" + rest
}

func (b *bag) transform(seconds float64, parent, child string, p sensor.Pose) {
	var m rosbag.Message
	transforms := m.Uint32(1).Header(seconds, parent).Text(child).Vector(p.Position).Quaternion(p.Attitude)
	b.Write("/tf", "tf2_msgs/TFMessage", seconds, transforms)
}

// mounted writes where a sensor is on its carrier, and returns the name of its frame.
func (b *bag) mounted(s *sensor.Spec, m *sensor.Moment, suffix string) string {
	pose := m.Pose(s)
	frame := b.carrier(s) + "/" + b.sensors[s.Name] + suffix
	if d := m.Carrier(s); d != nil {
		pose.Position = d.Attitude.Undo(r3.Sub(pose.Position, d.Position))
		pose.Attitude = d.Attitude.Inverse().Mul(pose.Attitude)
	}
	b.transform(m.Time, b.carrier(s), frame, pose)
	return frame
}

func (b *bag) odometry(now *sim.Snapshot) {
	b.next++
	unknown := make([]float64, 36) // a covariance
	for i, name := range b.vehicles {
		d := &now.Drones[i]
		m := new(rosbag.Message).Header(now.Time, "world").Text(name)
		m.Vector(d.Position).Quaternion(d.Attitude).Floats(unknown...)
		m.Vector(d.Attitude.Undo(d.Velocity)).Vector(d.Spin).Floats(unknown...)
		b.Write("/airsim_node/"+name+"/odom_local", "nav_msgs/Odometry", now.Time, m)
		b.transform(now.Time, "world", name, sensor.Pose{Position: d.Position, Attitude: d.Attitude})
	}
}

func (b *bag) imu(s *sensor.Spec, now *sensor.Moment, r sensor.Inertial) {
	if b == nil {
		return
	}
	unknown := make([]float64, 9) // a covariance
	m := new(rosbag.Message).Header(now.Time, b.mounted(s, now, ""))
	m.Quaternion(r.Attitude).Floats(unknown...)
	m.Vector(r.Spin).Floats(unknown...)
	m.Vector(r.Accel).Floats(unknown...)
	b.Write(b.topic(s, "imu/"+b.sensors[s.Name]), "sensor_msgs/Imu", now.Time, m)
}

func (b *bag) gps(s *sensor.Spec, now *sensor.Moment, place sensor.Geo) {
	const fix, serviceGPS, diagonalKnown = 0, 1, 2
	if b == nil {
		return
	}
	variance := 0.0
	if now.Noise {
		deviation := s.Noise * sensor.GPSError
		variance = deviation * deviation
	}
	m := new(rosbag.Message).Header(now.Time, b.mounted(s, now, ""))
	m.Byte(fix).Uint16(serviceGPS)
	m.Floats(place.Latitude, place.Longitude, place.Altitude)
	m.Floats(variance, 0, 0, 0, variance, 0, 0, 0, variance).Byte(diagonalKnown)
	b.Write(b.topic(s, "global_gps"), "sensor_msgs/NavSatFix", now.Time, m)
}

const littleEndian = 0 // as is_bigendian says it

func (b *bag) picture(s *sensor.Spec, now *sensor.Moment, p *sensor.Picture) {
	if b == nil {
		return
	}
	body := b.mounted(s, now, "_body")
	optical := strings.TrimSuffix(body, "_body") + "_optical"
	b.transform(now.Time, body, optical, sensor.Pose{Attitude: geom.FromEuler(-math.Pi/2, 0, -math.Pi/2)})
	width, height := uint32(p.Width), uint32(p.Height)
	for _, image := range []struct {
		kind, encoding string
		pixels         []byte
	}{
		{"Scene", "rgba8", p.Colour.Pix},
		{"DepthPlanar", "32FC1", appendFloats(nil, p.Depth...)},
		{"Segmentation", "rgba8", p.Segmentation().Pix},
	} {
		topic := b.topic(s, b.sensors[s.Name]+"_"+image.kind)
		m := new(rosbag.Message).Header(now.Time, optical).Uint32(height, width)
		m.Text(image.encoding).Byte(littleEndian).Uint32(4 * width).Blob(image.pixels)
		b.Write(topic+"/image", "sensor_msgs/Image", now.Time, m)
		b.Write(topic+"/camera_info", "sensor_msgs/CameraInfo", now.Time, cameraInfo(now.Time, optical, &p.Lens))
	}
}

func cameraInfo(seconds float64, frame string, lens *scene.Lens) *rosbag.Message {
	k := intrinsicsOf(lens)
	m := new(rosbag.Message).Header(seconds, frame).Uint32(uint32(k.Height), uint32(k.Width))
	m.Text("plumb_bob").Uint32(5).Floats(0, 0, 0, 0, 0)      // no distortion
	m.Floats(k.FX, 0, k.CX, 0, k.FY, k.CY, 0, 0, 1)          // the camera's matrix
	m.Floats(1, 0, 0, 0, 1, 0, 0, 0, 1)                      // no rectification
	m.Floats(k.FX, 0, k.CX, 0, 0, k.FY, k.CY, 0, 0, 0, 1, 0) // the projection
	return m.Uint32(0, 0, 0, 0, 0, 0).Byte(0)                // no binning, and no region of interest
}

func (b *bag) scan(s *sensor.Spec, now *sensor.Moment, scan *sensor.Scan) {
	const int32Field, float32Field, dense = 5, 7, 1
	if b == nil {
		return
	}
	fields := []struct {
		name string
		kind byte
	}{{"x", float32Field}, {"y", float32Field}, {"z", float32Field}, {"intensity", float32Field}, {"id", int32Field}}
	points := packPoints(scan)
	m := new(rosbag.Message).Header(now.Time, b.mounted(s, now, ""))
	m.Uint32(1, uint32(len(points)/pointSize), uint32(len(fields))) // one row of points
	for i, field := range fields {
		m.Text(field.name).Uint32(uint32(4 * i)).Byte(field.kind).Uint32(1)
	}
	m.Byte(littleEndian).Uint32(pointSize, uint32(len(points))).Blob(points).Byte(dense)
	b.Write(b.topic(s, "lidar/points/"+b.sensors[s.Name]), "sensor_msgs/PointCloud2", now.Time, m)
}
