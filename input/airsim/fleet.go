package airsim

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// fleetMethods need a lane with room for one, so that a name is checked and taken in one turn.
func (s *server) fleetMethods() rpc.Methods {
	return rpc.Methods{"simAddVehicle": s.addVehicle, "getSettingsString": s.settingsString}
}

func (s *server) listVehicles(context.Context) (names []string, err error) {
	s.world(func(w *sim.World) {
		for i := range w.Count() {
			names = append(names, w.Drone(i).Name())
		}
	})
	return names, nil
}

func (s *server) addVehicle(ctx context.Context, name, kind string, at pose, _ string) (bool, error) {
	taken := slices.ContainsFunc(s.inventory().things, func(b scene.Body) bool { return b.Name == name })
	if name == "" || taken {
		return false, fmt.Errorf("%.60q is not a new name", name)
	}
	member := sim.Member{Badge: sim.Badge{Name: name, Colour: sim.Colour{255, 255, 255}}}
	member.Vehicle = vehicleTypes[strings.ToLower(kind)]
	if member.Vehicle == "" || s.AddVehicle == nil {
		return false, fmt.Errorf("the type %.60q cannot be added; use simpleflight, physxcar or computervision", kind)
	}
	s.world(func(w *sim.World) {
		p := at.over(sensor.Pose{Attitude: onBody}, w.Settings().Stage.HomePlace().Position.Vec())
		member.Home = &sim.Place{Position: geom.XYZOf(p.Position), Heading: geom.Degrees(p.Attitude.Heading())}
	})
	if err := s.AddVehicle(ctx, member); err != nil {
		return false, err
	}
	err := s.act(name, func(v visit) error {
		if strings.EqualFold(kind, "computervision") {
			v.floating = true
			v.begin(v.world)
		}
		return nil
	})
	return err == nil, err
}
