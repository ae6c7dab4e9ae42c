package control

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

const steepestBank = 0.9 // rad

// Flap is a control surface, as an autopilot sees it.
type Flap struct {
	Input  int
	Lag    float64 // s
	Torque r3.Vec  // N·m about the centre of mass at full command and the launch speed
}

// Planform is what the geometry of a fixed-wing aircraft allows.
type Planform struct {
	flaps     []Flap
	perTorque []r3.Vec // each flap's command for one N·m about each axis
	thrusters []Thruster
	thrust    float64 // N
	cruise    float64 // m/s
}

// NewPlanform derives the mixer of a wing. Its error says why that cannot be flown.
func NewPlanform(flaps []Flap, thrusters []Thruster, cruise float64) (*Planform, error) {
	p := &Planform{flaps: flaps, thrusters: thrusters, cruise: cruise}
	effect, capacity := make([][]float64, len(flaps)), make([]float64, len(flaps))
	for i, f := range flaps {
		effect[i], capacity[i] = []float64{f.Torque.X, f.Torque.Y, f.Torque.Z}, 1
	}
	inverse, ok := pseudoInverse(effect, capacity, 3)
	if !ok {
		return nil, errors.New("a wing needs a launch_speed, and flaps that control roll, pitch and yaw separately")
	}
	for i := range flaps {
		p.perTorque = append(p.perTorque, geom.XYZ(inverse.RawRowView(i)).Vec())
	}
	for _, t := range thrusters {
		p.thrust += t.Thrust
	}
	return p, nil
}

// Wing is the [Autopilot] of a fixed-wing aircraft. Under the assisted law the sticks set its turn, climb and
// speed, and it turns away from the walls. Under the others they move its flaps.
type Wing struct {
	Crane
	*Planform
	angles []float64 // where the flaps are thought to be
	away   float64   // 1 or -1 while it turns left or right from a wall
}

// NewWing returns an autopilot for a planform.
func NewWing(p *Planform, plant Plant) *Wing {
	return &Wing{Crane: Crane{Plant: plant, Launch: p.cruise}, Planform: p, angles: make([]float64, len(p.flaps))}
}

// Settle implements [Autopilot].
func (w *Wing) Settle(heading float64) {
	w.Crane.Settle(heading)
	w.away = 0
	clear(w.angles)
}

// Update implements [Autopilot].
func (w *Wing) Update(s *Sense, sticks Sticks, cfg *Config) {
	free, piloted := w.free(s, sticks)
	for i, f := range w.flaps {
		w.angles[i] = geom.Lerp(w.Commands[f.Input], w.angles[i], math.Exp(-w.Interval/f.Lag))
	}
	switch {
	case !free:
	case !piloted:
		w.assist(s, Sticks{}, cfg)
	case cfg.Law == Assisted:
		w.assist(s, sticks, cfg)
	default:
		w.direct(sticks)
	}
}

// direct gives half the travel of the most effective flap at full stick.
func (w *Wing) direct(sticks Sticks) {
	var most r3.Vec
	for _, r := range w.perTorque {
		most = r3.Vec{X: max(most.X, math.Abs(r.X)), Y: max(most.Y, math.Abs(r.Y)), Z: max(most.Z, math.Abs(r.Z))}
	}
	torque := r3.Scale(0.5, r3.Vec{X: sticks.Roll / most.X, Y: sticks.Pitch / most.Y, Z: -sticks.Yaw / most.Z})
	for i, f := range w.flaps {
		w.Commands[f.Input] = geom.Clamp(r3.Dot(w.perTorque[i], torque), -1, 1)
	}
	throttle := (sticks.Throttle + 1) / 2
	w.push(throttle * throttle)
}

func (w *Wing) push(share float64) {
	for _, t := range w.thrusters {
		w.Commands[t.Input] = math.Sqrt(geom.Clamp(share, 0, 1))
		if t.Booster {
			w.Commands[t.Input+1] = geom.Clamp(share, 0, 1)
		}
	}
}

// assist needs no model of lift or trim: each loop adds to what the airframe is measured to be doing.
func (w *Wing) assist(s *Sense, sticks Sticks, cfg *Config) {
	const bankGain, climbGain, speedGain, slipGain, rateGain = 2.5, 1.5, 1.0, 2.0, 12.0 // 1/s
	pace := min(1, 0.02/w.Interval)
	speed, air := max(geom.Length(s.Velocity), w.cruise/2), s.Attitude.Undo(s.Velocity)
	clearance := min(10, cfg.Bounds.Size().Z/4)
	climb := geom.Clamp(sticks.Throttle*cfg.Feel.Climb,
		(cfg.Bounds.Min.Z+clearance-s.Position.Z)/2, (cfg.Bounds.Max.Z-clearance-s.Position.Z)/2)
	rise := geom.Clamp(pace*climbGain*(geom.Clamp(climb, -speed/4, speed/4)-s.Velocity.Z), -5, 8)

	roll, _, _ := s.Attitude.Euler()
	up := s.Attitude.Undo(r3.Vec{Z: 1})
	bank := steepestBank * w.steer(s, geom.Clamp(sticks.Roll+sticks.Yaw, -1, 1), speed, &cfg.Bounds)
	lift := (geom.Gravity + rise) * geom.Clamp(2*up.Z, 0, 1) / max(up.Z, 0.5)
	spin := r3.Vec{
		X: geom.Clamp(pace*bankGain*geom.WrapAngle(bank-roll), -2, 2),
		Y: (geom.Gravity*up.Z - lift) / speed,
		Z: (slipGain*pace*air.Y - geom.Gravity*up.Y) / speed,
	}
	more := w.Mass.Momentum(r3.Sub(r3.Scale(pace*rateGain, r3.Sub(spin, s.Spin)), s.Accel.Angular))
	for i, f := range w.flaps {
		change := r3.Dot(w.perTorque[i], more) * pace * w.cruise * w.cruise / (speed * speed)
		w.Commands[f.Input] = geom.Clamp(w.angles[i]+change, -1, 1)
	}
	gaining := r3.Dot(s.Accel.Linear, s.Velocity) / speed
	w.push((s.Thrust.X + w.Mass.Kg*pace*(speedGain*(w.cruise*(1+0.3*sticks.Pitch)-speed)-gaining)) / w.thrust)
}

// steer returns the pilot's turn, positive to the right, unless that would soon leave no room to turn inside the walls.
func (w *Wing) steer(s *Sense, turn, speed float64, bounds *r3.Box) float64 {
	const reaction = 2 // s
	radius := 1.25 * speed * speed / (geom.Gravity * math.Tan(steepestBank))
	track := new(Compass).Turn(r3.Vec{X: 1}, math.Atan2(s.Velocity.Y, s.Velocity.X))
	room := func(side float64) float64 { // round the circle that a turn to one side would fly
		c := geom.Along(geom.Along(s.Position, track, reaction*speed), r3.Vec{X: -track.Y, Y: track.X}, side*radius)
		return min(c.X-bounds.Min.X, bounds.Max.X-c.X, c.Y-bounds.Min.Y, bounds.Max.Y-c.Y) - 1.5*radius
	}
	if left, right := room(1), room(-1); max(left, right) > 0 {
		w.away = 0
		return turn
	} else if w.away == 0 {
		w.away = math.Copysign(1, left-right)
	}
	return -w.away
}
