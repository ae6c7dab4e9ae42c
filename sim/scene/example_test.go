package scene_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/scene"
)

// A set is a built-in scene or a file. Its seed decides whatever it leaves to chance.
func ExampleLoadSet() {
	set, err := scene.LoadSet("concert")
	if err != nil {
		log.Fatal(err)
	}
	concert, err := set.Build(1)
	if err != nil {
		log.Fatal(err)
	}
	const seconds, reach = 0, 100
	hit, distance := concert.Seen(seconds, 0, nil).Cast(r3.Vec{Z: 5}, r3.Vec{Y: 1}, reach)
	fmt.Printf("upstage is the %s, at %.1f m\n", hit.Body.Name, distance)
	// Output: upstage is the video wall, at 8.7 m
}
