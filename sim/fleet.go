package sim

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

// Colour is red, green and blue.
type Colour = scene.Colour

// Badge is what tells one drone from another.
type Badge struct {
	Name   string `toml:"name"`
	Colour Colour `toml:"colour"`
}

// SetDefaults makes the badge white.
func (b *Badge) SetDefaults() { b.Colour = Colour{255, 255, 255} }

// MaxDrones is the size of the largest fleet.
const MaxDrones = 10000

// Member is one drone of a fleet. What it leaves out is as in the rest of the settings.
type Member struct {
	Badge
	Vehicle     string    `toml:"vehicle,omitempty"`
	Home        *Place    `toml:"home,omitempty"`
	ControlRate int       `toml:"control_rate,omitempty"`
	Mode        Mode      `toml:"mode,omitempty"` // one that has a setpoint
	Setpoint    []float64 `toml:"setpoint,omitempty"`
	FlyThrough  bool      `toml:"fly_through,omitempty"` // objects and other vehicles are not solid to it
}

// Fleet is the drones of a world.
type Fleet struct {
	Count     int       `toml:"count"`
	Formation Formation `toml:"formation" comment:"none, line, grid, circle or sphere"`
	Upright   bool      `toml:"upright" comment:"a grid or a circle stands up to face the audience"`
	Spacing   float64   `toml:"spacing" comment:"m between neighbours; less where the stage is too small"`
	Drones    []Member  `toml:"drones,omitempty"` // those that are not listed are named and coloured by number
}

// Badge returns the badge of the drone with an index.
func (f Fleet) Badge(index int) Badge {
	var badge Badge
	badge.SetDefaults()
	if index < len(f.Drones) {
		badge = f.Drones[index].Badge
	} else if index > 0 {
		badge.Colour = palette[(index-1)%len(palette)]
	}
	if badge.Name == "" {
		badge.Name = "Drone " + strconv.Itoa(index+1)
	}
	return badge
}

// Member returns the drone with an index.
func (f Fleet) Member(index int) (m Member) {
	if index < len(f.Drones) {
		m = f.Drones[index]
	}
	m.Badge = f.Badge(index)
	return m
}

var palette = [...]Colour{
	{255, 96, 96}, {96, 220, 128}, {96, 160, 255}, {255, 208, 64}, {208, 128, 255}, {64, 224, 224}, {255, 144, 48},
}

func (f Fleet) validate() error {
	return cmp.Or(
		limits.Count.Check("count", float64(f.Count)),
		setting.OneOf("formation", f.Formation, Formations()),
		limits.Spacing.Check("spacing", f.Spacing),
		setting.Each("drones", f.Drones, MaxDrones, func(m Member) error { return setting.CheckName("name", m.Name) }),
	)
}

// homes returns where each drone rests: the points of the grid that are nearest to the stage's home, which is the first.
func (f Fleet) homes(stage Stage) []r3.Vec {
	points, spacing := f.grid(stage)
	home := points[0]
	rank := func(p r3.Vec) float64 { // along X first, so that a few drones stand abreast
		d := r3.Scale(1/spacing, r3.Sub(p, home))
		return math.Round(100*d.X*d.X + 101*d.Y*d.Y)
	}
	slices.SortStableFunc(points, func(a, b r3.Vec) int { return cmp.Compare(rank(a), rank(b)) })
	surplus := slices.Repeat([]r3.Vec{home}, max(0, f.Count-len(points)))
	return append(points, surplus...)[:f.Count]
}

// grid returns the points of a level grid inside the stage, with its home first. The grid is made finer until it
// has enough of them.
func (f Fleet) grid(stage Stage) (points []r3.Vec, spacing float64) {
	home := stage.HomePlace().Position.Vec()
	fence := stage.fence()
	reach := math.Ceil(math.Sqrt(float64(f.Count)))
	for spacing = f.Spacing; ; spacing *= 0.9 {
		points = append(points[:0], home)
		for y := -reach; y <= reach; y++ {
			for x := reach; x >= -reach; x-- {
				p := geom.Along(home, r3.Vec{X: x, Y: y}, spacing)
				if p != home && geom.Flat(geom.Inside(p, fence)) == geom.Flat(p) {
					points = append(points, p)
				}
			}
		}
		if len(points) >= f.Count || spacing < 1e-3 {
			return points, spacing
		}
	}
}
