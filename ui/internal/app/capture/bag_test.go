package capture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/show"
)

// cursor reads little-endian fields.
type cursor struct {
	data []byte
	at   int
}

func (c *cursor) take(size int) []byte {
	c.at += size
	return c.data[c.at-size : c.at]
}

func (c *cursor) number(size int) int {
	var b [8]byte
	copy(b[:], c.take(size))
	return int(binary.LittleEndian.Uint64(b[:]))
}

func (c *cursor) aligned(size int) int {
	c.at += -c.at & (size - 1)
	return c.number(size)
}

func (c *cursor) text() string { return string(c.take(c.number(4))) }

// message has the numbers and the texts under each dotted path, and under every path above it.
type message struct {
	numbers map[string][]float64
	texts   map[string]string
}

// decode reads CDR by the definitions that the bag itself carries.
func (m message) decode(c *cursor, types map[string]string, kind, path string) {
	kind, bound, many := strings.Cut(kind, "[")
	count := 1
	if many {
		if count, _ = strconv.Atoi(strings.TrimSuffix(bound, "]")); count == 0 {
			count = c.aligned(4)
		}
	}
	if kind == "uint8" && many {
		m.texts[path] = string(c.take(count))
		return
	}
	for range count {
		size := map[string]int{
			"bool": 1, "int8": 1, "uint8": 1, "uint16": 2, "int32": 4, "uint32": 4, "float64": 8,
		}[kind]
		if size != 0 {
			m.add(path, c.aligned(size), kind == "float64")
		} else if kind == "string" {
			m.texts[path] += strings.TrimSuffix(string(c.take(c.aligned(4))), "\x00")
		}
		for line := range strings.Lines(types[kind]) {
			field := strings.Fields(line)
			m.decode(c, types, field[0], path+"."+field[1])
		}
	}
}

func (m message) add(path string, bits int, float bool) {
	value := float64(bits)
	if float {
		value = math.Float64frombits(uint64(bits))
	}
	for ; path != ""; path = path[:strings.LastIndex(path, ".")] {
		m.numbers[path] = append(m.numbers[path], value)
	}
}

// recording is a bag that has been read back.
type recording struct {
	*testing.T
	schemas, names map[int]string
	topics         map[string][]message
	chunks         int
}

func (r *recording) read(records []byte) {
	const schema, channel, data, chunk = 3, 4, 5, 6
	for all := (cursor{data: records}); all.at < len(records); {
		op := all.number(1)
		switch c := (cursor{data: all.take(all.number(8))}); op {
		case schema:
			id, _, _ := c.number(2), c.text(), c.text()
			r.schemas[id] = c.text()
		case channel:
			id, _ := c.number(2), c.number(2)
			r.names[id] = c.text()
		case chunk:
			r.chunks++
			r.read(c.data[40:])
		case data:
			id, types := c.number(2), map[string]string{}
			for part := range strings.SplitSeq("top\n"+r.schemas[id], strings.Repeat("=", 80)+"\nMSG: ") {
				name, fields, _ := strings.Cut(part, "\n")
				types[name] = fields
			}
			m := message{map[string][]float64{}, map[string]string{}}
			body := &cursor{data: c.data[26:]}
			m.decode(body, types, "top", "")
			if body.at != len(body.data) {
				r.Fatalf("%s has %d bytes, and its type %d", r.names[id], len(body.data), body.at)
			}
			r.topics[r.names[id]] = append(r.topics[r.names[id]], m)
		}
	}
}

const prefix = "/airsim_node/Drone_1/"

// record captures 0.2 s of a drone that starts 4 m up, facing north and drifting east, and reads the bag.
func record(t *testing.T) (r *recording, metadata string) {
	s, folder := show.Default(), t.TempDir()
	s.Sensors = []sensor.Spec{
		sensor.New(sensor.Camera), sensor.New(sensor.IMU), sensor.New(sensor.GPS), sensor.New(sensor.Lidar),
	}
	s.Sensors[0].Resolution = [2]int{320, 180}
	s.Sensors[0].Mount = "rigid"
	s.Sensors[0].Offset = geom.XYZ{0.5, 0, 0}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	world, err := sim.NewWorld(s.Settings)
	must(err)
	must(world.Drone(0).SetMotion(sim.Motion{
		Position: r3.Vec{X: 1, Y: 2, Z: 4}, Velocity: r3.Vec{X: 1}, Attitude: geom.FromEuler(0, 0, math.Pi/2),
	}))
	c, err := Start(&s, Options{Folder: folder, Seconds: 0.2, Rosbag: true})
	must(err)
	runner, now := sim.NewRunner(world), new(sim.Snapshot)
	for seconds, more := c.Next(); more; seconds, more = c.Next() {
		runner.Seek(seconds, now)
		must(c.Sample(now))
	}
	must(c.Close())
	file, err := os.ReadFile(filepath.Join(folder, "rosbag", "rosbag_0.mcap"))
	must(err)
	text, err := os.ReadFile(filepath.Join(folder, "rosbag", "metadata.yaml"))
	must(err)
	magic := []byte("\x89MCAP0\r\n")
	if !bytes.HasPrefix(file, magic) || !bytes.HasSuffix(file, magic) {
		t.Fatal("the file is not MCAP")
	}
	r = &recording{T: t, schemas: map[int]string{}, names: map[int]string{}, topics: map[string][]message{}}
	r.read(file[len(magic) : len(file)-len(magic)])
	return r, string(text)
}

func (r *recording) expect(m message, path string, tolerance float64, want ...float64) {
	r.Helper()
	if !slices.EqualFunc(m.numbers[path], want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		r.Errorf("%s is %v, not %v", path, m.numbers[path], want)
	}
}

// transform returns the first one from a parent to a child.
func (r *recording) transform(parent, child string) message {
	for _, m := range r.topics["/tf"] {
		if m.texts[".transforms.header.frame_id"] == parent && m.texts[".transforms.child_frame_id"] == child {
			return m
		}
	}
	r.Fatalf("no transform leads from %s to %s", parent, child)
	return message{}
}

func TestBagHasEveryTopicAtItsRate(t *testing.T) {
	r, metadata := record(t)
	want := map[string]int{
		"/tf": 13 + 49 + 3*4, prefix + "odom_local": 13, prefix + "imu/imu": 49,
		prefix + "global_gps": 3, prefix + "lidar/points/lidar": 3,
	}
	for _, kind := range []string{"Scene", "DepthPlanar", "Segmentation"} {
		want[prefix+"camera_"+kind+"/image"], want[prefix+"camera_"+kind+"/camera_info"] = 3, 3
	}
	for topic, count := range want {
		_, entry, _ := strings.Cut(metadata, strconv.Quote(topic))
		if entry, _, _ = strings.Cut(entry, "\n"); len(r.topics[topic]) != count ||
			!strings.Contains(entry, fmt.Sprintf("message_count: %d}", count)) {
			t.Fatalf("%s has %d messages, not %d, and the metadata %q", topic, len(r.topics[topic]), count, entry)
		}
	}
	if len(r.topics) != len(want) || r.chunks < 2 {
		t.Errorf("there are %d topics in %d chunks", len(r.topics), r.chunks)
	}
	r.expect(r.topics[prefix+"odom_local"][12], ".header.stamp", 0, 0, 2e8)
}

func TestBagIsInTheFramesOfREP103(t *testing.T) {
	r, _ := record(t)
	const half = math.Sqrt2 / 2
	odometry := r.topics[prefix+"odom_local"][0]
	imu := r.topics[prefix+"imu/imu"][0]
	gps := r.topics[prefix+"global_gps"][0]
	r.expect(odometry, ".pose.pose", 1e-9, 1, 2, 4, 0, 0, half, half)
	r.expect(odometry, ".twist.twist.linear", 1e-9, 0, -1, 0) // east is on its right
	r.expect(r.transform("world", "Drone_1"), ".transforms.transform", 1e-9, 1, 2, 4, 0, 0, half, half)
	r.expect(imu, ".orientation", 1e-9, 0, 0, half, half)
	r.expect(imu, ".linear_acceleration", 0.5, 0, 0, 9.81)
	origin := sensor.DefaultOrigin()
	r.expect(gps, ".latitude", 1e-7, origin.Latitude+2/111183.0)
	r.expect(gps, ".longitude", 1e-7, origin.Longitude+1/75141.0)
	r.expect(gps, ".altitude", 1e-9, origin.Altitude+4)

	r.expect(r.transform("Drone_1", "Drone_1/camera_body"), ".transforms.transform", 1e-9, 0.5, 0, 0, 0, 0, 0, 1)
	r.expect(r.transform("Drone_1/camera_body", "Drone_1/camera_optical"),
		".transforms.transform", 1e-9, 0, 0, 0, -0.5, 0.5, -0.5, 0.5)
	r.expect(r.topics[prefix+"camera_Scene/camera_info"][0], ".k", 1e-6, 160, 0, 159.5, 0, 160, 89.5, 0, 0, 1)
	float := func(data string, at int) float64 {
		return float64(math.Float32frombits(binary.LittleEndian.Uint32([]byte(data[at : at+4]))))
	}
	depth := r.topics[prefix+"camera_DepthPlanar/image"][0]
	if below := float(depth.texts[".data"], 4*(179*320+160)) * 89.5 / 160; math.Abs(below-4) > 1e-3 ||
		depth.texts[".header.frame_id"] != "Drone_1/camera_optical" {
		t.Errorf("the last row sees the floor %v m down, in %s", below, depth.texts[".header.frame_id"])
	}

	cloud, lowest := r.topics[prefix+"lidar/points/lidar"][0], 0.0
	r.transform("Drone_1", cloud.texts[".header.frame_id"])
	r.expect(cloud, ".width", 0, float64(len(cloud.texts[".data"])/pointSize))
	for at := 0; at < len(cloud.texts[".data"]); at += pointSize {
		lowest = min(lowest, float(cloud.texts[".data"], at+8))
	}
	if math.Abs(lowest+4) > 1e-3 {
		t.Errorf("the lidar has the floor at z = %v", lowest)
	}
}

func TestNamesBecomeValidPartsOfTopics(t *testing.T) {
	for name, want := range map[string]string{"Drone 1": "Drone_1", "_a--b__c ": "a_b_c", "3D": "n3D", "é": "n"} {
		if got := token(name); got != want {
			t.Errorf("%q becomes %q, not %q", name, got, want)
		}
	}
}

func TestNamesThatAreAlikeDoNotShareATopic(t *testing.T) {
	s := show.Default()
	s.Fleet.Count = 3
	for _, name := range []string{"a", "a 3", "a!"} {
		s.Fleet.Drones = append(s.Fleet.Drones, sim.Member{Badge: sim.Badge{Name: name}})
	}
	s.Sensors = []sensor.Spec{{Name: "b-c", Drone: 1}, {Name: "b_c", Drone: 1}, {Name: "b--c", Drone: 2}}
	b := sure(newBag(filepath.Join(t.TempDir(), "rosbag"), &s))
	sure(0, b.close())
	if got := fmt.Sprint(b.vehicles, b.sensors); got != "[a a_3 a_3_3] map[b--c:b_c b-c:b_c b_c:b_c_2]" {
		t.Errorf("the tokens are %s", got)
	}
}
