package airsim

import (
	"math"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// epoch is the date at the world's time 0. It is fixed, so that a run can be repeated to the byte.
var epoch = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

func stamp(seconds float64) uint64 { return uint64(epoch.UnixNano()) + uint64(math.Round(seconds*1e9)) }

type vector struct {
	X float64 `msgpack:"x_val"`
	Y float64 `msgpack:"y_val"`
	Z float64 `msgpack:"z_val"`
}

type quaternion struct {
	Real float64 `msgpack:"w_val"`
	Imag float64 `msgpack:"x_val"`
	Jmag float64 `msgpack:"y_val"`
	Kmag float64 `msgpack:"z_val"`
}

type pose struct {
	Position    *vector     `msgpack:"position"`
	Orientation *quaternion `msgpack:"orientation"`
}

// AllowsNaN marks a pose as partial.
func (pose) AllowsNaN() {}

// poseOf converts a pose whose position is from an origin.
func poseOf(p sensor.Pose, origin r3.Vec) pose {
	return pose{new(vector(ned.World(r3.Sub(p.Position, origin)))), new(quaternion(ned.Attitude(p.Attitude)))}
}

// over returns a pose with whatever p gives of another.
func (p pose) over(was sensor.Pose, origin r3.Vec) sensor.Pose {
	if p.Position != nil && !math.IsNaN(r3.Norm2(r3.Vec(*p.Position))) {
		was.Position = r3.Add(origin, ned.World(r3.Vec(*p.Position)))
	}
	if q := p.Orientation; q != nil && !math.IsNaN(geom.Rotation(*q).Unit().Real) {
		was.Attitude = ned.Attitude(geom.Rotation(*q).Unit())
	}
	return was
}

// onBody is the turn that makes a pose on a body read like one in the world: forward becomes north.
var onBody = geom.FromEuler(0, 0, math.Pi/2)

func mountingOf(s *sensor.Spec) pose {
	own := s.Attitude()
	if s.Drone == 0 {
		return poseOf(sensor.Pose{Position: s.Offset.Vec(), Attitude: own}, r3.Vec{})
	}
	return poseOf(sensor.Pose{Position: onBody.Apply(s.Offset.Vec()), Attitude: onBody.Mul(own)}, r3.Vec{})
}

type geoPoint struct {
	Latitude  float64 `msgpack:"latitude"`
	Longitude float64 `msgpack:"longitude"`
	Altitude  float64 `msgpack:"altitude"`
}

func geoPointOf(g sensor.Geo) geoPoint { return geoPoint{g.Latitude, g.Longitude, g.Altitude} }

type kinematics struct {
	Position            *vector     `msgpack:"position"`
	Orientation         *quaternion `msgpack:"orientation"`
	LinearVelocity      vector      `msgpack:"linear_velocity"`
	AngularVelocity     vector      `msgpack:"angular_velocity"`
	LinearAcceleration  vector      `msgpack:"linear_acceleration"`
	AngularAcceleration vector      `msgpack:"angular_acceleration"`
}

type collision struct {
	HasCollided bool    `msgpack:"has_collided"`
	Depth       float64 `msgpack:"penetration_depth"`
	Time        uint64  `msgpack:"time_stamp"`
	Normal      vector  `msgpack:"normal"`
	Point       vector  `msgpack:"impact_point"`
	Position    vector  `msgpack:"position"`
	Object      string  `msgpack:"object_name"`
	ID          int     `msgpack:"object_id"`
}

type sticks struct {
	Time        uint64  `msgpack:"timestamp"`
	Pitch       float64 `msgpack:"pitch"`
	Roll        float64 `msgpack:"roll"`
	Throttle    float64 `msgpack:"throttle"`
	Yaw         float64 `msgpack:"yaw"`
	LeftZ       float64 `msgpack:"left_z"`
	RightZ      float64 `msgpack:"right_z"`
	Switches    uint16  `msgpack:"switches"`
	Vendor      string  `msgpack:"vendor_id"`
	Initialized bool    `msgpack:"is_initialized"`
	Valid       bool    `msgpack:"is_valid"`
}

type multirotorState struct {
	Collision  collision  `msgpack:"collision"`
	Kinematics kinematics `msgpack:"kinematics_estimated"`
	GPS        geoPoint   `msgpack:"gps_location"`
	Time       uint64     `msgpack:"timestamp"`
	Flying     int        `msgpack:"landed_state"`
	Sticks     sticks     `msgpack:"rc_data"`
}

type rotor struct {
	Thrust float64 `msgpack:"thrust"`
	Torque float64 `msgpack:"torque_scaler"`
	Speed  float64 `msgpack:"speed"`
}

type rotorStates struct {
	Rotors []rotor `msgpack:"rotors"`
	Time   uint64  `msgpack:"timestamp"`
}

type environment struct {
	Position    vector   `msgpack:"position"`
	Geo         geoPoint `msgpack:"geo_point"`
	Gravity     vector   `msgpack:"gravity"`
	Pressure    float64  `msgpack:"air_pressure"`
	Temperature float64  `msgpack:"temperature"`
	Density     float64  `msgpack:"air_density"`
}

type carControls struct {
	Throttle  float64 `msgpack:"throttle"`
	Steering  float64 `msgpack:"steering"`
	Brake     float64 `msgpack:"brake"`
	Handbrake bool    `msgpack:"handbrake"`
	Manual    bool    `msgpack:"is_manual_gear"`
	Gear      int     `msgpack:"manual_gear"`
	Immediate bool    `msgpack:"gear_immediate"`
}

// carState has no engine speed, since the car has no engine model.
type carState struct {
	Speed      float64    `msgpack:"speed"`
	Gear       int        `msgpack:"gear"`
	Handbrake  bool       `msgpack:"handbrake"`
	Kinematics kinematics `msgpack:"kinematics_estimated"`
	Time       uint64     `msgpack:"timestamp"`
}

const centimetre = 0.01 // m

// mirrored converts a vector between north-east-down and Unreal's north-east-up, and scales it.
func mirrored(v vector, scale float64) vector { return vector{v.X * scale, v.Y * scale, 0 - v.Z*scale} }

// mirroredTurn does so for a rotation.
func mirroredTurn(q quaternion) *quaternion {
	return &quaternion{q.Real, 0 - q.Imag, 0 - q.Jmag, q.Kmag}
}

func eastFirst(gains r3.Vec) r3.Vec { return r3.Vec{X: gains.Y, Y: gains.X, Z: gains.Z} }
