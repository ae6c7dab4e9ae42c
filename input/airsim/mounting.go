package airsim

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// readMounting moves a sensor by the keys X to Yaw.
func readMounting(o object, spec *sensor.Spec) {
	was := mountingOf(spec)
	roll, pitch, yaw := geom.Rotation(*was.Orientation).Euler()
	angle := func(key string, was float64) float64 { return geom.Radians(read(o, key, geom.Degrees(was))) }
	o.check(fasten(spec, pose{
		new(vector(position(o, r3.Vec(*was.Position)))),
		new(quaternion(geom.FromEuler(angle("Roll", roll), angle("Pitch", pitch), angle("Yaw", yaw)))),
	}))
}

// readGimbal holds the angles that are given, in the world. With none, it holds the camera level.
func readGimbal(o object, camera *fitting) {
	keys := o.object("Gimbal")
	if keys.table == nil {
		return
	}
	hold := geom.Clamp(read(keys, "Stabilization", 0.0), 0, 1)
	var g sensor.Gimbal
	g.Angles = geom.XYZ{read(keys, "Roll", 0.0), -read(keys, "Pitch", 0.0), 90 - read(keys, "Yaw", 0.0)}
	for i, key := range []string{"Roll", "Pitch", "Yaw"} {
		if keys.has(key) {
			g.Hold[i] = hold
		}
	}
	camera.Gimbal, camera.Mount = g, "rigid"
	if hold > 0 && g.Hold == (geom.XYZ{}) {
		camera.Mount = "level"
	}
}

// mount gives a spec whatever a pose has. A gimbal takes the pose's orientation as that to hold in the world.
func mount(spec *sensor.Spec, p pose) error {
	err := fasten(spec, p)
	hold := slices.Max(spec.Gimbal.Hold[:])
	if to := p.over(sensor.Pose{}, r3.Vec{}).Attitude; err == nil && hold > 0 && to != (geom.Rotation{}) {
		spec.Gimbal = sensor.Gimbal{Angles: to.Degrees(), Hold: geom.XYZ{hold, hold, hold}}
	}
	return err
}

// fasten gives a spec whatever a pose on its vehicle, or in the world, has.
func fasten(spec *sensor.Spec, p pose) error {
	now := p.over(mountingOf(spec).over(sensor.Pose{}, r3.Vec{}), r3.Vec{})
	if spec.Drone != 0 {
		now = sensor.Pose{Position: onBody.Undo(now.Position), Attitude: onBody.Inverse().Mul(now.Attitude)}
	}
	next := *spec
	next.Offset = geom.XYZOf(now.Position)
	next.Rotation = now.Attitude.Degrees()
	next.Tilt = 0
	err := validate(next)
	if err == nil {
		*spec = next
	}
	return err
}

// validate allows what only the API has: any name, any kind, and angles that go round more than once.
func validate(spec sensor.Spec) error {
	spec.Name, spec.Kind, spec.Horizontal = "any", sensor.Camera, [2]float64{}
	return spec.Validate()
}
