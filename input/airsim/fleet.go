package airsim

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

func (s *server) listVehicles(context.Context) (names []string, err error) {
	s.world(func(w *sim.World) {
		for i := range w.Count() {
			names = append(names, w.Drone(i).Name())
		}
	})
	return names, nil
}

func (s *server) addVehicle(ctx context.Context, name, kind string, at pose, _ string) (rpc.Later, error) {
	member := sim.Member{Badge: sim.Badge{Name: name, Colour: sim.Colour{255, 255, 255}}, Vehicle: vehicleTypes[strings.ToLower(kind)]}
	if names, _ := s.listVehicles(ctx); name == "" || slices.Contains(names, name) {
		return nil, fmt.Errorf("%q is not a new name", name)
	}
	if member.Vehicle == "" || s.AddVehicle == nil {
		return nil, fmt.Errorf("the type %q cannot be added; use simpleflight or physxcar", kind)
	}
	s.world(func(w *sim.World) {
		p := at.over(sensor.Pose{Attitude: onBody}, w.Settings().Stage.HomePlace().Position.Vec())
		member.Home = &sim.Place{Position: geom.XYZOf(p.Position), Heading: geom.Degrees(p.Attitude.Heading())}
	})
	return func() (any, error) {
		err := s.AddVehicle(ctx, member)
		s.world(func(*sim.World) {}) // which lands it
		return err == nil, err
	}, nil
}
