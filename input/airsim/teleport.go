package airsim

import (
	"context"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/ned"
	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/geom"
)

func (s *server) teleportMethods() rpc.Methods {
	return rpc.Methods{
		"simSetVehiclePose": func(ctx context.Context, p pose, throughWalls bool, name string) error {
			posed := kinematics{Position: p.Position, Orientation: p.Orientation}
			return s.setKinematics(ctx, posed, throughWalls, name)
		},
		"simSetKinematics":           s.setKinematics,
		"simGetPhysicsRawKinematics": reading(s, s.rawKinematics),
		"simSetPhysicsRawKinematics": s.setRawKinematics,
	}
}

func (s *server) setKinematics(_ context.Context, k kinematics, throughWalls bool, name string) error {
	return s.act(name, func(v visit) error {
		m := v.placed(pose{k.Position, k.Orientation}, v.start)
		m.Velocity = ned.World(r3.Vec(k.LinearVelocity))
		m.Spin = ned.Body(r3.Vec(k.AngularVelocity))
		return v.teleport(m, throughWalls)
	})
}

// placed returns the vehicle at rest, with whatever a pose from an origin gives.
func (v visit) placed(p pose, origin r3.Vec) sim.Motion {
	to := p.over(v.where(), origin)
	return sim.Motion{Position: to.Position, Attitude: to.Attitude}
}

// teleport leaves a vehicle armed and under control as it was, but ends its motion. It is never put under the floor.
func (v visit) teleport(m sim.Motion, throughWalls bool) error {
	enabled, byRadio := v.enabled, v.byRadio
	m.Position.Z = max(m.Position.Z, v.world.Settings().Stage.Centre[2])
	move := v.drone.Slide
	if throughWalls {
		move = v.drone.SetMotion
	}
	if err := move(m); err != nil {
		return err
	}
	v.drone.Arm(v.state.Armed)
	if v.floating {
		v.drone.Replay("", v.drone.Pose())
	}
	v.drone.Snapshot(&v.state)
	v.hit = impact{}
	if c := v.state.Contact; c.Index > 0 { // what stopped it
		v.hit = impact{Contact: c, at: v.state.Position}
	}
	if enabled {
		v.seize()
	} else if byRadio {
		v.followRadio()
	}
	if v.resting.goal != nil && v.state.Armed { // a vehicle that began on the floor is renewed with its motors at rest
		v.drone.SpinUp()
	}
	return nil
}

// rawKinematics are in Unreal's world frame, in centimetres and degrees, and have no accelerations.
func (s *server) rawKinematics(v visit) kinematics {
	d := &v.state
	p := poseOf(v.where(), s.worldOrigin())
	spin := ned.World(d.Attitude.Apply(d.Spin))
	return kinematics{
		Position:        new(mirrored(*p.Position, 1/centimetre)),
		Orientation:     mirroredTurn(*p.Orientation),
		LinearVelocity:  mirrored(vector(ned.World(d.Velocity)), 1/centimetre),
		AngularVelocity: mirrored(vector(spin), -geom.Degrees(1)), // a mirror also reverses a turn
	}
}

func (s *server) setRawKinematics(_ context.Context, k kinematics, name string) error {
	var p pose
	if k.Position != nil {
		p.Position = new(mirrored(*k.Position, centimetre))
	}
	if k.Orientation != nil {
		p.Orientation = mirroredTurn(*k.Orientation)
	}
	spin := mirrored(k.AngularVelocity, -geom.Radians(1))
	return s.act(name, func(v visit) error {
		m := v.placed(p, s.worldOrigin())
		m.Velocity = ned.World(r3.Vec(mirrored(k.LinearVelocity, centimetre)))
		m.Spin = m.Attitude.Undo(ned.World(r3.Vec(spin)))
		return v.teleport(m, true)
	})
}
