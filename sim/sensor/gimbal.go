package sensor

import (
	"math"

	"drone-sim/sim/geom"
)

// Gimbal holds a sensor's angles in the world while its vehicle turns. The zero value holds none.
type Gimbal struct {
	Angles geom.XYZ // roll, pitch and yaw, in degrees
	Hold   geom.XYZ // for each, from 0, which leaves it to the mount, to 1
}

// steady returns the attitude of a sensor that has its own turn on a mount.
func (g Gimbal) steady(mount, own geom.Rotation) geom.Rotation {
	free := mount.Mul(own)
	if g.Hold == (geom.XYZ{}) {
		return free
	}
	angles := free.Degrees()
	if g.Hold[0] == 1 && g.Hold[1] == 1 { // a sensor that looks straight down has no yaw of its own to keep
		angles[2] = geom.Degrees(mount.Heading()) + own.Degrees()[2]
	}
	for i, hold := range g.Hold {
		angles[i] += hold * math.Remainder(g.Angles[i]-angles[i], 360)
	}
	return geom.FromDegrees(angles)
}
