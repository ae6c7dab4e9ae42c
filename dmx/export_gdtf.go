package dmx

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx/internal/gdtf"
	"drone-sim/sim"
)

const gdtfBody = "Body"

// gdtfRole is how a source appears in a fixture.
type gdtfRole struct {
	attribute, feature, geometry string
	scale                        float64 // from our value to the physical one
}

// The camera of a fixture faces -Y at rest, so its roll is a negative turn about Y.
var gdtfRoles = map[Source]gdtfRole{
	SourceX:           {"XYZ_X", "Position.XYZ", gdtfBody, 1},
	SourceY:           {"XYZ_Y", "Position.XYZ", gdtfBody, 1},
	SourceZ:           {"XYZ_Z", "Position.XYZ", gdtfBody, 1},
	SourcePan:         {"Rot_Z", "Position.Rotation", "pan", 1},
	SourcePitch:       {"Rot_X", "Position.Rotation", "pitch", 1},
	SourceRoll:        {"Rot_Y", "Position.Rotation", "roll", -1},
	SourceStageRoll:   {"Rot_Y", "Position.Rotation", "roll", -1},
	SourceBodyPan:     {"Rot_Z", "Position.Rotation", "pan", 1},
	SourceBodyPitch:   {"Rot_X", "Position.Rotation", "pitch", 1},
	SourceBodyRoll:    {"Rot_Y", "Position.Rotation", "roll", -1},
	SourceFOV:         {"Zoom", "Focus.Focus", gdtf.Camera, 1},
	SourceVerticalFOV: {"FieldOfView", "Video.Video", gdtf.Camera, 1},
	SourceRed:         {"ColorAdd_R", "Color.RGB", gdtfBody, 1.0 / 255},
	SourceGreen:       {"ColorAdd_G", "Color.RGB", gdtfBody, 1.0 / 255},
	SourceBlue:        {"ColorAdd_B", "Color.RGB", gdtfBody, 1.0 / 255},
}

var gdtfUnits = map[string]string{"m": "Length", "°": "Angle", "m/s": "Speed", "": "None"}

// GDTF returns a GDTF 1.2 fixture with the profile's slots, and its ranges on a stage with the given
// bounds. The defaults of its channels are the words for a drone.
func (p Profile) GDTF(home sim.DroneState, stage r3.Box) ([]byte, error) {
	order := p.Order
	if slices.ContainsFunc(p.Channels, func(c Channel) bool { return c.Source == SourceStageRoll }) {
		order = "roll-pan-pitch"
	}
	fixture := gdtf.Fixture{
		Name:        p.Name,
		Description: p.Notes,
		Axes:        append([]string{gdtfBody}, strings.Split(string(order), "-")...),
	}
	controls := 0
	for _, r := range p.Decode(p.Encode(home, stage), 1, stage) {
		role, known := gdtfRoles[r.Channel.Source]
		sameRole := func(c gdtf.Channel) bool { return c.Name == role.attribute }
		if !known || slices.ContainsFunc(fixture.Channels, sameRole) {
			controls++
			role = gdtfRole{fmt.Sprint("Control", controls), "Control.Control", gdtfBody, 1}
		}
		from, to := p.ends(r.Channel, stage)
		fixture.Channels = append(fixture.Channels, gdtf.Channel{
			Attribute: gdtf.Attribute{
				Name: role.attribute, Pretty: role.attribute, Feature: role.feature,
				Unit: gdtfUnits[r.Channel.Source.Unit()],
			},
			Label: r.Channel.Label(), Geometry: role.geometry,
			Bytes: r.Channel.Bits / 8, Default: r.Word, From: from * role.scale, To: to * role.scale,
		})
	}
	return fixture.Zip()
}
