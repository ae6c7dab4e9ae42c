package control

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/hardware"
)

// Chassis is what the wheels of a car allow.
type Chassis struct {
	Input     int     // the first of the wheels' commands
	Curvature float64 // 1/m at full lock
	Reach     float64 // m from the origin to its furthest end
}

// Car is the [Autopilot] of a vehicle on wheels. Either stick steers. Forward drives, back brakes and then
// reverses, and the throttle stick pulled down is the handbrake. Under the assisted law it also brakes when
// it is let go and before a wall, and steers no harder than the tyres hold.
type Car struct {
	Crane
	Chassis
}

// Update implements [Autopilot].
func (c *Car) Update(s *Sense, sticks Sticks, cfg *Config) {
	const rolling, cornering, stopping = 0.3, 6.0, 4.0 // m/s, m/s², m/s²
	free, piloted := c.free(s, sticks)
	if !piloted {
		sticks = Sticks{}
	}
	ahead := s.Attitude.Apply(r3.Vec{X: 1})
	speed := r3.Dot(s.Velocity, ahead)
	pedal := geom.Clamp(sticks.Pitch+max(0, sticks.Throttle), -1, 1)
	steering, brake := geom.Clamp(sticks.Roll+sticks.Yaw, -1, 1), 0.0
	if pedal*speed < 0 && math.Abs(speed) > rolling {
		pedal, brake = 0, math.Abs(pedal)
	}
	if cfg.Law == Assisted || !piloted {
		steering *= min(1, cornering/(speed*speed*c.Curvature))
		way := math.Copysign(c.Reach+speed*speed/(2*stopping), speed+pedal*rolling)
		if end := geom.Along(s.Position, ahead, way); geom.Flat(geom.Inside(end, cfg.Bounds)) != geom.Flat(end) {
			pedal, brake = 0, max(brake, 0.7)
		} else if pedal == 0 {
			brake = max(brake, 0.4)
		}
	}
	commands := c.Commands[c.Input:]
	if free {
		commands[hardware.Steering], commands[hardware.Throttle] = steering, pedal
		commands[hardware.Brake] = brake
		commands[hardware.Handbrake] = geom.Clamp(-2*sticks.Throttle-1, 0, 1)
	}
}
