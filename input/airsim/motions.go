package airsim

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

const (
	arrival      = 0.03 // m
	takeoffRise  = 2.0  // m
	gentleSpeed  = 0.5  // m/s
	forwardOnly  = 1    // drivetrain
	farthest     = 1e6  // m
	fastest      = 100  // m/s
	fastestSpin  = 35   // rad/s
	withoutLimit = math.MaxFloat32
)

type yawMode struct {
	IsRate *bool   `msgpack:"is_rate"`
	Value  float64 `msgpack:"yaw_or_rate"` // degrees, or degrees a second
}

func (y yawMode) isRate() bool { return y.IsRate == nil || *y.IsRate }

// turning returns what sets a goal's yaw, given the way that it travels. As in AirSim, a rate overrides ForwardOnly.
func (y yawMode) turning(drivetrain int) func(g *sim.Goal, way r3.Vec) {
	angle := geom.Radians(y.Value)
	facing, known := ned.Yaw(angle), drivetrain != forwardOnly
	return func(g *sim.Goal, way r3.Vec) {
		if drivetrain == forwardOnly && geom.Length(geom.Flat(way)) > 0.2 {
			facing, known = math.Atan2(way.Y, way.X)-angle, true
		}
		g.Yaw, g.Facing = facing, true
		if y.isRate() {
			g.Yaw, g.Facing = geom.Clamp(-angle, -fastestSpin, fastestSpin), false
		} else if !known {
			g.Yaw, g.Facing = 0, false
		}
	}
}

// constant is a motion that holds one order.
func constant(o order) steering { return func(sim.Situation) (order, bool) { return o, false } }

// along flies through some points in the world, and arrives at rest at the last.
func along(points []r3.Vec, speed float64, turn func(*sim.Goal, r3.Vec)) steering {
	var g sim.Goal
	return func(now sim.Situation) (order, bool) {
		corner := max(0.5, 0.08*speed*speed) // m before a point at which it turns to the next
		for len(points) > 1 && geom.Length(r3.Sub(points[0], now.Position)) < corner {
			points = points[1:]
		}
		way := r3.Sub(points[0], now.Position)
		to := points[0]
		g = sim.Goal{Level: sim.GoalPosition, Rise: sim.GoalHeight, X: to.X, Y: to.Y, Z: to.Z, Speed: speed}
		v := r3.Scale(speed, r3.Unit(way))
		if len(points) > 1 {
			g = sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalClimb, X: v.X, Y: v.Y, Z: v.Z}
		}
		arrived := geom.Length(way) < arrival && geom.Length(now.Velocity) < 0.1
		turn(&g, way)
		if arrived && !g.Facing {
			g.Yaw = 0
		}
		return order{goal: &g}, arrived
	}
}

func straight(*sim.Goal, r3.Vec) {}

// travel is a motion through the points that a function gives, in the vehicle's own frame.
func (s *server) travel(
	ctx context.Context, name string, speed, timeout float64, drivetrain int, y yawMode, lookahead float64,
	path func(v visit) []vector,
) (rpc.Later, error) {
	switch {
	case drivetrain == forwardOnly && y.isRate():
		return nil, errors.New("ForwardOnly needs a yaw mode that is not a rate")
	case speed <= 0:
		return nil, errors.New("the speed must be above 0")
	case 0 <= lookahead && lookahead < 0.5:
		return nil, errors.New("the lookahead must be 0.5 m or more, or negative")
	}
	turn := y.turning(drivetrain)
	return s.command(ctx, name, timeout, false, func(v visit) (steering, error) {
		points := []r3.Vec{v.state.Position}
		for _, p := range path(v) {
			points = append(points, r3.Add(v.start, ned.World(r3.Vec(p))))
			if r3.Norm(r3.Vec(p)) > farthest {
				return nil, errors.New("a point is over 1000 km away")
			}
		}
		return along(points, min(speed, fastest), turn), nil
	})
}

func (s *server) motionMethods() rpc.Methods {
	facing := func(rise sim.Rise) sim.Goal { return sim.Goal{Level: sim.GoalAngles, Rise: rise, Facing: true} }
	to := func(points ...vector) func(visit) []vector { return func(visit) []vector { return points } }
	return rpc.Methods{
		"takeoff": s.takeoff, "land": s.land, "hover": s.hover,
		"rotateToYaw": s.rotateToYaw, "moveByMotorPWMs": s.moveByMotors,
		"cancelLastTask": func(_ context.Context, name string) error {
			return s.act(name, func(v visit) error {
				if v.motion != nil {
					v.finish(false, v.rest(v.drone.Situation()))
				}
				return nil
			})
		},
		"goHome": func(ctx context.Context, timeout float64, name string) (rpc.Later, error) {
			return s.travel(ctx, name, gentleSpeed, timeout, 0, yawMode{}, -1, to(vector{}))
		},
		"moveToPosition": func(
			ctx context.Context, x, y, z, speed, timeout float64,
			drivetrain int, yaw yawMode, lookahead, _ float64, name string,
		) (rpc.Later, error) {
			return s.travel(ctx, name, speed, timeout, drivetrain, yaw, lookahead, to(vector{x, y, z}))
		},
		"moveOnPath": func(
			ctx context.Context, path []vector, speed, timeout float64,
			drivetrain int, yaw yawMode, lookahead, _ float64, name string,
		) (rpc.Later, error) {
			return s.travel(ctx, name, speed, timeout, drivetrain, yaw, lookahead, to(path...))
		},
		"moveToGPS": func(
			ctx context.Context, latitude, longitude, altitude, speed, timeout float64,
			drivetrain int, yaw yawMode, lookahead, _ float64, name string,
		) (rpc.Later, error) {
			return s.travel(ctx, name, speed, timeout, drivetrain, yaw, lookahead, func(v visit) []vector {
				to := s.Origin.Point(sensor.Geo{Latitude: latitude, Longitude: longitude, Altitude: altitude})
				return []vector{vector(ned.World(r3.Sub(to, v.start)))}
			})
		},
		"moveToZ": func(
			ctx context.Context, z, speed, timeout float64, yaw yawMode, lookahead, _ float64, name string,
		) (rpc.Later, error) {
			return s.travel(ctx, name, speed, timeout, 0, yaw, lookahead, func(v visit) []vector {
				return []vector{{v.pose().Position.X, v.pose().Position.Y, z}}
			})
		},
		"rotateByYawRate": func(ctx context.Context, rate, seconds float64, name string) (rpc.Later, error) {
			return s.byVelocity(sim.GoalClimb, false)(ctx, 0, 0, 0, seconds, 0, yawMode{Value: rate}, name)
		},
		"moveByVelocity":                 s.byVelocity(sim.GoalClimb, false),
		"moveByVelocityZ":                s.byVelocity(sim.GoalHeight, false),
		"moveByVelocityBodyFrame":        s.byVelocity(sim.GoalClimb, true),
		"moveByVelocityZBodyFrame":       s.byVelocity(sim.GoalHeight, true),
		"moveByRollPitchYawZ":            s.byAttitude(facing(sim.GoalHeight)),
		"moveByRollPitchYawThrottle":     s.byAttitude(facing(sim.GoalThrust)),
		"moveByRollPitchYawrateZ":        s.byAttitude(sim.Goal{Level: sim.GoalAngles, Rise: sim.GoalHeight}),
		"moveByRollPitchYawrateThrottle": s.byAttitude(sim.Goal{Level: sim.GoalAngles, Rise: sim.GoalThrust}),
		"moveByAngleRatesZ":              s.byAttitude(sim.Goal{Level: sim.GoalRates, Rise: sim.GoalHeight}),
		"moveByAngleRatesThrottle":       s.byAttitude(sim.Goal{Level: sim.GoalRates, Rise: sim.GoalThrust}),
	}
}

// setZ gives a goal a Z in the API's terms.
func (v visit) setZ(g *sim.Goal, z float64) {
	switch g.Rise {
	case sim.GoalHeight:
		g.Z = v.start.Z - geom.Clamp(z, -farthest, farthest)
	case sim.GoalClimb:
		g.Z = geom.Clamp(-z, -fastest, fastest)
	case sim.GoalThrust:
		g.Z = geom.Clamp(z, 0, 1)
	}
}

// byVelocity returns a method. A velocity in the body's frame is turned by the heading at the start.
func (s *server) byVelocity(rise sim.Rise, ownFrame bool) func(
	context.Context, float64, float64, float64, float64, int, yawMode, string,
) (rpc.Later, error) {
	return func(
		ctx context.Context, vx, vy, z, seconds float64, drivetrain int, yaw yawMode, name string,
	) (rpc.Later, error) {
		return s.command(ctx, name, seconds, true, func(v visit) (steering, error) {
			velocity := geom.Limit(ned.World(r3.Vec{X: vx, Y: vy}), fastest)
			if ownFrame {
				velocity = geom.FromEuler(0, 0, v.state.Heading-math.Pi/2).Apply(velocity)
			}
			g := &sim.Goal{Level: sim.GoalVelocity, Rise: rise, X: velocity.X, Y: velocity.Y}
			v.setZ(g, z)
			yaw.turning(drivetrain)(g, velocity)
			return constant(order{goal: g}), nil
		})
	}
}

// byAttitude returns a method whose angles or rates are forward-right-down.
func (s *server) byAttitude(kind sim.Goal) any {
	return func(ctx context.Context, roll, pitch, yaw, z, seconds float64, name string) (rpc.Later, error) {
		return s.command(ctx, name, seconds, true, func(v visit) (steering, error) {
			g, ours := kind, geom.Limit(ned.Body(r3.Vec{X: roll, Y: pitch}), fastestSpin)
			g.X = ours.X
			g.Y = ours.Y
			g.Yaw = geom.Clamp(-yaw, -fastestSpin, fastestSpin)
			if g.Facing {
				g.Yaw = ned.Yaw(yaw)
			}
			v.setZ(&g, z)
			return constant(order{goal: &g}), nil
		})
	}
}

// moveByMotors takes shares of each motor's thrust.
func (s *server) moveByMotors(ctx context.Context, a, b, c, d, seconds float64, name string) (rpc.Later, error) {
	return s.command(ctx, name, seconds, true, func(visit) (steering, error) {
		return constant(order{direct: []float64{math.Sqrt(a), math.Sqrt(b), math.Sqrt(c), math.Sqrt(d)}}), nil
	})
}

// floor is the height of the vehicle's origin when it stands on the stage's floor.
func (v visit) floor() float64 {
	return v.world.Settings().Stage.Centre[2] - v.state.Shape.Bounds.Min.Z
}

// height is how far the vehicle is above what it would land on.
func (v visit) height() float64 {
	above := r3.Add(v.state.Position, r3.Vec{Z: centimetre}) // a ray from a deck's very top would miss that
	ground := v.world.Scene().Ground(above, v.world.Settings().Stage.Centre[2])
	return v.state.Position.Z + v.state.Shape.Bounds.Min.Z - ground
}

// takeoff climbs from the ground. A vehicle that is in flight stays where it is.
func (s *server) takeoff(ctx context.Context, timeout float64, name string) (rpc.Later, error) {
	return s.command(ctx, name, timeout, false, func(v visit) (steering, error) {
		const stillDown = 0.5 // m, within which it may be dropping from its start, or rocking
		to := v.state.Position
		if v.landed() || v.height() < stillDown {
			to.Z = min(to.Z+takeoffRise, v.world.Settings().Stage.Bounds().Max.Z-0.3)
		}
		return along([]r3.Vec{to}, gentleSpeed, straight), nil
	})
}

// land comes down quickly, and touches at 0.2 m/s.
func (s *server) land(ctx context.Context, timeout float64, name string) (rpc.Later, error) {
	return s.command(ctx, name, timeout, false, func(v visit) (steering, error) {
		g := sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalClimb}
		scene, floor := v.world.Scene(), v.floor()
		return func(now sim.Situation) (order, bool) {
			if now.Touching && math.Abs(now.Velocity.Z) < 0.05 {
				return order{}, true
			}
			g.Z = -geom.Clamp(0.7*(now.Position.Z-scene.Ground(now.Position, floor)), 0.2, 2)
			return order{goal: &g}, false
		}, nil
	})
}

func (s *server) hover(ctx context.Context, name string) (rpc.Later, error) {
	return s.command(ctx, name, withoutLimit, false, func(v visit) (steering, error) {
		o := v.rest(v.drone.Situation())
		return func(now sim.Situation) (order, bool) { return o, geom.Length(now.Velocity) < 0.1 }, nil
	})
}

func (s *server) rotateToYaw(ctx context.Context, degrees, timeout, margin float64, name string) (rpc.Later, error) {
	return s.command(ctx, name, timeout, false, func(visit) (steering, error) {
		g := &sim.Goal{Level: sim.GoalVelocity, Rise: sim.GoalClimb, Yaw: ned.Yaw(geom.Radians(degrees)), Facing: true}
		return func(now sim.Situation) (order, bool) {
			facing := math.Abs(geom.WrapAngle(g.Yaw-now.Attitude.Heading())) < geom.Radians(max(margin, 0.05))
			return order{goal: g}, facing && math.Abs(now.Spin.Z) < 0.3
		}, nil
	})
}
