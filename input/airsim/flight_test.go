package airsim

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func apart(a, b vector) float64 { return r3.Norm(r3.Sub(r3.Vec(a), r3.Vec(b))) }

func heading(k kinematics) float64 { return geom.Degrees(geom.Rotation(*k.Orientation).Heading()) }

func TestAVehicleStartsLandedAtItsOwnOriginFacingNorth(t *testing.T) {
	c := serve(t, `{"Vehicles": {"A": {"X": 4, "Y": -3}}}`).connect()
	c.step(1)
	state := decoded[multirotorState](c.call("getMultirotorState", "A"))
	if k := state.Kinematics; apart(*k.Position, vector{}) > 0.005 ||
		math.Abs(heading(k)) > 0.01 || state.Flying != 0 || state.Collision.HasCollided {
		t.Errorf("%+v at %+v", state, *k.Position)
	}
}

func TestMoveToPositionRepliesWithinFiveCentimetresAndStays(t *testing.T) {
	f := serve(t, "{}")
	c := f.connect().takeOff()
	for _, speed := range []float64{1, 5, 15} {
		to := vector{-2 * speed, 10, -5 - speed}
		c.fly("moveToPosition", moveTo(to, speed)...)
		for range 10 {
			if at := *c.kinematics("").Position; apart(at, to) > 0.05 {
				t.Fatalf("at %v, not %v", at, to)
			}
			c.step(0.5)
		}
	}
	f.runner.Do(func(w *sim.World) {
		p := w.Drone(0).Motion().Position
		if math.Abs(p.Y+30) > 0.1 || math.Abs(p.X-10) > 0.1 || math.Abs(p.Z-20) > 0.2 {
			t.Errorf("30 m south, 10 m east and 20 m up is %v in the world", p)
		}
	})
}

func TestEachMotionGoesTheWayThatItsArgumentsSay(t *testing.T) {
	still, east := yawMode{IsRate: new(true)}, yawMode{new(false), 90}
	near := func(value, to float64) bool { return math.Abs(value-to) < 0.15 }
	for _, motion := range []struct {
		method string
		args   []any
		right  func(k kinematics) bool
	}{
		{
			"moveByVelocity", []any{2, -1, -1, 4, 0, still}, func(k kinematics) bool {
				return apart(k.LinearVelocity, vector{2, -1, -1}) < 0.15
			},
		},
		{
			"moveByVelocityZ", []any{0, 2, -6, 6, 1, yawMode{new(false), 0}}, func(k kinematics) bool {
				return near(k.Position.Z, -6) && near(heading(k)/10, 9)
			},
		},
		{ // as HelloDrone flies its box
			"moveByVelocityZ", []any{0, 3, -2, 4, forwardOnly, yawMode{new(true), 0}}, func(k kinematics) bool {
				return near(k.LinearVelocity.Y, 3) && near(heading(k), 0)
			},
		},
		{
			"moveByVelocityBodyFrame", []any{2, 0, 0, 4, 0, east}, func(k kinematics) bool {
				return near(k.LinearVelocity.X, 2) && near(heading(k)/10, 9)
			},
		},
		{
			"moveByVelocityZBodyFrame", []any{0, 2, -4, 5, 0, still}, func(k kinematics) bool {
				return near(k.LinearVelocity.Y, 2) && near(k.Position.Z, -4)
			},
		},
		{"moveToZ", []any{-7, 3, 60, still, -1, 1}, func(k kinematics) bool {
			return apart(*k.Position, vector{Z: -7}) < 0.05
		}},
		{
			"moveOnPath", []any{[]vector{{9, 0, -3}, {9, 9, -3}}, 4, 60, 0, still, -1, 1}, func(k kinematics) bool {
				return apart(*k.Position, vector{9, 9, -3}) < 0.05
			},
		},
		{
			"moveToGPS", []any{47.641558, -122.140165, 130, 4, 60, 0, still, -1, 1}, func(k kinematics) bool {
				return near(k.Position.X, 10) && near(k.Position.Z, -8)
			},
		},
		{"rotateToYaw", []any{-60, 20, 1}, func(k kinematics) bool { return math.Abs(heading(k)+60) < 1.5 }},
		{"rotateByYawRate", []any{30, 2}, func(k kinematics) bool { return near(k.AngularVelocity.Z, 0.52) }},
		{
			"moveByRollPitchYawZ", []any{0.1, 0, 0, -3, 3}, func(k kinematics) bool {
				return k.LinearVelocity.Y > 2 && near(k.Position.Z, -3)
			},
		},
		{
			"moveByRollPitchYawrateZ", []any{0, -0.1, 0, -3, 3}, func(k kinematics) bool {
				return k.LinearVelocity.X > 2 && near(k.Position.Z, -3)
			},
		},
		{
			"moveByRollPitchYawThrottle", []any{0, 0, 0.5, 0.7, 2}, func(k kinematics) bool {
				return k.LinearVelocity.Z < -2 && heading(k) > 25
			},
		},
		{
			"moveByRollPitchYawrateThrottle", []any{0, 0, -0.5, 0.587, 1}, func(k kinematics) bool {
				return near(k.LinearVelocity.Z, 0) && near(k.AngularVelocity.Z, -0.5)
			},
		},
		{
			"moveByAngleRatesZ", []any{0.3, 0, 0, -2, 1},
			func(k kinematics) bool { return near(k.AngularVelocity.X, 0.3) },
		},
		{
			"moveByAngleRatesThrottle", []any{0, 0.3, 0, 0.6, 1},
			func(k kinematics) bool { return near(k.AngularVelocity.Y, 0.3) },
		},
		{
			"moveByMotorPWMs", []any{0.7, 0.7, 0.7, 0.7, 0.5},
			func(k kinematics) bool { return k.LinearVelocity.Z < -0.8 },
		},
		{"hover", nil, func(k kinematics) bool { return near(k.Position.Z, -2) }},
		{"land", []any{60}, func(k kinematics) bool { return apart(*k.Position, vector{}) < 0.05 }},
		{"goHome", []any{60}, func(k kinematics) bool { return apart(*k.Position, vector{}) < 0.05 }},
	} {
		t.Run(motion.method, func(t *testing.T) {
			c := serve(t, "{}").connect().takeOff()
			c.fly(motion.method, append(motion.args, "")...)
			if k := c.kinematics(""); !motion.right(k) {
				t.Errorf("at %v, heading %v°, moving %v, turning %v",
					*k.Position, heading(k), k.LinearVelocity, k.AngularVelocity)
			}
		})
	}
}

func TestFiftyDronesTakeOffTogetherFromOneSocket(t *testing.T) {
	var vehicles []string
	for i := range 50 {
		vehicles = append(vehicles, fmt.Sprintf(`"D%d": {"X": %d, "Y": %d}`, i, i%10*2, i/10*2))
	}
	c := serve(t, `{"Vehicles": {`+strings.Join(vehicles, ",")+"}}").connect()
	takeoffs := map[string]pending{}
	for _, name := range decoded[[]string](c.call("listVehicles")) {
		c.call("enableApiControl", true, name)
		c.call("armDisarm", true, name)
		takeoffs[name] = c.begin("takeoff", 20, name)
	}
	c.step(8)
	for name, takeoff := range takeoffs {
		if at := *c.kinematics(name).Position; !decoded[bool](must(takeoff.wait())) ||
			apart(at, vector{Z: -takeoffRise}) > 0.05 || len(takeoffs) != 50 {
			t.Errorf("%s, one of %d, is at %v", name, len(takeoffs), at)
		}
	}
}

// trial flies for a while in exact steps, and returns all that it reads.
func trial(c *client) (read []byte) {
	c.call("enableApiControl", true, "")
	c.call("armDisarm", true, "")
	c.begin("moveToPosition", moveTo(vector{5, 3, -4}, 4)...)
	for range 5 {
		c.step(0.37)
		read = slices.Concat(read, c.call("getMultirotorState", ""),
			c.call("getImuData", "", ""), c.call("getGpsData", "", ""),
			c.call("getLidarData", "", ""), c.call("simGetImage", "0", sceneImage, ""))
	}
	return read
}

func TestSteppingGivesTheSameBytesAndAResetEqualsAFreshStart(t *testing.T) {
	c := serve(t, "{}").connect()
	first := trial(c)
	c.call("simSetWind", vector{X: 9})
	c.step(1.234)
	c.call("reset")
	if !bytes.Equal(first, trial(c)) {
		t.Error("a run after a reset differs")
	}
	if !bytes.Equal(first, trial(serve(t, "{}").connect())) {
		t.Error("a second run differs")
	}
}

func TestAClientThatVanishesLeavesAHover(t *testing.T) {
	f := serve(t, "{}")
	gone, c := f.connect().takeOff(), f.connect()
	gone.begin("moveByVelocity", 5, 0, 0, 1e6, 0, yawMode{}, "")
	gone.step(2)
	_ = gone.conn.Close()
	for deadline := time.Now().Add(patience); apart(c.kinematics("").LinearVelocity, vector{}) > 0.05; c.step(0.5) {
		if time.Now().After(deadline) {
			t.Fatal("it flies on")
		}
	}
	if z := c.kinematics("").Position.Z; math.Abs(z+takeoffRise) > 0.2 {
		t.Errorf("it hovers at %v", z)
	}
}

func TestThePilotsStopAlwaysWins(t *testing.T) {
	f := serve(t, "{}")
	c := f.connect().takeOff()
	motion := c.begin("moveByVelocity", 5, 0, 0, 100, 0, yawMode{}, "")
	c.step(2)
	f.runner.Do(func(w *sim.World) { w.Drone(0).Stop() })
	stopped := *c.kinematics("").Position
	_, err := c.begin("moveByVelocity", 5, 0, 0, 100, 0, yawMode{}, "").wait()
	c.step(2)
	if at := *c.kinematics("").Position; decoded[bool](must(motion.wait())) || err == nil || apart(at, stopped) > 0.05 {
		t.Errorf("stopped at %v, and now at %v; the next command gave %v", stopped, at, err)
	}
}

func TestTheCarDrivesSteersBrakesAndReverses(t *testing.T) {
	c := serve(t, `{"SimMode": "Car"}`).connect()
	c.call("enableApiControl", true, "")
	drive := func(controls carControls, seconds float64) carState {
		c.call("setCarControls", controls, "")
		c.step(seconds)
		return decoded[carState](c.call("getCarState", ""))
	}
	if s := drive(carControls{Throttle: 0.5, Steering: 0.2}, 2); s.Speed < 1 ||
		s.Gear != 1 || heading(s.Kinematics) < 2 || s.Kinematics.Position.Y <= 0 {
		t.Errorf("forward and right: %+v", s)
	}
	if s := drive(carControls{Brake: 1}, 3); math.Abs(s.Speed) > 0.05 {
		t.Errorf("braking: %+v", s)
	}
	c.call("reset")
	if s := drive(carControls{Throttle: 0.5, Manual: true, Gear: -1}, 2); s.Speed > -1 || s.Gear != -1 {
		t.Errorf("reversing: %+v", s)
	}
}

func TestATakeoffClimbsThoughTheVehicleIsStillRocking(t *testing.T) {
	c := serve(t, `{"Vehicles": {"v": {"Z": -0.3, "Roll": 20}}}`).connect()
	c.step(0.1)
	if down := c.takeOff().kinematics("").Position.Z; down > -1.5 {
		t.Errorf("it ends at %v", down)
	}
}
