package task

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Part is a named piece of an observation. All its values have the same bounds, which may be infinite.
type Part struct {
	Name      string
	Shape     []int // the last index runs fastest
	Low, High float64
	Offset    int // of its first value in an observation; [Task.Spaces] fills it in
}

// Size returns the number of its values.
func (p Part) Size() int {
	size := 1
	for _, length := range p.Shape {
		size *= length
	}
	return size
}

// Spaces say what the buffers hold for one environment.
type Spaces struct {
	ActionLow, ActionHigh []float64
	// Observation lists the parts in their order. The first is "attitude": the spin, the angles and the velocity in the
	// body frame, then the position, the last action and [sim.Drone.Auxiliary].
	Observation []Part
	// Image is the shape of the camera's picture: red, green, blue and alpha planes, rows and columns. It is zeros with
	// no camera.
	Image [3]int
}

// ActionSize returns the number of values in one action.
func (s Spaces) ActionSize() int { return len(s.ActionLow) }

// ObservationSize returns the number of values in one observation.
func (s Spaces) ObservationSize() int {
	last := s.Observation[len(s.Observation)-1]
	return last.Offset + last.Size()
}

// ImageSize returns the number of bytes in one picture.
func (s Spaces) ImageSize() int { return s.Image[0] * s.Image[1] * s.Image[2] }

// Spaces returns the task's spaces with some options, or a [setting.Error] for an option that is not accepted.
func (t Task) Spaces(o Options) (s Spaces, err error) {
	if t.New == nil {
		return s, fmt.Errorf("the task %q needs a function New", t.ID)
	}
	if err := t.check(&o); err != nil {
		return s, err
	}
	world, err := sim.NewWorld(t.settings(&o))
	if err != nil {
		return s, err
	}
	if s.ActionLow, s.ActionHigh, err = t.actionRange(o); err != nil {
		return s, err
	}
	motion := 13
	if o.AngleRepresentation == Euler {
		motion = 12
	}
	size := motion + s.ActionSize() + len(world.Drone(0).Auxiliary(nil))
	s.Observation = []Part{{Name: "attitude", Shape: []int{size}, Low: math.Inf(-1), High: math.Inf(1)}}
	if t.Observed != nil {
		for _, p := range t.Observed(o) {
			p.Offset = s.ObservationSize()
			s.Observation = append(s.Observation, p)
		}
	}
	if o.hasCamera() {
		s.Image = [3]int{4, o.CameraResolution[0], o.CameraResolution[1]}
	}
	return s, nil
}

func (t Task) actionRange(o Options) (low, high []float64, err error) {
	mode, err := t.mode(&o)
	if err != nil {
		return nil, nil, err
	}
	if t.Action == nil {
		for _, input := range mode.Setpoint {
			low = append(low, input.Min)
			high = append(high, input.Max)
		}
		return low, high, nil
	}
	low, high = t.Action(o)
	if len(low) != len(mode.Setpoint) || len(high) != len(low) {
		return nil, nil, setting.Errorf("flight_mode", "%d takes %d values, and an action of %s has %d",
			o.FlightMode, len(mode.Setpoint), t.ID, len(low))
	}
	return low, high, nil
}

// mode returns the vehicle's mode that has the number of the flight mode.
func (t Task) mode(o *Options) (sim.SetpointMode, error) {
	var numbers []string
	for _, m := range sim.DescribeVehicle(t.Vehicle).Modes {
		if m.Number == strconv.Itoa(o.FlightMode) {
			return m, nil
		}
		numbers = append(numbers, m.Number)
	}
	numbers = slices.DeleteFunc(numbers, func(number string) bool { return number == "" })
	return sim.SetpointMode{}, setting.Errorf("flight_mode", "%d is not known; use one of %s",
		o.FlightMode, strings.Join(numbers, ", "))
}

// settings are those of an environment's world: open air over a floor.
func (t Task) settings(o *Options) sim.Settings {
	s := sim.DefaultSettings()
	s.Vehicle.Name = t.Vehicle
	s.Vehicle.ControlRate = tickRate
	s.Physics.Rate = tickRate * stepsInTick
	s.Physics.Noise = o.MotorNoise
	s.Flight.Mode = "direct" // so that a restart leaves the motors at rest
	s.Stage.Open = true
	s.Stage.Home = &sim.Place{Position: t.Start}

	// In open air the size only guides what shows the world: the grid, and the ranges of the DMX channels.
	reach := max(o.FlightDomeSize, o.MaxDisplacement, float64(o.NumTargets)*o.MaxGateDistance)
	if reach > 0 {
		sizes := sim.SettingLimits().StageSize
		side := geom.Clamp(2*reach, sizes.Min, sizes.Max)
		s.Stage.Size = geom.XYZ{side, side, geom.Clamp(max(reach, o.Ceiling), sizes.Min, sizes.Max)}
	}
	if o.hasCamera() {
		s.Camera.Mount = sim.MountRigid
		s.Camera.Tilt = -cameraDip
	}
	return s
}
