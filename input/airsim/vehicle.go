package airsim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// agent is what the API keeps of one vehicle. While it has control it is the vehicle's guide.
type agent struct {
	index     int
	alias     string // its name as ROS can have it
	described vehicleSettings
	start     r3.Vec // the origin of its own frame
	fittings  []*fitting
	floating  bool // it has no physics, and stays where it is put
	hovers    bool

	enabled  bool
	hit      impact  // the latest
	motion   *motion // nil when none is under way
	resting  order   // in force between motions
	controls carControls
	driver   context.Context // of the client that last set them
	state    sim.DroneState

	gains     *sim.Gains // nil for the usual ones; a reset keeps them
	tuned     sim.Goal   // the last goal, with those gains
	radio     radio
	byRadio   bool // it is the guide only so that the radio flies
	dismissed bool // something else has taken the vehicle from it
}

func (a *agent) multirotor() bool { return a.hovers && !a.floating }

// muster gives each drone an agent.
func (s *server) muster(w *sim.World) {
	s.agents = s.agents[:min(len(s.agents), w.Count())]
	for i := len(s.agents); i < w.Count(); i++ {
		described := s.Settings.vehicle(w.Drone(i).Name(), !w.Drone(i).Hovers())
		a := &agent{index: i, described: described, floating: described.floating, hovers: w.Drone(i).Hovers()}
		a.begin(w)
		s.agents = append(s.agents, a)
		s.equip(a, w)
		if described.traced {
			beginTrace(w.Drone(i))
		}
	}
}

// begin takes the vehicle's present place as its start. One that stands on something stays there.
func (a *agent) begin(w *sim.World) {
	d := w.Drone(a.index)
	a.described.lean(d)
	d.Snapshot(&a.state)
	a.start = a.state.Position
	a.hit = impact{}
	a.controls = carControls{}
	a.enabled = false
	a.radio = radio{}
	a.dismissed = false
	if a.floating {
		d.Replay("", d.Pose())
	} else if a.hovers && (visit{a, w, d}).landed() && w.Settings().Flight.Mode.Sticks() {
		_ = d.SetMode("direct") // every vehicle has it
	}
}

// visit is one call's view of a vehicle.
type visit struct {
	*agent
	world *sim.World
	drone *sim.Drone
}

// with calls f with the vehicle of a name, or the first for none, whose state is fresh.
func with[T any](s *server, name string, f func(v visit) (T, error)) (result T, err error) {
	s.world(func(w *sim.World) {
		for _, a := range s.agents {
			if d := w.Drone(a.index); name == "" || name == d.Name() || name == a.alias {
				d.Snapshot(&a.state)
				result, err = f(visit{a, w, d})
				return
			}
		}
		err = fmt.Errorf("there is no vehicle named %.60q", name)
	})
	return result, err
}

// reading makes a method of a function of one vehicle.
func reading[T any](s *server, f func(v visit) T) any {
	return func(_ context.Context, name string) (T, error) {
		return with(s, name, func(v visit) (T, error) { return f(v), nil })
	}
}

func (s *server) act(name string, f func(v visit) error) error {
	_, err := with(s, name, func(v visit) (struct{}, error) { return struct{}{}, f(v) })
	return err
}

func (s *server) vehicleMethods() rpc.Methods {
	return rpc.Methods{
		"enableApiControl":             s.enable,
		"isApiControlEnabled":          reading(s, func(v visit) bool { return v.enabled }),
		"armDisarm":                    s.arm,
		"getMultirotorState":           reading(s, s.multirotorState),
		"getRotorStates":               reading(s, visit.rotors),
		"simGetVehiclePose":            reading(s, visit.pose),
		"simGetGroundTruthKinematics":  reading(s, visit.kinematics),
		"simGetGroundTruthEnvironment": reading(s, s.environment),
		"simGetCollisionInfo":          reading(s, visit.readCollision),
		"getHomeGeoPoint":              reading(s, func(v visit) geoPoint { return geoPointOf(s.Origin.At(v.start)) }),
		"getComputerVisionState":       reading(s, visit.visionState),
		"setCarControls":               s.setCarControls,
		"getCarControls":               reading(s, func(v visit) carControls { return v.controls }),
		"getCarState":                  reading(s, visit.carState),
	}
}

// landed also holds for a vehicle that has just been put down, and so has touched nothing yet.
func (v visit) landed() bool {
	return geom.Length(v.state.Velocity) < 0.1 && (v.state.Touching || v.drone.OnFloor() || v.height() < centimetre)
}

// seize makes the agent the guide of a vehicle that stays as it is.
func (v visit) seize() {
	if !v.floating {
		v.drone.Obey(v.agent)
	}
	v.resting = order{}
	if v.multirotor() && !v.landed() {
		v.resting = hovering
	}
	v.enabled = true
	v.dismissed = false
}

func (s *server) enable(_ context.Context, on bool, name string) error {
	return s.act(name, func(v visit) error {
		defer func() { v.dismissed = false }()
		switch {
		case on && !v.enabled:
			v.seize()
		case on || !v.enabled:
		case v.floating:
			v.enabled = false
		case v.hovers && v.landed():
			return v.drone.SetMode("direct")
		default:
			_ = v.drone.SetMode("") // the sticks, so that it also hovers on after a teleport
			v.drone.Hover()
		}
		return nil
	})
}

func (s *server) arm(_ context.Context, on bool, name string) (bool, error) {
	return with(s, name, func(v visit) (bool, error) {
		v.drone.Arm(on)
		if !on {
			v.finish(false, order{})
		}
		return true, nil
	})
}

// where returns the vehicle's pose in the world.
func (v visit) where() sensor.Pose {
	return sensor.Pose{Position: v.state.Position, Attitude: v.state.Attitude}
}

func (v visit) pose() pose { return poseOf(v.where(), v.start) }

func (v visit) kinematics() kinematics {
	d, p := &v.state, v.pose()
	k := kinematics{
		p.Position, p.Orientation, vector(ned.World(d.Velocity)), vector(ned.Body(d.Spin)),
		vector(ned.World(d.Accel)), vector(ned.Body(d.SpinUp)),
	}
	if v.landed() { // the ground holds it
		k.AngularAcceleration = vector{}
	}
	return k
}

func (s *server) multirotorState(v visit) multirotorState {
	place := geoPointOf(s.Origin.At(v.state.Position))
	state := multirotorState{v.collision(), v.kinematics(), place, stamp(v.world.Time()), 1, v.sticks()}
	if v.landed() {
		state.Flying = 0
	}
	return state
}

// visionState is that of a camera with no vehicle.
type visionState struct {
	Kinematics kinematics `msgpack:"kinematics_estimated"`
	Time       uint64     `msgpack:"timestamp"`
}

func (v visit) visionState() visionState { return visionState{v.kinematics(), stamp(v.world.Time())} }

func (v visit) rotors() rotorStates {
	states := rotorStates{[]rotor{}, stamp(v.world.Time())}
	for _, r := range v.state.Rotors {
		states.Rotors = append(states.Rotors, rotor{r.Thrust, r.Torque, r.Speed})
	}
	return states
}

func (s *server) environment(v visit) environment {
	place := s.Origin.At(v.state.Position)
	air := sensor.AirAt(place.Altitude)
	return environment{
		*v.pose().Position, geoPointOf(place), vector{Z: geom.Gravity}, air.Pressure, air.Temperature, air.Density,
	}
}

var errNoControl = errors.New("the API does not have the vehicle: " +
	"call enableApiControl, again if the pilot has taken over or after a reset")

func (s *server) setCarControls(ctx context.Context, c carControls, name string) error {
	return s.act(name, func(v visit) error {
		if v.hovers {
			return errors.New("this vehicle is not a car")
		}
		if !v.enabled {
			return errNoControl
		}
		throttle, handbrake := c.Throttle, 0.0
		if c.Manual && c.Gear < 0 {
			throttle = -math.Abs(throttle)
		}
		if c.Handbrake {
			handbrake = 1
		}
		v.controls = c
		v.driver = ctx
		v.resting = order{direct: []float64{c.Steering, throttle, c.Brake, handbrake}}
		return nil
	})
}

func (v visit) carState() carState {
	speed, gear := v.state.Attitude.Undo(v.state.Velocity).X, 0
	if len(v.resting.direct) > 1 {
		gear = cmp.Compare(cmp.Or(v.resting.direct[1], math.Round(speed)), 0)
	}
	return carState{speed, gear, v.controls.Handbrake, v.kinematics(), stamp(v.world.Time())}
}
