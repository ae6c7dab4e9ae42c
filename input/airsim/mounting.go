package airsim

import (
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
)

// readMounting moves a sensor by the keys X to Yaw.
func readMounting(o object, spec *sensor.Spec) {
	was := mountingOf(spec)
	roll, pitch, yaw := geom.Rotation(*was.Orientation).Euler()
	angle := func(key string, was float64) float64 { return geom.Radians(read(o, key, geom.Degrees(was))) }
	o.check(mount(spec, pose{
		new(vector(position(o, r3.Vec(*was.Position)))),
		new(quaternion(geom.FromEuler(angle("Roll", roll), angle("Pitch", pitch), angle("Yaw", yaw)))),
	}))
}

func readGimbal(o object, camera *fitting) {
	if read(o.object("Gimbal"), "Stabilization", 0.0) > 0 {
		camera.Mount = "level"
	}
}

// mount gives a spec whatever a pose on its vehicle, or in the world, has.
func mount(spec *sensor.Spec, p pose) error {
	now := p.over(mountingOf(spec).over(sensor.Pose{}, r3.Vec{}), r3.Vec{})
	if spec.Drone != 0 {
		now = sensor.Pose{Position: onBody.Undo(now.Position), Attitude: onBody.Inverse().Mul(now.Attitude)}
	}
	next := *spec
	next.Offset = geom.XYZOf(now.Position)
	next.Rotation = now.Attitude.Degrees()
	next.Tilt = 0
	checked := next
	checked.Name = "any" // here it names no file
	err := checked.Validate()
	if err == nil {
		*spec = next
	}
	return err
}
