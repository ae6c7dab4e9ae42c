package task

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"drone-sim/sim"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

// The values of [Options.AngleRepresentation].
const (
	Quaternion = "quaternion" // x, y, z, w
	Euler      = "euler"      // roll, pitch, yaw
)

// Options change a task. Start from [Task.Defaults]. The names are PyFlyt's, and units are m, s and rad.
type Options struct {
	// Every task has these.
	AgentHz             int     `json:"agent_hz"` // steps a second; it must divide 120
	MaxDurationSeconds  float64 `json:"max_duration_seconds"`
	AngleRepresentation string  `json:"angle_representation"`

	// Every task has these too, and PyFlyt does not. Each episode draws its values evenly from the ranges.
	MotorNoise  bool    `json:"motor_noise"`
	VaryMass    float64 `json:"vary_mass"`    // 0.1 is from 10% less to 10% more
	VaryInertia float64 `json:"vary_inertia"` // likewise
	VaryMotors  float64 `json:"vary_motors"`  // likewise, for the thrust of each motor by itself
	VaryWind    float64 `json:"vary_wind"`    // m/s at most of a steady wind, from any side
	VaryGusts   float64 `json:"vary_gusts"`   // m/s at most of the gusts' standard deviation

	// A task has those of the rest that are among its [Task.Keys].
	SparseReward   bool    `json:"sparse_reward"`
	FlightMode     int     `json:"flight_mode"`
	FlightDomeSize float64 `json:"flight_dome_size"`

	NumTargets        int     `json:"num_targets"`
	UseYawTargets     bool    `json:"use_yaw_targets"`
	GoalReachDistance float64 `json:"goal_reach_distance"`
	GoalReachAngle    float64 `json:"goal_reach_angle"`

	MinGateHeight   float64    `json:"min_gate_height"`
	MaxGateAngles   [3]float64 `json:"max_gate_angles"`
	MinGateDistance float64    `json:"min_gate_distance"`
	MaxGateDistance float64    `json:"max_gate_distance"`

	CameraResolution [2]int         `json:"camera_resolution"` // height and width; zeros for no camera
	CameraShading    sensor.Shading `json:"camera_shading"`    // lit pictures are slower, and allocate

	Ceiling         float64 `json:"ceiling"`
	MaxDisplacement float64 `json:"max_displacement"`
	RandomizeDrop   bool    `json:"randomize_drop"`
	AccelerateDrop  bool    `json:"accelerate_drop"`
}

// DefaultOptions returns 40 steps a second for 10 s, with quaternions and noisy motors.
func DefaultOptions() Options {
	return Options{
		AgentHz: 40, MaxDurationSeconds: 10, AngleRepresentation: Quaternion, MotorNoise: true, CameraShading: sensor.Flat,
	}
}

var commonKeys = []string{
	"agent_hz", "max_duration_seconds", "angle_representation",
	"motor_noise", "vary_mass", "vary_inertia", "vary_motors", "vary_wind", "vary_gusts",
}

// ParseOptions returns the task's defaults, changed by a JSON object. It refuses an option that the task does not have.
func (t Task) ParseOptions(object []byte) (Options, error) {
	var given map[string]json.RawMessage
	if err := json.Unmarshal(object, &given); err != nil {
		return Options{}, fmt.Errorf("the options must be a JSON object: %w", err)
	}
	o := t.Defaults
	lengths := map[string]int{"max_gate_angles": len(o.MaxGateAngles), "camera_resolution": len(o.CameraResolution)}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if err := setting.OneOf("option", key, slices.Concat(t.Keys, commonKeys)); err != nil {
			return Options{}, err
		}
		if err := checkGiven(key, given[key], lengths[key]); err != nil {
			return Options{}, err
		}
	}
	err := json.Unmarshal(object, &o)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Options{}, setting.Errorf(wrong.Field, "needs a value of type %s, and has %s", wrong.Type, wrong.Value)
	}
	return o, cmp.Or(err, t.check(&o))
}

// checkGiven refuses what the JSON decoder would pass over in silence: null, and a list of the wrong length.
func checkGiven(key string, value json.RawMessage, length int) error {
	if string(value) == "null" {
		return setting.Errorf(key, "needs a value; leave it out for the default")
	}
	if length == 0 {
		return nil
	}
	var list []*float64
	if json.Unmarshal(value, &list) != nil || len(list) != length || slices.Contains(list, nil) {
		return setting.Errorf(key, "needs a list of %d numbers", length)
	}
	return nil
}

// check returns a [setting.Error] for the first option that is not accepted.
func (t Task) check(o *Options) error {
	if o.AgentHz < 1 || tickRate%o.AgentHz != 0 {
		return setting.Errorf("agent_hz", "%d does not divide %d; use such as 24, 30, 40, 60 or 120", o.AgentHz, tickRate)
	}
	limits := sim.SettingLimits()
	share := setting.Range{Max: 0.75}
	return cmp.Or(
		setting.Range{Min: 0.01, Max: 1e6, Unit: "s"}.Check("max_duration_seconds", o.MaxDurationSeconds),
		setting.OneOf("angle_representation", o.AngleRepresentation, []string{Quaternion, Euler}),
		share.Check("vary_mass", o.VaryMass),
		share.Check("vary_inertia", o.VaryInertia),
		share.Check("vary_motors", o.VaryMotors),
		setting.Range{Max: limits.Wind.Max, Unit: "m/s"}.Check("vary_wind", o.VaryWind),
		limits.Gusts.Check("vary_gusts", o.VaryGusts),
		t.checkOwn(o),
		t.checkCamera(o),
	)
}

// checkOwn checks the numbers among the task's keys.
func (t Task) checkOwn(o *Options) error {
	const farthest = 10000 // m
	check := func(key string, span setting.Range, values ...float64) error {
		if !slices.Contains(t.Keys, key) {
			return nil
		}
		return span.Check(key, values...)
	}
	metres := func(least float64) setting.Range { return setting.Range{Min: least, Max: farthest, Unit: "m"} }
	angle := setting.Range{Max: 2 * math.Pi, Unit: "rad"}
	return cmp.Or(
		check("flight_dome_size", metres(1), o.FlightDomeSize),
		check("num_targets", setting.Range{Min: 1, Max: 256}, float64(o.NumTargets)),
		check("goal_reach_distance", metres(0.001), o.GoalReachDistance),
		check("goal_reach_angle", angle, o.GoalReachAngle),
		check("min_gate_height", metres(0), o.MinGateHeight),
		check("max_gate_angles", angle, o.MaxGateAngles[:]...),
		check("min_gate_distance", metres(0), o.MinGateDistance),
		check("max_gate_distance", metres(o.MinGateDistance), o.MaxGateDistance),
		check("ceiling", metres(5), o.Ceiling),
		check("max_displacement", metres(1), o.MaxDisplacement),
	)
}

func (t Task) checkCamera(o *Options) error {
	if !o.hasCamera() && !t.Defaults.hasCamera() {
		return nil
	}
	size := o.CameraResolution
	return cmp.Or(
		setting.Range{Min: 1, Max: 2048}.Check("camera_resolution", float64(size[0]), float64(size[1])),
		setting.OneOf("camera_shading", o.CameraShading, sensor.Shadings()),
	)
}

func (o *Options) hasCamera() bool { return o.CameraResolution != [2]int{} }
