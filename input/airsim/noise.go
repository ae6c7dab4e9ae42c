package airsim

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// noise is the errors that the settings give a sensor.
type noise struct {
	flaw          // of its reading; for an IMU, of its gyroscope
	accel flaw    // of an IMU's accelerometer
	scale float64 // of a magnetometer's reading; for a lidar, of its error at the end of its range
}

// flaw is the errors of one number, in its unit.
type flaw struct {
	white     float64 // the standard deviation of each measurement
	bias      float64 // the most of a constant error
	drift     float64 // the standard deviation of one that starts at 0, and wanders
	driftTime float64 // s in which that changes altogether
}

// dice returns numbers that depend only on the seed, the sensor, a strand of its noise and a key.
func (s sighting) dice(strand string, key float64) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprintln(hash, s.Drone, s.Kind, s.Name, strand, key)
	return rand.New(rand.NewPCG(uint64(s.Seed), hash.Sum64()))
}

// errors returns three that a flaw makes in this measurement. They need no memory of the earlier ones.
func (s sighting) errors(strand string, f flaw) r3.Vec {
	normal := func(part string, key float64) r3.Vec {
		dice := s.dice(strand+part, key)
		return r3.Vec{X: dice.NormFloat64(), Y: dice.NormFloat64(), Z: dice.NormFloat64()}
	}
	sum := r3.Scale(f.white, normal("white", s.Time))
	if f.bias > 0 {
		dice := s.dice(strand+"bias", 0)
		even := r3.Vec{X: 2*dice.Float64() - 1, Y: 2*dice.Float64() - 1, Z: 2*dice.Float64() - 1}
		sum = geom.Along(sum, even, f.bias)
	}
	if f.drift > 0 {
		turns, share := math.Modf(s.Time / f.driftTime)
		from := r3.Scale(min(turns, 1), normal("drift", turns))
		sum = geom.Along(sum, geom.Between(from, normal("drift", turns+1), share), f.drift)
	}
	return sum
}

// dilution is how the errors that a GPS reports settle after its start.
type dilution struct {
	level, upright settling
	for3D, for2D   float64 // the largest level errors with such a fix
}

type settling struct{ initial, final, time float64 }

func (s settling) at(seconds float64) float64 {
	return geom.Lerp(s.final, s.initial, math.Exp(-seconds/s.time))
}

// fix returns the errors at a time, and the dimensions of the fix, which are 0 for none.
func (d *dilution) fix(seconds float64) (level, upright float64, dimensions int) {
	if d == nil {
		return sensor.GPSError, sensor.GPSError, 3
	}
	level = d.level.at(seconds)
	if level <= d.for3D {
		dimensions = 3
	} else if level <= d.for2D {
		dimensions = 2
	}
	return level, d.upright.at(seconds), dimensions
}
