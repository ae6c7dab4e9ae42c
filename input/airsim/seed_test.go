package airsim

import "testing"

func TestAResetRepeatsTheNoiseUntilAnotherSeedIsChosen(t *testing.T) {
	c := serve(t, "{}").connect()
	episode := func() (motors string, sensors imuData) {
		c.call("reset")
		sensors = decoded[imuData](c.call("getImuData", "", ""))
		c.call("enableApiControl", true, "")
		c.call("armDisarm", true, "")
		c.begin("moveByMotorPWMs", 0.8, 0.8, 0.8, 0.8, 9, "")
		c.step(0.2)
		return string(c.call("simGetGroundTruthKinematics", "")), sensors
	}
	motors, sensors := episode()
	if m, s := episode(); m != motors || s != sensors {
		t.Error("a reset alone has changed the noise")
	}
	c.call("simSetSeed", 7)
	if m, s := episode(); m == motors || s == sensors {
		t.Errorf("with another seed, the same flight: %v; the same reading: %v", m == motors, s == sensors)
	}
}
