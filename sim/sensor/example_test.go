package sensor_test

import (
	"fmt"
	"log"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// Sensors read a snapshot, so they can run on other goroutines while the world steps on.
func ExampleMoment() {
	var wall scene.Object
	wall.SetDefaults()
	wall.Name = "wall"
	wall.Position = geom.XYZ{0, 5.5, 4}
	wall.Size = geom.XYZ{8, 1, 8}
	built, err := scene.Set{Objects: []scene.Object{wall}}.Build(1)
	if err != nil {
		log.Fatal(err)
	}
	world, err := sim.NewWorld(sim.DefaultSettings()) // whose drone hovers over the origin, and faces +Y
	if err != nil {
		log.Fatal(err)
	}
	world.SetScene(built)

	moment := sensor.Moment{Snapshot: &sim.Snapshot{}}
	world.Snapshot(moment.Snapshot)

	camera := sensor.New(sensor.Camera)
	camera.Resolution = [2]int{64, 48}
	var picture sensor.Picture
	moment.Shoot(&camera, &picture)
	middle := 24*64 + 32
	fmt.Printf("the camera sees body %d at %.1f m\n", picture.IDs[middle], picture.Depth[middle])

	lidar := sensor.New(sensor.Lidar)
	var scan sensor.Scan
	moment.Sweep(&lidar, nil, &scan)
	hit := map[string]bool{}
	for _, point := range scan.Points {
		hit[point.Name] = true
	}
	fmt.Println("the lidar hits the wall:", hit["wall"])
	// Output:
	// the camera sees body 1 at 5.0 m
	// the lidar hits the wall: true
}
