package opentrackio

import (
	"encoding/hex"
	"strconv"
	"unicode/utf8"
)

// longestText is the bytes of a name that are sent, so that a sample always fits one Ethernet frame.
const longestText = 63

// Append adds the sample's JSON to b. Unlike encoding/json, it allocates nothing.
func (s *Sample) Append(b []byte) []byte {
	b = append(b, `{"protocol":{"name":"OpenTrackIO","version":[1,0,1]}`...)
	b = appendID(b, `,"sampleId":`, s.SampleID)
	b = appendID(b, `,"sourceId":`, s.SourceID)
	b = appendWhole(b, `,"sourceNumber":`, s.SourceNumber)
	if s.Static != nil {
		b = s.Static.Camera.append(b)
	}
	b = s.Timing.append(b)
	b = appendNumber(b, `,"lens":{"pinholeFocalLength":`, s.Lens.PinholeFocalLength)
	b = appendNumber(b, `,"focusDistance":`, s.Lens.FocusDistance)
	b = append(b, `},"transforms":[`...)
	for i, transform := range s.Transforms {
		if i > 0 {
			b = append(b, ',')
		}
		b = transform.append(b)
	}
	return append(b, `]}`...)
}

func (c Camera) append(b []byte) []byte {
	b = appendNumber(b, `,"static":{"camera":{"activeSensorPhysicalDimensions":{"width":`, c.Sensor.Width)
	b = appendNumber(b, `,"height":`, c.Sensor.Height)
	b = appendText(b, `},"make":`, c.Make)
	if c.Label != "" { // the schema allows no empty text
		b = appendText(b, `,"label":`, c.Label)
	}
	return append(b, `}}`...)
}

func (t Timing) append(b []byte) []byte {
	b = append(b, `,"timing":{"mode":"external","sequenceNumber":`...) // external: it has no PTP timestamp
	b = strconv.AppendUint(b, uint64(t.SequenceNumber), 10)
	b = appendRatio(b, `,"sampleRate":`, t.SampleRate)
	b = appendWhole(b, `,"timecode":{"hours":`, t.Timecode.Hours)
	b = appendWhole(b, `,"minutes":`, t.Timecode.Minutes)
	b = appendWhole(b, `,"seconds":`, t.Timecode.Seconds)
	b = appendWhole(b, `,"frames":`, t.Timecode.Frames)
	b = appendWhole(b, `,"subFrame":`, t.Timecode.SubFrame)
	b = appendRatio(b, `,"frameRate":`, t.Timecode.FrameRate)
	if t.Timecode.DropFrame {
		b = append(b, `,"dropFrame":true`...)
	}
	return append(b, `}}`...)
}

func (t Transform) append(b []byte) []byte {
	b = appendNumber(b, `{"id":"Camera","translation":{"x":`, t.Translation.X)
	b = appendNumber(b, `,"y":`, t.Translation.Y)
	b = appendNumber(b, `,"z":`, t.Translation.Z)
	b = appendNumber(b, `},"rotation":{"pan":`, t.Rotation.Pan)
	b = appendNumber(b, `,"tilt":`, t.Rotation.Tilt)
	b = appendNumber(b, `,"roll":`, t.Rotation.Roll)
	return append(b, `}}`...)
}

// Each of the following adds the JSON that leads up to a value, and then the value.

func appendWhole(b []byte, lead string, value int) []byte {
	return strconv.AppendInt(append(b, lead...), int64(value), 10)
}

func appendNumber(b []byte, lead string, value float64) []byte {
	const decimals = 6
	return strconv.AppendFloat(append(b, lead...), value, 'f', decimals, 64)
}

func appendRatio(b []byte, lead string, r Ratio) []byte {
	b = appendWhole(append(b, lead...), `{"num":`, r.Num)
	b = appendWhole(b, `,"denom":`, r.Denom)
	return append(b, '}')
}

func appendID(b []byte, lead string, id [16]byte) []byte {
	b = append(b, lead...)
	b = append(b, `"urn:uuid:`...)
	b = hex.AppendEncode(b, id[:4])
	for _, group := range [...][]byte{id[4:6], id[6:8], id[8:10], id[10:]} {
		b = hex.AppendEncode(append(b, '-'), group)
	}
	return append(b, '"')
}

func appendText(b []byte, lead, text string) []byte {
	b = append(b, lead...)
	b = append(b, '"')
	for at, letter := range text {
		if at+utf8.RuneLen(letter) > longestText {
			break
		}
		switch {
		case letter == '"' || letter == '\\':
			b = append(b, '\\', byte(letter))
		case letter < ' ':
			b = hex.AppendEncode(append(b, `\u00`...), []byte{byte(letter)})
		default:
			b = utf8.AppendRune(b, letter)
		}
	}
	return append(b, '"')
}
