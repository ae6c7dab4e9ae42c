package aviary

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/sensor"
	"drone-sim/sim/setting"
)

// Camera is a drone's camera, as PyFlyt places it.
type Camera struct {
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	FOV      float64        `json:"fov"`      // degrees, from top to bottom
	Angle    float64        `json:"angle"`    // degrees: down from the nose, or on a gimbal up from the horizon
	Gimbal   bool           `json:"gimbal"`   // it neither rolls nor pitches with the airframe
	Tracking bool           `json:"tracking"` // it looks at its own vehicle
	Offset   geom.XYZ       `json:"offset"`   // m, in the body frame
	Stride   int            `json:"stride"`   // steps of the physics from one picture to the next
	Shading  sensor.Shading `json:"shading"`
}

// CheckResolution returns a [setting.Error] with a key, for a size of picture that is not accepted.
func CheckResolution(key string, height, width int) error {
	return setting.Range{Min: 1, Max: 4096}.Check(key, float64(height), float64(width))
}

// validate returns a [setting.Error] for the first value that is not accepted.
func (c *Camera) validate() error {
	limits := sim.SettingLimits()
	return cmp.Or(
		CheckResolution("camera_resolution", c.Height, c.Width),
		setting.Range{Min: 1, Max: 175, Unit: "°"}.Check("camera_FOV_degrees", c.FOV),
		limits.Heading.Check("camera_angle_degrees", c.Angle),
		limits.Place.Check("camera_position_offset", c.Offset[:]...),
		setting.OneOf("camera_shading", c.Shading, sensor.Shadings()),
	)
}

// spec returns the camera as a sensor, for the present motion of the drone with an index.
func (c *Camera) spec(index int, m sim.Motion) sensor.Spec {
	roll, pitch, yaw := m.Attitude.Euler()
	attitude := geom.FromEuler(roll, pitch+geom.Radians(c.Angle), yaw)
	if c.Gimbal {
		attitude = geom.FromEuler(0, -geom.Radians(c.Angle), yaw)
	}
	if c.tracks() {
		back := m.Attitude.Apply(r3.Scale(-1, c.Offset.Vec()))
		attitude = attitude.Mul(geom.Facing(attitude.Undo(back)))
	}
	halfWidth := math.Tan(geom.Radians(c.FOV)/2) * float64(c.Width) / float64(c.Height)
	return sensor.Spec{
		Kind:       sensor.Camera,
		Drone:      index + 1,
		Offset:     c.Offset,
		Rotation:   m.Attitude.Inverse().Mul(attitude).Degrees(),
		Resolution: [2]int{c.Width, c.Height},
		FOV:        geom.Degrees(2 * math.Atan(halfWidth)),
		Shading:    c.Shading,
	}
}

func (c *Camera) tracks() bool { return c.Tracking && c.Offset != geom.XYZ{} }

// Shoot draws what it sees from the drone with an index.
func (c *Camera) Shoot(instant *sim.Snapshot, index int, into *sensor.Picture) {
	spec := c.spec(index, instant.Drones[index].Motion)
	moment := &sensor.Moment{Snapshot: instant}
	if c.tracks() {
		moment = withAirframe(*instant, index)
	}
	moment.Shoot(&spec, into)
}

// cameras keep the instants of their pictures, which are drawn only if someone asks for them.
type cameras struct {
	byDrone  []*Camera
	instants map[int]*sim.Snapshot // by stride; a camera that sees every step needs none kept
	present  sim.Snapshot
	picture  sensor.Picture
}

func (c *cameras) add(camera *Camera) error {
	c.byDrone = append(c.byDrone, camera)
	if camera == nil {
		return nil
	}
	if c.instants == nil {
		c.instants = map[int]*sim.Snapshot{}
	}
	if camera.Stride > 1 {
		c.instants[camera.Stride] = &sim.Snapshot{}
	}
	return camera.validate()
}

// expose keeps the world for the cameras that are due at a step.
func (c *cameras) expose(w *sim.World, step int) {
	for stride, instant := range c.instants {
		if step%stride == 0 {
			w.Snapshot(instant)
		}
	}
}

// Picture returns the latest picture of the drone with an index. The next call reuses its memory.
func (a *Aviary) Picture(index int) (*sensor.Picture, error) {
	c := &a.cameras
	if index < 0 || index >= len(c.byDrone) || c.byDrone[index] == nil {
		return nil, fmt.Errorf("drone %d has no camera", index)
	}
	camera := c.byDrone[index]
	instant := c.instants[camera.Stride]
	if instant == nil {
		instant = &c.present
		a.World.Snapshot(instant)
	}
	camera.Shoot(instant, index, &c.picture)
	return &c.picture, nil
}
