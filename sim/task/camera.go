package task

import (
	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// cameraDip is how far the camera looks down from the airframe's nose, in degrees.
const cameraDip = 15

// camera takes the pictures of one core's environments.
type camera struct {
	lens    scene.Lens
	picture sensor.Picture
	now     sim.Snapshot
}

// shoot writes what an environment's vehicle sees, as planes of red, green, blue and alpha.
func (c *camera) shoot(e *Env, planes []uint8) {
	height, width := e.Options.CameraResolution[0], e.Options.CameraResolution[1]
	c.lens = scene.Lens{
		Position: e.Now.Position,
		Attitude: e.Now.Attitude.Mul(geom.FromEuler(0, geom.Radians(cameraDip), 0)),
		Focal:    float64(height) / 2, // it sees 90° from top to bottom
		Width:    width,
		Height:   height,
	}
	if e.Options.CameraShading == sensor.Flat {
		c.picture.Sketch(e.seen(), c.lens)
	} else {
		e.Snapshot(&c.now)
		moment := sensor.Moment{Snapshot: &c.now}
		moment.Film(sensor.Framing{Lens: c.lens, Drone: 1, Shading: sensor.Lit, Spare: share.Cores()}, &c.picture)
	}
	split(c.picture.Colour.Pix, planes)
}

// seen returns the world's scene as the camera sees it. That is made anew only if it may have changed.
func (e *Env) seen() *scene.Instant {
	s := e.World.Scene()
	if s != e.viewed || anyMoves(s.Bodies) || anyMoves(s.Scenery) {
		e.view = s.Seen(e.World.SceneTime(), 0, nil)
		e.viewed = s
	}
	return e.view
}

func anyMoves(bodies []scene.Body) bool {
	for i := range bodies {
		if bodies[i].Motion != nil || bodies[i].Pose != nil {
			return true
		}
	}
	return false
}

// split turns pixels of four bytes into four planes.
func split(pixels, planes []uint8) {
	count := len(planes) / 4
	red, green := planes[:count], planes[count:][:count]
	blue, alpha := planes[2*count:][:count], planes[3*count:][:count]
	for i := range red {
		pixel := pixels[4*i : 4*i+4]
		red[i] = pixel[0]
		green[i] = pixel[1]
		blue[i] = pixel[2]
		alpha[i] = pixel[3]
	}
}
