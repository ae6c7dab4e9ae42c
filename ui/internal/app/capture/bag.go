package capture

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/format/rosbag"
)

const odometryRate = 60 // Hz

// bag is the capture as ROS 2 topics, under the names of AirSim's wrapper. A nil one takes nothing.
// The world's frame is REP 103's east-north-up, and a body's is its forward-left-up, so nothing is converted.
type bag struct {
	*rosbag.Writer
	vehicles []string
	next     int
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

func newBag(folder string, s *show.Show) (*bag, error) {
	w, err := rosbag.Create(folder)
	if err != nil {
		return nil, err
	}
	b, taken := &bag{Writer: w}, map[string]bool{"world": true}
	for i := range s.Fleet.Count {
		name := token(s.Fleet.Badge(i).Name)
		if taken[name] {
			name = fmt.Sprint(name, "_", i+1)
		}
		taken[name], b.vehicles = true, append(b.vehicles, name)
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
	frame := b.carrier(s) + "/" + token(s.Name) + suffix
	if d := m.Carrier(s); d != nil {
		pose.Position = d.Attitude.Undo(r3.Sub(pose.Position, d.Position))
		pose.Attitude = d.Attitude.Inverse().Mul(pose.Attitude)
	}
	b.transform(m.Time, b.carrier(s), frame, pose)
	return frame
}

func (b *bag) odometry(now *sim.Snapshot) {
	b.next++
	for i, name := range b.vehicles {
		d, m := &now.Drones[i], new(rosbag.Message)
		m.Header(now.Time, "world").Text(name).Vector(d.Position).Quaternion(d.Attitude).Floats(make([]float64, 36)...)
		m.Vector(d.Attitude.Undo(d.Velocity)).Vector(d.Spin).Floats(make([]float64, 36)...)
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
	b.Write(b.topic(s, "imu/"+token(s.Name)), "sensor_msgs/Imu", now.Time,
		m.Quaternion(r.Attitude).Floats(unknown...).Vector(r.Spin).Floats(unknown...).Vector(r.Accel).Floats(unknown...))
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
	m := new(rosbag.Message).Header(now.Time, b.mounted(s, now, "")).Byte(fix).Uint16(serviceGPS).
		Floats(place.Latitude, place.Longitude, place.Altitude)
	b.Write(b.topic(s, "global_gps"), "sensor_msgs/NavSatFix", now.Time,
		m.Floats(variance, 0, 0, 0, variance, 0, 0, 0, variance).Byte(diagonalKnown))
}

func (b *bag) picture(s *sensor.Spec, now *sensor.Moment, p *sensor.Picture) {
	if b == nil {
		return
	}
	body := b.mounted(s, now, "_body")
	optical := strings.TrimSuffix(body, "_body") + "_optical"
	width, height := uint32(p.Width), uint32(p.Height)
	b.transform(now.Time, body, optical, sensor.Pose{Attitude: geom.FromEuler(-math.Pi/2, 0, -math.Pi/2)})
	f, cx, cy := p.Focal, float64(p.Width-1)/2, float64(p.Height-1)/2
	for _, image := range []struct {
		kind, encoding string
		pixels         []byte
	}{
		{"Scene", "rgba8", p.Colour.Pix}, {"DepthPlanar", "32FC1", appendFloats(nil, p.Depth...)},
		{"Segmentation", "rgba8", p.Segmentation().Pix},
	} {
		topic, m := b.topic(s, token(s.Name)+"_"+image.kind), new(rosbag.Message)
		b.Write(topic+"/image", "sensor_msgs/Image", now.Time,
			m.Header(now.Time, optical).Uint32(height, width).Text(image.encoding).Byte(0).Uint32(4*width).Blob(image.pixels))
		m = new(rosbag.Message).Header(now.Time, optical).Uint32(height, width).Text("plumb_bob").Uint32(5).Floats(0, 0, 0, 0, 0)
		m.Floats(f, 0, cx, 0, f, cy, 0, 0, 1).Floats(1, 0, 0, 0, 1, 0, 0, 0, 1).Floats(f, 0, cx, 0, 0, f, cy, 0, 0, 0, 1, 0)
		b.Write(topic+"/camera_info", "sensor_msgs/CameraInfo", now.Time, m.Uint32(0, 0, 0, 0, 0, 0).Byte(0))
	}
}

func (b *bag) scan(s *sensor.Spec, now *sensor.Moment, scan *sensor.Scan) {
	const int32Field, float32Field = 5, 7
	if b == nil {
		return
	}
	points, names := packPoints(scan), []string{"x", "y", "z", "intensity", "id"}
	m := new(rosbag.Message).Header(now.Time, b.mounted(s, now, "")).Uint32(1, uint32(len(points)/pointSize), uint32(len(names)))
	for i, name := range names {
		m.Text(name).Uint32(uint32(4 * i)).Byte(cmp.Or(map[string]byte{"id": int32Field}[name], float32Field)).Uint32(1)
	}
	b.Write(b.topic(s, "lidar/points/"+token(s.Name)), "sensor_msgs/PointCloud2",
		now.Time, m.Byte(0).Uint32(pointSize, uint32(len(points))).Blob(points).Byte(1))
}
