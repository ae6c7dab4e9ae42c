package airsim

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

var level = &quaternion{Real: 1}

// northWall is 10 cm thick, and its near face is 5 m north of the start.
func northWall() scene.Object {
	var wall scene.Object
	wall.SetDefaults()
	wall.Name, wall.Shape = "wall", "box"
	wall.Position, wall.Size = geom.XYZ{0, 5.05, 0}, geom.XYZ{20, 0.1, 20}
	return wall
}

// lifted returns a client whose vehicle hovers 20 m up.
func lifted(t *testing.T, objects ...scene.Object) *client {
	c := serve(t, "{}", objects...).connect()
	c.call("enableApiControl", true, "")
	c.call("simSetVehiclePose", pose{&vector{Z: -20}, level}, true, "")
	return c
}

func TestATeleportedVehicleKeepsItsHeightAfterAnyStep(t *testing.T) {
	for steps := range 2 {
		c := serve(t, "{}").connect()
		c.runner.Do(func(w *sim.World) { must(0, w.Drone(0).SetMode("direct")) }) // as one that starts on the floor
		c.call("enableApiControl", true, "")
		c.step(float64(2+steps) / 240)
		c.call("simSetVehiclePose", pose{&vector{Z: -12}, level}, true, "")
		c.step(2)
		if z := c.kinematics("").Position.Z; math.Abs(z+12) > 0.02 {
			t.Errorf("after %d steps it settles at %v", steps, z)
		}
	}
}

func TestAPoseThatHeedsCollisionsStopsAtAWallAndReportsIt(t *testing.T) {
	c := serve(t, "{}", northWall()).connect().takeOff()
	from := *c.kinematics("").Position
	beyond := pose{&vector{9, 2, from.Z}, level}
	for range 20 { // pushing on does not creep through
		c.call("simSetVehiclePose", beyond, false, "")
	}
	hit := decoded[collision](c.call("simGetCollisionInfo", ""))
	if !hit.HasCollided || hit.Object != "wall" || math.Abs(hit.Point.X-5) > 1e-6 || hit.Normal.X > -0.99 {
		t.Errorf("the collision is %+v", hit)
	}
	c.step(1)
	if at := *c.kinematics("").Position; at.X < 4.6 || at.X > 4.9 || math.Abs(at.Z-from.Z) > 0.05 {
		t.Errorf("it hovers at %v", at)
	}
	for to, through := range []bool{false, true} {
		want := vector{9 * float64(to), 0, from.Z}
		c.call("simSetVehiclePose", pose{&want, level}, through, "")
		hit := decoded[collision](c.call("simGetCollisionInfo", ""))
		if at := *c.kinematics("").Position; apart(at, want) > 1e-6 || hit.HasCollided {
			t.Errorf("it is at %v, not %v, with %+v", at, want, hit)
		}
	}
}

func TestRawKinematicsAreInUnrealsFrameAndComeBackAsTheyLeft(t *testing.T) {
	c := lifted(t)
	c.call("simSetKinematics", kinematics{
		Position: &vector{1, 2, -3}, Orientation: level,
		LinearVelocity: vector{1, 0, -2}, AngularVelocity: vector{Z: 1},
	}, true, "")
	raw := decoded[kinematics](c.call("simGetPhysicsRawKinematics", ""))
	if apart(raw.LinearVelocity, vector{100, 0, 200})+apart(raw.AngularVelocity, vector{Z: 180 / math.Pi}) > 1e-6 ||
		math.Abs(raw.Position.Y-200) > 1e-6 || raw.Position.Z < 300 {
		t.Errorf("got %+v at %v", raw, raw.Position)
	}
	tilted := quaternion(geom.FromEuler(0.3, 0.2, 1))
	given := kinematics{Position: &vector{1, 2, -3}, Orientation: &tilted, AngularVelocity: vector{1, 2, 3}}
	c.call("simSetKinematics", given, true, "")
	saved := c.call("simGetPhysicsRawKinematics", "")
	c.step(1)
	c.call("simSetPhysicsRawKinematics", saved, "")
	k := c.kinematics("")
	turned := geom.Rotation(tilted).AngleTo(geom.Rotation(*k.Orientation))
	if apart(*k.Position, *given.Position)+apart(k.AngularVelocity, given.AngularVelocity)+turned > 1e-6 {
		t.Errorf("got %+v", k)
	}
}

func TestAnExternalForceAcceleratesByNewtonsLawUntilAReset(t *testing.T) {
	c := serve(t, `{"ExternalForce": {"Y": -1}}`).connect()
	falling := func() vector {
		c.call("simSetVehiclePose", pose{&vector{Z: -20}, new(quaternion(geom.FromEuler(0.5, 0, 1)))}, true, "")
		c.call("armDisarm", false, "")
		c.step(0.2)
		return c.kinematics("").LinearAcceleration
	}
	c.call("simSetExtForce", vector{X: 3})
	if got := falling(); apart(got, vector{3, 0, geom.Gravity}) > 0.2 { // it weighs 1 kg
		t.Errorf("3 N give %v", got)
	}
	c.call("reset")
	if got := falling(); apart(got, vector{0, -1, geom.Gravity}) > 0.2 {
		t.Errorf("the force of the settings gives %v", got)
	}
	c.expectRefusal("", "simSetExtForce", vector{X: 1e9})
}

// usualTerms are the stock clients' defaults for kp, ki and kd.
var usualTerms = map[string][3][3]float64{
	"setAngleRateControllerGains":  {{0.25, 0.25, 0.25}},
	"setAngleLevelControllerGains": {{2.5, 2.5, 2.5}},
	"setVelocityControllerGains":   {{0.2, 0.2, 2}, {0, 0, 2}},
	"setPositionControllerGains":   {{0.25, 0.25, 0.25}},
}

// flownWith returns the state part of the way through a move that uses every loop and axis.
func flownWith(c *client, method string, terms [3][3]float64, seconds float64) kinematics {
	c.call("reset")
	c.call("enableApiControl", true, "")
	c.call("simSetVehiclePose", pose{&vector{Z: -20}, level}, true, "")
	c.call(method, terms[0], terms[1], terms[2], "")
	c.begin("moveToPosition", 1, 1, -21, 5, 3e38, 0, yawMode{IsRate: new(false), Value: 40}, -1, 1, "")
	c.step(seconds)
	usual := usualTerms[method]
	c.call(method, usual[0], usual[1], usual[2], "")
	return c.kinematics("")
}

func TestEachGainChangesTheFlightAndTheDefaultsDoNot(t *testing.T) {
	c := serve(t, "{}").connect()
	c.call("enableApiControl", true, "")
	c.call("simSetVehiclePose", pose{&vector{Z: -20}, level}, true, "")
	c.begin("moveToPosition", 1, 1, -21, 5, 3e38, 0, yawMode{IsRate: new(false), Value: 40}, -1, 1, "")
	c.step(1)
	plain := c.kinematics("")
	for method, usual := range usualTerms {
		if got := flownWith(c, method, usual, 1); *got.Position != *plain.Position {
			t.Errorf("the defaults of %s fly to %v, not %v", method, got.Position, plain.Position)
		}
		for i := range 9 {
			terms := usual
			terms[i/3][i%3] += usual[0][i%3] / 2
			got := flownWith(c, method, terms, 1)
			if apart(*got.Position, *plain.Position)+math.Abs(heading(got)-heading(plain)) < 1e-5 {
				t.Errorf("%s%v changes nothing", method, terms)
			}
		}
	}
}

func TestAGainOfZeroStopsItsOwnAxis(t *testing.T) {
	c := serve(t, "{}").connect()
	at := flownWith(c, "setPositionControllerGains", [3][3]float64{{0, 0.25, 0.25}}, 4).Position
	if math.Abs(at.X) > 0.1 || at.Y < 0.9 {
		t.Errorf("with no gain to the north it reaches %v", at)
	}
}

func TestNoGainsPutNaNInTheWorld(t *testing.T) {
	c := serve(t, "{}").connect()
	for method, usual := range usualTerms {
		for chosen := range 8 {
			var terms [3][3]float64
			for i := range 9 {
				terms[i/3][i%3] = float64(chosen>>(i/3)&1) * 99 * usual[0][i%3]
			}
			if k := flownWith(c, method, terms, 3); math.IsNaN(apart(*k.Position, k.AngularVelocity) + heading(k)) {
				t.Errorf("%s%v gives %+v", method, terms, k)
			}
		}
		for _, bad := range [][]float64{{-1, 0, 0}, {3e38, 0, 0}, {1}} {
			c.expectRefusal("", method, usual[0], bad, usual[2], "")
		}
	}
}

func TestManualFlightFollowsTheRadioWithinItsLimits(t *testing.T) {
	c := lifted(t)
	held := sticks{Pitch: 1, Roll: -0.5, Throttle: 1, Valid: true}
	c.begin("moveByManual", 3, 2, -25, 1e10, 0, yawMode{}, "")
	c.call("moveByRC", held, "")
	c.step(8)
	state := decoded[multirotorState](c.call("getMultirotorState", ""))
	k := state.Kinematics
	if apart(k.LinearVelocity, vector{3, -1, 0}) > 0.1 || math.Abs(k.Position.Z+25) > 0.1 || state.Sticks != held {
		t.Errorf("it flies at %v through %v, with %+v", k.LinearVelocity, k.Position, state.Sticks)
	}
}

func TestTheRadioFliesWithoutTheAPIUntilThePilotTakesOver(t *testing.T) {
	c := lifted(t)
	c.call("enableApiControl", false, "")
	held := sticks{Pitch: 0.5, Throttle: 0.7, Valid: true}
	c.call("moveByRC", held, "")
	c.step(1)
	if v := c.kinematics("").LinearVelocity; v.X < 1 || v.Z > -0.5 || math.Abs(v.Y) > 0.2 {
		t.Errorf("it flies at %v", v)
	}
	c.call("moveByRC", sticks{}, "")
	c.step(4)
	if v := c.kinematics("").LinearVelocity; apart(v, vector{}) > 0.1 {
		t.Errorf("with no radio it flies at %v", v)
	}
	c.runner.Do(func(w *sim.World) { w.Drone(0).Stop() })
	c.expectRefusal("", "moveByRC", held, "")
	c.call("enableApiControl", false, "")
	c.call("moveByRC", held, "")
}

func TestPipelinedCallsAddOneVehicleOfAName(t *testing.T) {
	c := serve(t, "{}").connect()
	c.server.AddVehicle = func(_ context.Context, m sim.Member) (err error) {
		time.Sleep(10 * time.Millisecond) // as a session that is busy
		c.runner.Do(func(w *sim.World) {
			settings := w.Settings().Clone()
			settings.Fleet.Drones = append(settings.Fleet.Drones, m)
			settings.Fleet.Count++
			err = w.Configure(settings)
		})
		return err
	}
	var calls []pending
	for _, caller := range []*client{c, c, c, c.connect()} {
		calls = append(calls, caller.begin("simAddVehicle", "twin", "ComputerVision",
			pose{&vector{3, 0, -2}, level}, ""))
	}
	for _, call := range calls {
		_, _ = call.wait()
	}
	c.call("simSetVehiclePose", pose{&vector{Z: -1}, level}, true, "twin")
	c.call("armDisarm", false, "twin")
	c.step(1)
	names := decoded[[]string](c.call("listVehicles"))
	at := decoded[visionState](c.call("getComputerVisionState", "twin")).Kinematics.Position
	if !slices.Equal(names, []string{"SimpleFlight", "twin"}) || apart(*at, vector{Z: -1}) > 1e-9 {
		t.Errorf("there are %v, and the camera is at %v", names, at)
	}
}

func TestACameraWithNoVehicleIsWhereItsPoseSays(t *testing.T) {
	c := serve(t, `{"SimMode": "ComputerVision"}`).connect()
	c.call("simSetVehiclePose", pose{&vector{1, 2, -3}, level}, true, "")
	for camera, want := range map[string]vector{"0": {1, 2, -3}, "front_right": {1, 2.125, -3}} {
		if at := decoded[cameraInfo](c.call("simGetCameraInfo", camera, "")).Pose.Position; apart(*at, want) > 1e-9 {
			t.Errorf("%s is at %v", camera, at)
		}
	}
}

func TestAVehicleWithExternalPhysicsStaysWhereItIsPutAndMayPassWalls(t *testing.T) {
	c := serve(t, `{"PhysicsEngineName": "ExternalPhysicsEngine", "Vehicles": {"A": {"EnableCollisions": false}}}`,
		northWall()).connect()
	want := vector{9, 0, -2}
	c.call("simSetVehiclePose", pose{&want, level}, false, "")
	c.call("armDisarm", false, "")
	c.step(1)
	if at := *c.kinematics("").Position; apart(at, want) > 1e-9 {
		t.Errorf("it is at %v", at)
	}
}
