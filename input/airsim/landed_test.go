package airsim

import (
	"math"
	"testing"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// onDeck returns a client whose vehicle starts on a deck, and has made no step there.
func onDeck(t *testing.T) *client {
	var deck scene.Object
	deck.SetDefaults()
	deck.Name, deck.Shape, deck.Size = "deck", "box", geom.XYZ{4, 4, 2}
	return serve(t, `{"Vehicles": {"v": {"Z": -1}}}`, deck).connect()
}

func TestAVehicleThatStartsOnADeckHasItsMotorsAtRest(t *testing.T) {
	c := onDeck(t)
	c.step(1)
	if first := decoded[rotorStates](c.call("getRotorStates", "")).Rotors[0]; first.Thrust > 0.01 {
		t.Errorf("a rotor gives %v N", first.Thrust)
	}
}

func TestAVehicleOnADeckIsLandedAndTakesOffBeforeAnyStep(t *testing.T) {
	c := onDeck(t)
	state := decoded[multirotorState](c.call("getMultirotorState", ""))
	if state.Flying != 0 {
		t.Error("it is said to be flying")
	}
	if rise := state.Kinematics.Position.Z - c.takeOff().kinematics("").Position.Z; math.Abs(rise-takeoffRise) > 0.1 {
		t.Errorf("it rose by %v m", rise)
	}
}
