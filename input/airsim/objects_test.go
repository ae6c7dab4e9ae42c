package airsim

import (
	"context"
	"math"
	"slices"
	"testing"

	"drone-sim/sim"
	"drone-sim/sim/scene"
)

func levelAt(north, east, down float64) pose {
	return pose{&vector{north, east, down}, &quaternion{Real: 1}}
}

func (c *client) spawnLoose(name, asset string, at pose) {
	c.t.Helper()
	c.call("simSpawnObject", name, asset, at, vector{1, 1, 1}, true, false)
}

func (c *client) objectAt(name string) vector {
	return *decoded[pose](c.call("simGetObjectPose", name)).Position
}

func TestAnObjectWithPhysicsFallsOnlyAsTheWorldSteps(t *testing.T) {
	c := serve(t, "{}").connect()
	c.spawnLoose("ball", "Sphere", levelAt(5, 0, -4))
	expectDown := func(want float64, when string) {
		t.Helper()
		if got := c.objectAt("ball").Z; math.Abs(got-want) > 0.005 {
			t.Errorf("%s it is at %v, not %v", when, got, want)
		}
	}
	expectDown(-4, "while paused")
	c.step(2)
	expectDown(-0.5, "after its fall")
	c.call("simSpawnObject", "other", "Cube", levelAt(9, 9, 0), vector{1, 1, 1}, false, false)
	c.call("simSetSegmentationObjectID", "ball", 7, false)
	c.call("simDestroyObject", "other")
	expectDown(-0.5, "after other changes of the scene")
	c.call("simSetObjectPose", "ball", levelAt(5, 0, -4), true)
	expectDown(-4, "once it is put back")
	c.step(2)
	c.call("reset")
	expectDown(-4, "after a reset")
}

func TestScalingALooseObjectLeavesItWhereItIsAndKeepsItsStart(t *testing.T) {
	c := serve(t, "{}").connect()
	c.spawnLoose("box", "Cube", levelAt(5, 0, -4))
	c.step(2)
	c.call("simSetObjectScale", "box", vector{0.5, 0.5, 0.5})
	downs := []float64{c.objectAt("box").Z}
	c.step(1)
	downs = append(downs, c.objectAt("box").Z)
	c.call("reset")
	downs = append(downs, c.objectAt("box").Z)
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.005 }
	scale := decoded[vector](c.call("simGetObjectScale", "box"))
	if !slices.EqualFunc(downs, []float64{-0.5, -0.25, -4}, near) || !near(scale.Z, 0.5) {
		t.Errorf("scaled, settled and reset it is at %v, and its scale is %v", downs, scale)
	}
}

func TestAVehicleCannotTakeTheNameOfAnObject(t *testing.T) {
	c := serve(t, "{}", scene.Object{Name: "crate", Shape: "box", Chance: 1}).connect()
	for _, name := range []string{"crate", scene.FloorName, "SimpleFlight"} {
		c.expectRefusal("not a new name", "simAddVehicle", name, "SimpleFlight", levelAt(3, 0, -2), "")
	}
}

func TestACameraSeesAnObjectWhereItHasFallen(t *testing.T) {
	c := serve(t, "{}").connect()
	depth := func() []byte { return c.call("simGetImage", "0", 3, "") }
	empty := depth()
	c.spawnLoose("box", "Cube", levelAt(3, 0, -9))
	if !slices.Equal(depth(), empty) {
		t.Error("it is seen before it falls")
	}
	c.step(2)
	if slices.Equal(depth(), empty) {
		t.Error("it is not seen on the floor")
	}
}

func TestACarPushesAnObjectAndReportsIt(t *testing.T) {
	c := serve(t, `{"SimMode": "Car"}`).connect()
	c.spawnLoose("box", "Cube", levelAt(5, 0, -0.5))
	c.call("enableApiControl", true, "")
	c.call("setCarControls", carControls{Throttle: 0.5}, "")
	c.step(4)
	hit := decoded[collision](c.call("simGetCollisionInfo", ""))
	if at := c.objectAt("box"); at.X < 7 || !hit.HasCollided || hit.Object != "box" {
		t.Errorf("the box is at %v, and the collision is %+v", at, hit)
	}
}

func TestAnObjectThatPhysicsCannotMoveIsRefused(t *testing.T) {
	c := serve(t, "{}").connect()
	at := levelAt(5, 0, -4)
	c.expectRefusal("Sphere, Tree", "simSpawnObject", "a", "Teapot", at, vector{1, 1, 1}, false, false)
	c.expectRefusal("same scale", "simSpawnObject", "a", "Sphere", at, vector{1, 2, 1}, true, false)
	for range maxLoose {
		c.spawnLoose("a", "Cube", at)
	}
	c.expectRefusal("above 0", "simSetObjectScale", "a", vector{1, 1, -1})
	c.expectRefusal("each side", "simSetObjectScale", "a", vector{1, 1, 1000})
	c.expectRefusal("objects with physics", "simSpawnObject", "a", "Cube", at, vector{1, 1, 1}, true, false)
}

func TestTagsAreListedByTheFirstThatMatches(t *testing.T) {
	tagged := scene.Object{Name: "crate", Shape: "box", Chance: 1, Tags: []string{"goods", "fragile"}}
	c := serve(t, "{}", tagged, scene.Object{Shape: "box", Chance: 1}).connect()
	for pattern, want := range map[string][][2]string{
		".*": {{"crate", "goods"}, {"SimpleFlight", "vehicle"}}, "frag.*": {{"crate", "fragile"}}, "crate": nil,
	} {
		if got := decoded[[][2]string](c.call("simListSceneObjectsTags", pattern)); !slices.Equal(got, want) {
			t.Errorf("%q gives %v", pattern, got)
		}
	}
}

func TestOnlyABuiltInSceneIsLoadedAsALevel(t *testing.T) {
	f := serve(t, "{}")
	var loaded []string
	f.server.LoadScene = func(_ context.Context, name string) error {
		loaded = append(loaded, name)
		return nil
	}
	c := f.connect()
	c.step(1)
	c.expectRefusal("use empty, concert", "simLoadLevel", "scenes/mine.toml")
	c.call("simLoadLevel", "Race")
	f.runner.Do(func(w *sim.World) {
		if !slices.Equal(loaded, []string{"race"}) || w.Time() != 0 {
			t.Errorf("%v were loaded, and the time is %v", loaded, w.Time())
		}
	})
}

func TestALevelStartsWithTheFloorsUsualIDAndTheFirstDate(t *testing.T) {
	f := serve(t, `{"TimeOfDay": {"Enabled": true}}`)
	f.server.LoadScene = func(context.Context, string) error { return nil }
	c := f.connect()
	c.call("simSetSegmentationObjectID", "floor", 7, false)
	c.step(1)
	c.call("simLoadLevel", "empty")
	if id := decoded[int](c.call("simGetSegmentationObjectID", "floor")); id != 0 {
		t.Errorf("the floor's ID is %d", id)
	}
	if late := f.server.present().Scene.Surroundings().Almanac.DateAt(0) - float64(epoch.Unix()); late != 0 {
		t.Errorf("the sun starts %v s late", late)
	}
}
