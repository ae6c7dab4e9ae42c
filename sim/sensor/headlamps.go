package sensor

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/internal/shade"
)

// headlamps returns the lights that the vehicles carry, where they are now.
func (m *Moment) headlamps() (sources []shade.Source) {
	for _, h := range m.Scene.Headlamps() {
		i := slices.IndexFunc(m.Drones, func(d sim.DroneState) bool { return d.Name == h.Vehicle })
		if i < 0 || h.Off {
			continue
		}
		d := &m.Drones[i]
		sources = append(sources, shade.Source{
			Light: h.Light, Colour: h.Colour, Moves: true,
			From: r3.Add(d.Position, d.Attitude.Apply(h.Offset)), Along: d.Attitude.Apply(h.Axis),
		})
	}
	return sources
}
