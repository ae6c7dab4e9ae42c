package dmx

import (
	"encoding/hex"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
	"pgregory.net/rapid"

	"drone-sim/dmx/internal/freed"
	"drone-sim/dmx/internal/opentrackio"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// aimed returns a shot at 1, -2, 4 m with the angles of a show file.
func aimed(heading, tilt, roll float64) sim.Shot {
	attitude := geom.FromDegrees(geom.XYZ{roll, -tilt, heading})
	return sim.Shot{Position: r3.Vec{X: 1, Y: -2, Z: 4}, Attitude: attitude, FOV: math.Pi / 2, Focus: 10}
}

func TestEachTrackingProtocolHasItsOwnAngles(t *testing.T) {
	for name, c := range map[string]struct {
		shot                    sim.Shot
		freeD, openTrackIO, osc geom.XYZ
	}{
		"upstage":            {aimed(90, 0, 0), geom.XYZ{0, 0, 0}, geom.XYZ{0, 0, 0}, geom.XYZ{90, 0, 0}},
		"to the right, down": {aimed(0, -10, 5), geom.XYZ{90, -10, 5}, geom.XYZ{-90, -10, 5}, geom.XYZ{0, -10, 5}},
		"to the left, up": {
			aimed(180, 30, -20), geom.XYZ{-90, 30, -20}, geom.XYZ{90, 30, -20}, geom.XYZ{180, 30, -20},
		},
		"just on the seam":   {aimed(-90+1e-9, 0, 0), geom.XYZ{180, 0, 0}, geom.XYZ{180, 0, 0}, geom.XYZ{-90, 0, 0}},
		"just over the seam": {aimed(-90-1e-9, 0, 0), geom.XYZ{180, 0, 0}, geom.XYZ{180, 0, 0}, geom.XYZ{-90, 0, 0}},
		"past the seam":      {aimed(-91, 0, 0), geom.XYZ{-179, 0, 0}, geom.XYZ{179, 0, 0}, geom.XYZ{-91, 0, 0}},
		"upside down":        {aimed(90, 0, -180), geom.XYZ{0, 0, 180}, geom.XYZ{0, 0, 180}, geom.XYZ{90, 0, 180}},
		"straight down":      {aimed(60, -90, 0), geom.XYZ{30, -90, 0}, geom.XYZ{-30, -90, 0}, geom.XYZ{60, -90, 0}},
		"a hair past straight": {
			aimed(60, -90.00002, 0), geom.XYZ{30, -90, 0}, geom.XYZ{-30, -90, 0}, geom.XYZ{60, -90, 0},
		},
		"straight up, rolled": {aimed(60, 90, 10), geom.XYZ{20, 90, 0}, geom.XYZ{-20, 90, 0}, geom.XYZ{70, 90, 0}},
	} {
		if m := toFreeD(1, c.shot); (geom.XYZ{m.Pan, m.Tilt, m.Roll}) != c.freeD {
			t.Errorf("%s: FreeD has %+v", name, m)
		}
		transform, _ := toOpenTrackIO(c.shot)
		if r := transform.Rotation; (geom.XYZ{r.Pan, r.Tilt, r.Roll}) != c.openTrackIO {
			t.Errorf("%s: OpenTrackIO has %+v", name, r)
		}
		if p := toOSC(c.shot); (geom.XYZ{p[3].Number, p[4].Number, p[5].Number}) != c.osc {
			t.Errorf("%s: OSC has %v", name, p)
		}
	}
}

func TestAReceiverThatTurnsAboutZThenXThenYLooksWhereTheCameraDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.OneOf(rapid.Float64Range(-360, 360), rapid.SampledFrom([]float64{-180, -90, -89.9995, 90, 180}))
		shot := aimed(angle.Draw(t, "heading"), angle.Draw(t, "tilt"), angle.Draw(t, "roll"))
		transform, _ := toOpenTrackIO(shot)
		r := transform.Rotation
		received := about(2, geom.Radians(r.Pan)).
			Mul(about(0, geom.Radians(r.Tilt))).
			Mul(about(1, geom.Radians(r.Roll)))
		forwardIsY := about(2, math.Pi/2)
		if off := geom.Degrees(received.Mul(forwardIsY).AngleTo(shot.Attitude)); off > 0.002 {
			t.Fatalf("%+v is %v° off", r, off)
		}
	})
}

func TestAFreeDMessageIsAsWorkedOutFromItsManual(t *testing.T) {
	const want = "D1 01 2D0000 FB0000 028000 00FA00 FE0C00 03E800 008000 000000 0000 55"
	shot := aimed(0, -10, 5)
	shot.FOV = 2 * math.Atan(18/327.68)
	shot.Focus = 0
	message := toFreeD(1, shot)
	packet := message.Append(nil)
	if !strings.EqualFold(hex.EncodeToString(packet), strings.ReplaceAll(want, " ", "")) {
		t.Errorf("got %X, want %s", packet, want)
	}
	if back, ok := freed.Parse(packet); !ok || back != message {
		t.Errorf("read back %+v", back)
	}
}

func TestFreeDCarriesTheFocalLengthAndTheFocusIn16Bits(t *testing.T) {
	if m := toFreeD(1, aimed(0, 0, 0)); m.Zoom != 1800 || m.Focus != 1000 {
		t.Errorf("18 mm at 10 m is %+v", m)
	}
	m := toFreeD(1, sim.Shot{Attitude: geom.Identity(), FOV: 0.01, Focus: 5000})
	if m.Zoom != 65535 || m.Focus != 65535 {
		t.Errorf("past both ends it is %+v", m)
	}
}

func TestAnOpenTrackIOHeaderIsAsWorkedOutFromItsLayout(t *testing.T) {
	got := hex.EncodeToString(opentrackio.AppendPacket(nil, 1, []byte("{}")))
	if want := "4f54726b" + "00" + "01" + "0001" + "00000000" + "8002" + "14fc" + "7b7d"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
