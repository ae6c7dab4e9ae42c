package sim

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/setting"
)

const (
	homeHeight = 4.0  // m
	wallMargin = 0.25 // m from each face of the stage, where assisted flight comes to rest
	openAir    = 1e6  // m from the origin to the bounds of a stage that has none
)

// Stage is the box that drones stay in.
type Stage struct {
	Size   geom.XYZ `toml:"size" comment:"width, depth and height, m"`
	Centre geom.XYZ `toml:"centre" comment:"middle of the floor of the flight bounds, m"`
	Home   *Place   `toml:"home,omitempty"` // nil for the default: see [Settings.HomePlace]
	Open   bool     `toml:"-"`              // open air above the floor, whatever the size
}

// Place is a position and the direction to face there.
type Place struct {
	Position geom.XYZ `toml:"position" comment:"m"`
	Heading  float64  `toml:"heading" comment:"degrees: 0 faces +X, 90 faces upstage"`
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (p Place) Validate() error {
	return cmp.Or(limits.Place.Check("position", p.Position[:]...), limits.Heading.Check("heading", p.Heading))
}

// Bounds returns the box in the world frame.
func (s Stage) Bounds() r3.Box {
	size := s.Size.Vec()
	if s.Open {
		size = r3.Vec{X: 2 * openAir, Y: 2 * openAir, Z: openAir}
	}
	low := geom.Along(s.Centre.Vec(), geom.Flat(size), -0.5)
	return r3.Box{Min: low, Max: r3.Add(low, size)}
}

// Box returns the bounds that the size gives, even in open air. Channel ranges follow it.
func (s Stage) Box() r3.Box {
	s.Open = false
	return s.Bounds()
}

// HomePlace returns Home if it is set. The default is 4 m above the middle of the floor, or a fifth
// of the height of a low stage, facing upstage.
func (s Stage) HomePlace() Place {
	if s.Home != nil {
		return *s.Home
	}
	home := Place{Position: s.Centre, Heading: 90}
	home.Position[2] += min(homeHeight, s.Bounds().Size().Z/5)
	return home
}

// homeFor returns the home at the height that a vehicle needs.
func (s Stage) homeFor(d *vehicle.Design) Place {
	home, floor := s.HomePlace(), s.Centre[2]
	if d != nil && s.Home == nil {
		home.Position[2] = floor + d.Height(home.Position[2]-floor, s.Bounds().Size().Z)
	} else if d != nil {
		home.Position[2] = min(max(home.Position[2], floor+d.Clearance), s.Bounds().Max.Z)
	}
	return home
}

// fence returns the box in which assisted flight stays.
func (s Stage) fence() r3.Box {
	box := s.Bounds()
	margin := min(wallMargin, box.Size().X/10, box.Size().Y/10, box.Size().Z/10)
	inward := r3.Vec{X: margin, Y: margin, Z: margin}
	return r3.Box{Min: r3.Add(box.Min, inward), Max: r3.Sub(box.Max, inward)}
}

// checkInside returns a [setting.Error] for key if p is outside the stage.
func (s Stage) checkInside(p geom.XYZ) error {
	box := s.Bounds()
	low, high := geom.XYZOf(box.Min), geom.XYZOf(box.Max)
	for i, axis := range [...]string{"x", "y", "z"} {
		if span := (setting.Range{Min: low[i], Max: high[i], Unit: "m"}); !span.Contains(p[i]) {
			return setting.Errorf("position", "%s = %s is outside the stage; use %s", axis, setting.Format(p[i]), span)
		}
	}
	return nil
}

func (s Stage) validate() error {
	err := cmp.Or(limits.StageSize.Check("size", s.Size[:]...), limits.Place.Check("centre", s.Centre[:]...))
	if err != nil || s.Home == nil {
		return err
	}
	return setting.In("home", s.Home.Validate(), s.checkInside(s.Home.Position))
}
