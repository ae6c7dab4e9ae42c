package opentrackio

import (
	"encoding/json"
	"math"

	"drone-sim/sim/timecode"
)

// Sample is one instant of one camera. Its fields are named as in the JSON, of which it has the part that we use.
type Sample struct {
	SampleID, SourceID [16]byte `json:"-"`
	SourceNumber       int
	Static             *Static // nil in most samples
	Timing             Timing
	Lens               Lens
	Transforms         []Transform // to be composed in order
}

// Static is what does not change from frame to frame.
type Static struct{ Camera Camera }

// Camera describes the camera's body.
type Camera struct {
	Make, Label string
	Sensor      Size `json:"activeSensorPhysicalDimensions"`
}

// Size is in mm.
type Size struct{ Width, Height float64 }

// Timing says when a sample was taken.
type Timing struct {
	SampleRate     Ratio
	SequenceNumber uint32
	Timecode       Timecode
}

// Timecode is the label of a frame, and the number of the sample within that frame.
type Timecode struct {
	Hours, Minutes, Seconds, Frames int
	SubFrame                        int
	FrameRate                       Ratio
	DropFrame                       bool
}

// Label returns the frame's label.
func (t Timecode) Label() timecode.Label {
	return timecode.Label{
		Hours: t.Hours, Minutes: t.Minutes, Seconds: t.Seconds, Frames: t.Frames, DropsFrames: t.DropFrame,
	}
}

// Ratio is a rate in Hz.
type Ratio struct{ Num, Denom int }

// RatioOf returns a rate of at least 1 Hz to three decimals. It knows 29.97 as 30000/1001, and its relatives.
func RatioOf(hertz float64) Ratio {
	const near = 0.0005 // Hz
	whole := math.Round(hertz)
	switch {
	case math.Abs(hertz-whole) < near:
		return Ratio{int(whole), 1}
	case math.Abs(hertz-whole/1.001) < near:
		return Ratio{1000 * int(whole), 1001}
	default:
		return Ratio{int(math.Round(1000 * hertz)), 1000}
	}
}

// Lens is the zoom and the focus. Both are above zero.
type Lens struct {
	PinholeFocalLength float64 // mm
	FocusDistance      float64 // m
}

// Transform is a place and an aim. With all angles zero the camera is level and looks along +Y.
type Transform struct {
	Translation Translation
	Rotation    Rotation
}

// Translation is in metres, with Z up.
type Translation struct{ X, Y, Z float64 }

// Rotation is in degrees: to the left, up, and clockwise from behind.
type Rotation struct{ Pan, Tilt, Roll float64 }

// ParseSample reads the JSON of a packet, without its identifiers.
func ParseSample(payload []byte) (Sample, error) {
	var sample Sample
	err := json.Unmarshal(payload, &sample)
	return sample, err
}
