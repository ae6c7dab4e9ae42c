package airsim

import "testing"

func (c *client) collision() collision {
	return decoded[collision](c.call("simGetCollisionInfo", ""))
}

func TestStandingOnADeckIsNoCollision(t *testing.T) {
	c := onDeck(t)
	c.step(0.5)
	if hit := c.collision(); hit.HasCollided {
		t.Errorf("the collision is %+v", hit)
	}
}

func TestAPoseThatStopsOnADeckIsOneCollision(t *testing.T) {
	c := onDeck(t)
	c.call("simSetVehiclePose", levelAt(0, 0, -9), true, "")
	c.call("simSetVehiclePose", levelAt(0, 0, 1), false, "")
	if hit := c.collision(); !hit.HasCollided || hit.Object != "deck" {
		t.Errorf("the collision is %+v", hit)
	}
	c.step(0.01)
	if hit := c.collision(); hit.HasCollided {
		t.Errorf("it is reported again: %+v", hit)
	}
}

func TestTheFloorDoesNotHideWhatHitALandedVehicle(t *testing.T) {
	c := serve(t, "{}").connect()
	c.call("simSpawnObject", "box", "Cube", levelAt(0, 0, -0.5), vector{0.4, 0.4, 0.4}, true, false)
	c.step(1)
	c.call("simDestroyObject", "box")
	c.step(1)
	if hit := c.collision(); !hit.HasCollided || hit.Object != "box" {
		t.Errorf("the collision is %+v", hit)
	}
	c.call("reset")
	if hit := c.collision(); hit != (collision{ID: -1}) {
		t.Errorf("after a reset it is %+v", hit)
	}
}

func TestACollisionKeepsWhereTheVehicleWas(t *testing.T) {
	c := serve(t, "{}", northWall()).connect().takeOff()
	c.call("simSetVehiclePose", levelAt(9, 0, -2), false, "")
	stopped := *c.kinematics("").Position
	c.fly("moveToPosition", moveTo(vector{2, 0, -2}, 3)...)
	if hit := c.collision(); !hit.HasCollided || apart(hit.Position, stopped) > 1e-6 {
		t.Errorf("it stopped at %v, and the collision is %+v", stopped, hit)
	}
}
