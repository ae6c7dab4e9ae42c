package dmx

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// Source is what a channel carries. Lengths are in metres from the profile's origin, and angles in
// degrees.
type Source string

// The sources. Pan is 0 facing the audience, 90 facing +X and 180 facing upstage. Pitch is positive
// nose down, and roll right side down.
const (
	SourceX           Source = "x"
	SourceY           Source = "y"
	SourceZ           Source = "z"
	SourcePan         Source = "pan"
	SourcePitch       Source = "pitch"
	SourceRoll        Source = "roll"
	SourceStageRoll   Source = "stage_roll" // roll × cos(pan), for a receiver that rolls about the depth axis
	SourceBodyPan     Source = "body_pan"   // of the airframe instead of the camera
	SourceBodyPitch   Source = "body_pitch"
	SourceBodyRoll    Source = "body_roll"
	SourceFOV         Source = "fov"          // horizontal
	SourceVerticalFOV Source = "vertical_fov" // of a 16:9 picture
	SourceSpeed       Source = "speed"        // m/s
	SourceLookX       Source = "look_x"       // the point that the camera looks at
	SourceLookY       Source = "look_y"
	SourceLookZ       Source = "look_z"
	SourceRed         Source = "red" // 0 to 255
	SourceGreen       Source = "green"
	SourceBlue        Source = "blue"
	SourceConstant    Source = "constant"
)

const lookMargin = 5.0 // m beyond the stage that a look-at point may lie

// quantity describes one source.
type quantity struct {
	source Source
	unit   string
	span   [2]float64 // the default range; for a length, what is added to the stage's
	axis   int        // of a length
	turns  bool       // values 360 apart are the same
	needs  costly     // that read takes from the pose
	read   func(*pose) float64
}

var quantities = []quantity{
	{source: SourceX, unit: "m", axis: 0, read: func(p *pose) float64 { return p.position.X }},
	{source: SourceY, unit: "m", axis: 1, read: func(p *pose) float64 { return p.position.Y }},
	{source: SourceZ, unit: "m", axis: 2, read: func(p *pose) float64 { return p.position.Z }},
	angle(SourcePan, cameraAngles, 0, 360, func(p *pose) float64 { return p.camera.Pan }),
	angle(SourcePitch, cameraAngles, -90, 90, func(p *pose) float64 { return p.camera.Pitch }),
	angle(SourceRoll, cameraAngles, -180, 180, func(p *pose) float64 { return p.camera.Roll }),
	angle(SourceStageRoll, stageRoll, -180, 180, func(p *pose) float64 { return p.stageRoll }),
	angle(SourceBodyPan, bodyAngles, 0, 360, func(p *pose) float64 { return p.body.Pan }),
	angle(SourceBodyPitch, bodyAngles, -90, 90, func(p *pose) float64 { return p.body.Pitch }),
	angle(SourceBodyRoll, bodyAngles, -180, 180, func(p *pose) float64 { return p.body.Roll }),
	{
		source: SourceFOV, unit: "°", span: [2]float64{30, 120},
		read: func(p *pose) float64 { return geom.Degrees(p.fov) },
	},
	{source: SourceVerticalFOV, unit: "°", span: [2]float64{5, 90}, read: func(p *pose) float64 {
		return geom.Degrees(2 * math.Atan(math.Tan(p.fov/2)/sim.Aspect))
	}},
	{source: SourceSpeed, unit: "m/s", span: [2]float64{0, 40}, read: func(p *pose) float64 { return p.speed }},
	look(SourceLookX, 0, func(p *pose) float64 { return p.target.X }),
	look(SourceLookY, 1, func(p *pose) float64 { return p.target.Y }),
	look(SourceLookZ, 2, func(p *pose) float64 { return p.target.Z }),
	{source: SourceRed, span: [2]float64{0, 255}, read: func(p *pose) float64 { return float64(p.colour[0]) }},
	{source: SourceGreen, span: [2]float64{0, 255}, read: func(p *pose) float64 { return float64(p.colour[1]) }},
	{source: SourceBlue, span: [2]float64{0, 255}, read: func(p *pose) float64 { return float64(p.colour[2]) }},
	{source: SourceConstant, span: [2]float64{0, 255}},
}

func angle(source Source, needs costly, low, high float64, read func(*pose) float64) quantity {
	return quantity{source: source, unit: "°", span: [2]float64{low, high}, turns: true, needs: needs, read: read}
}

func look(source Source, axis int, read func(*pose) float64) quantity {
	return quantity{source: source, unit: "m", span: [2]float64{-lookMargin, lookMargin}, axis: axis, read: read}
}

// Sources returns every source.
func Sources() []Source {
	sources := make([]Source, len(quantities))
	for i, q := range quantities {
		sources[i] = q.source
	}
	return sources
}

// Unit returns "m", "°", "m/s", or "" for a plain level.
func (s Source) Unit() string { return s.quantity().unit }

// quantity treats a source that is not known as a constant.
func (s Source) quantity() *quantity {
	i := slices.IndexFunc(quantities, func(q quantity) bool { return q.source == s })
	if i < 0 {
		i = len(quantities) - 1
	}
	return &quantities[i]
}

// pose is a drone in a profile's terms.
type pose struct {
	position, target      r3.Vec
	camera, body          Angles
	stageRoll, fov, speed float64
	colour                sim.Colour
}

// costly is a set of the parts of a pose that take long to work out.
type costly uint8

const (
	cameraAngles costly = 1 << iota
	bodyAngles
	stageRoll
)

// set makes p the pose of a drone. Of the costly parts it works out only those that are needed.
func (p *pose) set(d *sim.DroneState, profile *Profile, needs costly) {
	p.position = r3.Sub(d.Camera.Position, profile.Origin.Vec())
	p.target = r3.Sub(d.Camera.Target(), profile.Origin.Vec())
	p.fov = d.Camera.FOV
	p.speed = geom.Length(d.Velocity)
	p.colour = d.Colour
	if needs&bodyAngles != 0 {
		p.body = profile.Order.angles(d.Attitude)
	}
	if needs&(cameraAngles|stageRoll) != 0 {
		p.camera = profile.Order.angles(d.Camera.Attitude)
	}
	if needs&stageRoll != 0 {
		plain := p.camera
		if profile.Order != OrderPanPitchRoll {
			plain = OrderPanPitchRoll.angles(d.Camera.Attitude)
		}
		p.stageRoll = plain.Roll * math.Cos(geom.Radians(plain.Pan))
	}
}
