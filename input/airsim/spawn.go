package airsim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/scene"
)

const (
	maxSpawned    = 200000 // bodies in all
	maxObjectName = 256    // bytes

	maxLoose     = 50    // objects with physics, so that the world keeps up with a heap of them
	looseDensity = 10    // kg/m³, as of empty cartons, so that a small drone can move one
	minLooseSide = 0.005 // m
	maxLooseSide = 20
)

func assetNames() []string { return append(scene.Assets(), slices.Sorted(maps.Keys(lightAssets))...) }

func (s *server) spawn(
	_ context.Context, name, asset string, p pose, scale vector, physics bool, _ rpc.Extra,
) (string, error) {
	if len(name) > maxObjectName {
		return "", fmt.Errorf("the name is longer than the limit of %d bytes", maxObjectName)
	}
	if angle, isLight := lightAssets[asset]; isLight {
		if physics {
			return "", errors.New("a light has no physics")
		}
		return s.spawnLight(name, angle, p)
	}
	b, known := scene.Asset(asset)
	if !known {
		return "", fmt.Errorf("there is no asset named %.60q; use %s", asset, strings.Join(assetNames(), ", "))
	}
	var origin r3.Vec
	s.world(func(*sim.World) { origin = s.worldOrigin() })
	b.Name = name
	b.Place = placed(scaled(b.Place, scale), p, origin)
	if physics {
		b.Loose = &scene.Loose{Density: looseDensity}
	}
	if err := checkBody(&b); err != nil {
		return "", err
	}
	return s.addBody(b)
}

// checkBody refuses a place that a body cannot have.
func checkBody(b *scene.Body) error {
	if !b.Place.Usable() {
		return errUnusable
	}
	if b.Loose == nil {
		return nil
	}
	scale, size := b.Place.Scale(), b.Mesh.Bounds().Size()
	sides := []float64{scale.X * size.X, scale.Y * size.Y, scale.Z * size.Z}
	const slack = 0.01 // as a share, since a round mesh is a little narrower than its scale
	least, most := slices.Min(sides), slices.Max(sides)
	if least < minLooseSide*(1-slack) || most > maxLooseSide*(1+slack) {
		return fmt.Errorf("each side of an object with physics must be from %v to %v m", minLooseSide, maxLooseSide)
	}
	if b.Mesh == scene.Sphere() && least < most*(1-2*slack) {
		return errors.New("a sphere with physics needs the same scale along each axis")
	}
	if r3.Dot(b.Place.X, r3.Cross(b.Place.Y, b.Place.Z)) < 0 {
		return errors.New("an object with physics needs a scale above 0")
	}
	return nil
}

// nameIndex holds the names that are in use, so that a spawn need not search for them.
type nameIndex struct {
	scene    *scene.Scene
	vehicles []string
	numbers  map[string]int // for each name, the last number that was tried after it
}

func newNameIndex(current *scene.Scene, vehicles []string) nameIndex {
	x := nameIndex{current, vehicles, map[string]int{scene.FloorName: 0}}
	for i := range current.Bodies {
		x.numbers[current.Bodies[i].Name] = 0
	}
	for i := range current.Scenery {
		x.numbers[current.Scenery[i].Name] = 0
	}
	for _, name := range vehicles {
		x.numbers[name] = 0
	}
	return x
}

func (x nameIndex) has(name string) bool {
	_, found := x.numbers[name]
	return found
}

// claim takes a name, with the lowest number after it that makes it new.
func (x nameIndex) claim(stem string) string {
	name := stem
	for x.has(name) {
		x.numbers[stem]++
		name = stem + strconv.Itoa(x.numbers[stem])
	}
	x.numbers[name] = 0
	return name
}

// addBody puts a body in the scene, and returns the name that it got.
func (s *server) addBody(b scene.Body) (string, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	var current *scene.Scene
	var vehicles []string
	s.world(func(w *sim.World) {
		current = w.Scene()
		for i := range w.Count() {
			vehicles = append(vehicles, w.Drone(i).Name())
		}
	})
	if len(current.Bodies) >= maxSpawned {
		return "", fmt.Errorf("the scene has reached the limit of %d bodies", maxSpawned)
	}
	if b.Loose != nil && len(current.Loose) >= maxLoose {
		return "", fmt.Errorf("the scene has reached the limit of %d objects with physics", maxLoose)
	}
	if s.names.scene != current || !slices.Equal(s.names.vehicles, vehicles) {
		s.names = newNameIndex(current, vehicles)
	}
	b.Name = s.names.claim(b.Name)
	b.ID = len(s.names.scene.Bodies) + 1
	s.names.scene = s.names.scene.With(b)
	s.world(func(w *sim.World) { w.SetScene(s.names.scene) })
	return b.Name, nil
}
