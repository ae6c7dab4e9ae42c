package sensor

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func world(objects ...scene.Object) *sim.World {
	settings := sim.DefaultSettings()
	settings.Stage.Open = true
	w := must(sim.NewWorld(settings))
	w.SetScene(scene.New(must(scene.Build(objects, 1))))
	return w
}

func builtin(name string) *sim.World {
	w := world()
	w.SetScene(must(must(scene.LoadSet(name)).Build(1)))
	return w
}

func warehouse() *sim.World { return builtin("warehouse") }

func now(w *sim.World) *Moment {
	m := &Moment{Snapshot: &sim.Snapshot{}, Origin: DefaultOrigin()}
	w.Snapshot(m.Snapshot)
	return m
}

func fly(w *sim.World, steps int) {
	for range steps {
		w.Drone(0).Steer(sim.Sticks{Yaw: math.Sin(w.Time()), Throttle: 0.1 * math.Cos(w.Time()), Roll: 0.3, Pitch: 0.4})
		w.Step()
	}
}

var wall = scene.Object{
	Name: "wall", Shape: "box", Position: geom.XYZ{0, 10.5, 10}, Size: geom.XYZ{100, 1, 20},
	Chance: 1, Colour: scene.Colour{255, 255, 255}, Tags: []string{"solid"},
}

func TestAWallAtTenMetresReadsTen(t *testing.T) {
	m, camera, lidar, distance := now(world(wall)), New(Camera), New(Lidar), New(Distance)
	var p Picture
	var scan Scan
	m.Shoot(&camera, &p)
	m.Sweep(&lidar, nil, &scan)
	corner, ahead := 10*math.Hypot(1, math.Hypot(319.5, 179.5)/320), scan.Points[15*512+256]
	if p.Depth[0] != 10 || p.Depth[180*640+320] != 10 || math.Abs(float64(p.Ranges()[0])-corner) > 1e-5 ||
		p.IDs[0] != 1 || p.IDs[len(p.IDs)-1] != 0 || p.normal(0) != (r3.Vec{Y: -1}) {
		t.Errorf("depth %v, range %v, ID %v, normal %v", p.Depth[0], p.Ranges()[0], p.IDs[0], p.normal(0))
	}
	if math.Abs(m.Distance(&distance)-10) > 1e-9 || math.Abs(ahead.Position.X-10) > 1e-9 ||
		ahead.Name != "wall" || math.Abs(float64(ahead.Intensity)-0.985) > 1e-3 || scan.Points[15*512].ID != Sky {
		t.Errorf("distance %v, and the lidar's %+v", m.Distance(&distance), ahead)
	}
}

func TestDepthTakenInFlightLiesOnTheGeometryAndAgreesWithRays(t *testing.T) {
	w, camera := warehouse(), New(Camera)
	camera.Mount = "rigid"
	camera.Resolution = [2]int{97, 61}
	camera.Offset = geom.XYZ{0.1, 0, -0.1}
	camera.Tilt = -20
	camera.Range = 200
	var p Picture
	for range 12 {
		fly(w, 150)
		m := now(w)
		m.Shoot(&camera, &p)
		for i, id := range p.IDs {
			along := r3.Unit(p.Attitude.Apply(p.bentRay(i%p.Width, i/p.Width)))
			surface, distance := m.view(&camera, nil).Cast(p.Position, along, 1000)
			if id == Sky && distance < 200 ||
				id != Sky && geom.Length(r3.Sub(p.point(i), geom.Along(p.Position, along, distance))) > 1e-4 {
				t.Fatalf("at %.1f s pixel %d has a depth of %v, and its ray runs %v to %+v",
					m.Time, i, p.Depth[i], distance, surface)
			}
			if b := surface.Body; b != nil && (b.Scenery || b.Pose != nil) {
				continue // what is seen of it is not what is solid
			}
			off := p.point(i).Z
			m.Scene.Facets(p.point(i), 0.01, m.Time, true, func(f scene.Facet) {
				off = min(off, geom.Length(r3.Sub(f.Nearest(p.point(i)), p.point(i))))
			})
			if id != Sky && math.Abs(off) > 1e-4 {
				t.Fatalf("pixel %d lies %v m off", i, off)
			}
		}
	}
}

func TestTheSameSeedGivesTheSameBytesOnAnyCores(t *testing.T) {
	read := func(seed int64, cores int) string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		m, camera, lidar, imu := now(warehouse()), New(Camera), New(Lidar), New(IMU)
		m.Noise, m.Seed, camera.Resolution = true, seed, [2]int{256, 144}
		var p Picture
		var scan Scan
		m.Shoot(&camera, &p)
		m.Sweep(&lidar, nil, &scan)
		return fmt.Sprint(string(p.Colour.Pix), p.Depth, scan, m.IMU(&imu, nil, 0))
	}
	if one := read(1, 1); one != read(1, 2) || one == read(2, 1) {
		t.Error("the bytes must depend on the seed, and on nothing else")
	}
}

func TestAnIMUAtRestReadsGInTheAirAndOnTheGround(t *testing.T) {
	w, imu := world(), New(IMU)
	for range 2 {
		for range 1200 {
			w.Step()
		}
		got := now(w).IMU(&imu, nil, 0)
		if geom.Length(r3.Sub(got.Accel, r3.Vec{Z: 9.81})) > 0.01 || geom.Length(got.Spin) > 1e-6 {
			t.Errorf("it reads %+v", got)
		}
		w.Drone(0).Arm(false)
	}
}

func TestTheIntegralOfAnIMUFollowsTheTruePath(t *testing.T) {
	const dt = 1.0 / 120
	w, imu := world(), New(IMU)
	imu.Offset, imu.Rotation = geom.XYZ{0.1, 0.05, 0}, geom.XYZ{180, 0, 30}
	m := now(w)
	pose, velocity := m.Pose(&imu), r3.Vec{}
	for range 1200 {
		fly(w, 2)
		earlier := m.Drones[0]
		m = now(w)
		reading := m.IMU(&imu, &earlier, dt)
		accel := r3.Sub(pose.Attitude.Turned(r3.Scale(dt/2, reading.Spin)).Apply(reading.Accel),
			r3.Vec{Z: geom.Gravity})
		pose = Pose{
			geom.Along(pose.Position, geom.Along(velocity, accel, dt/2), dt),
			pose.Attitude.Turned(r3.Scale(dt, reading.Spin)),
		}
		velocity = geom.Along(velocity, accel, dt)
	}
	if off := geom.Length(r3.Sub(pose.Position, m.Pose(&imu).Position)); off > 0.001 {
		t.Errorf("after 10 s it is %v m off", off)
	}
}

func TestNavigationSensorsReadKnownValues(t *testing.T) {
	m, fixed := now(world()), Spec{Offset: geom.XYZ{1000, 1000, 878}}
	place, _ := m.GPS(&fixed)
	air, field := m.Barometer(&fixed), m.Magnetometer(&fixed)
	if math.Abs(place.Latitude-47.650462) > 1e-6 || math.Abs(place.Longitude+122.126857) > 2e-6 ||
		geom.Length(r3.Sub(m.Origin.Point(place), fixed.Offset.Vec())) > 1e-6 {
		t.Errorf("GPS reads %+v", place)
	}
	if dip := geom.Degrees(math.Atan2(-field.Z, math.Hypot(field.X, field.Y))); math.Abs(air.Pressure-89874.6) > 1 ||
		math.Abs(dip-69.5) > 1 || field.Y < 4*math.Abs(field.X) {
		t.Errorf("%+v, and a field of %v with a dip of %v°", air, field, dip)
	}
}

func TestLayersLabelByTagOrPatternInImagesAndScans(t *testing.T) {
	texture, red := image.NewRGBA(image.Rect(0, 0, 1, 1)), scene.Colour{200, 0, 0}
	texture.Set(0, 0, color.RGBA{1, 2, 3, 255})
	var file bytes.Buffer
	must(0, png.Encode(&file, texture))
	path := filepath.Join(t.TempDir(), "texture.png")
	must(0, os.WriteFile(path, file.Bytes(), 0o600))
	screen := wall
	screen.Name, screen.Tags, screen.Position[1] = "screen", nil, 5

	m, camera, lidar := now(world(wall, screen)), New(Camera), New(Lidar)
	for want, layer := range map[scene.Colour]Layer{
		red: {Kind: ColourLayer, Members: []Member{{Tag: "solid", Colour: red}}},
		{}:  {Kind: ColourLayer, Others: true, Members: []Member{{Tag: "solid", Colour: red}}},
		{194, 194, 194}: {
			Kind: GreyLayer, Members: []Member{{Pattern: ".*", Value: 0.1}, {Pattern: "SCR.*", Value: 0.76}},
		},
		{1, 2, 3}: {Kind: TextureLayer, Members: []Member{{Pattern: "wall", Texture: path}}},
	} {
		var scan Scan
		layer.Name = "layer"
		m.Sweep(&lidar, must(layer.Open()), &scan)
		got := m.Annotate(&camera, must(layer.Open())).Pix[:3]
		if !slices.Equal(got, want[:]) || scan.Points[15*512+256].Label != want {
			t.Errorf("got %v and %v, want %v", got, scan.Points[15*512+256].Label, want)
		}
	}
}

func TestIDColoursAreThoseOfTheCosysClient(t *testing.T) {
	for id, want := range map[int]scene.Colour{
		0: {255, 255, 255}, 1: {255, 255, 127}, 6: {127, 127, 255}, 9: {255, 127, 191}, 11: {127, 127, 191}, Sky: {},
	} {
		if IDColour(id) != want {
			t.Errorf("%d is %v", id, IDColour(id))
		}
	}
}

// The benchmarks give the figures of docs/performance.md. Run them with -cpu 1.

func benchmarkCamera(b *testing.B, w *sim.World, width, height int) {
	camera := New(Camera)
	camera.Resolution, camera.Tilt = [2]int{width, height}, -20
	camera.Shading = Flat
	var p Picture
	for b.Loop() {
		fly(w, 8)
		now(w).Shoot(&camera, &p)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
}

func BenchmarkCameraOverBareGround(b *testing.B) { benchmarkCamera(b, world(), 128, 128) }
func BenchmarkCameraInTheWarehouse(b *testing.B) { benchmarkCamera(b, warehouse(), 640, 480) }

func BenchmarkCameraAmongMoreAndMoreTriangles(b *testing.B) {
	for _, count := range []int{100, 1000, 10000, 100000} {
		b.Run(fmt.Sprint(count*92), func(b *testing.B) {
			random, bodies := rand.New(rand.NewPCG(1, 1)), make([]scene.Body, count)
			for i, size := 0, 12/math.Sqrt(float64(count)); i < count; i++ {
				at := r3.Vec{X: 60*random.Float64() - 30, Y: 60*random.Float64() - 30, Z: 8 * random.Float64()}
				bodies[i] = scene.Body{
					Mesh:  scene.Cylinder(),
					Place: scene.Placing(at, geom.Identity(), r3.Vec{X: size, Y: size, Z: 3 * size}),
				}
			}
			w := world()
			w.SetScene(scene.New(bodies))
			benchmarkCamera(b, w, 640, 480)
		})
	}
}

func BenchmarkLidarInTheWarehouse(b *testing.B) {
	w, lidar := warehouse(), New(Lidar)
	var scan Scan
	for b.Loop() {
		fly(w, 8)
		now(w).Sweep(&lidar, nil, &scan)
	}
	b.ReportMetric(float64(b.N*len(scan.Points))/b.Elapsed().Seconds()/1e6, "M-rays/s")
}
