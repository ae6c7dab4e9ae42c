package show

import "drone-sim/sim"

// Export is a file that can be made from a show.
type Export struct {
	Kind, About string
	File        string // a name that suits it
	Make        func(Show) ([]byte, error)
}

// Exports lists every kind.
var Exports = []Export{
	{"patch", "patch sheet", "patch.csv", func(s Show) ([]byte, error) { return s.Output.PatchSheet(s.Stage.Bounds()) }},
	{"gdtf", "GDTF fixture", "drone-sim@camera.gdtf", Show.gdtf},
}

func (s Show) gdtf() ([]byte, error) {
	world, err := sim.NewWorld(s.Settings)
	if err != nil {
		return nil, err
	}
	var home sim.Snapshot
	world.Snapshot(&home)
	return s.Output.Profile.GDTF(home.Drones[0], home.Bounds)
}
