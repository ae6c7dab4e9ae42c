// Package freed writes and reads FreeD's D1 message, which holds the pose of one camera.
package freed

import (
	"math"

	"drone-sim/sim/geom"
)

// Constants of the protocol.
const (
	Port       = 40000 // on which Unreal listens; the protocol names none
	LastCamera = 254   // 255 addresses every camera

	// Reach is the metres from the origin that a message can hold, along each axis.
	Reach = (1<<23 - 1) / perMetre
)

const (
	kind      = 0xD1
	size      = 29   // bytes
	total     = 0x40 // to which the bytes of a message add up
	perDegree = 32768.0
	perMetre  = 64000.0
)

// Message is a D1 message. With all angles zero the camera is level and looks along +Y.
type Message struct {
	Camera          int
	Pan, Tilt, Roll float64  // degrees: to the right, up, and clockwise from behind
	Position        geom.XYZ // m, with Z up
	Zoom, Focus     int      // 24 bits each, with no unit
}

// InReach reports whether the message can hold its position.
func (m Message) InReach() bool {
	return max(math.Abs(m.Position[0]), math.Abs(m.Position[1]), math.Abs(m.Position[2])) <= Reach
}

// Append adds the message to b. A position past [Reach] stops there.
func (m Message) Append(b []byte) []byte {
	start := len(b)
	b = append(b, kind, byte(m.Camera))
	for _, degrees := range [...]float64{m.Pan, m.Tilt, m.Roll} {
		b = append24(b, int(math.Round(degrees*perDegree)))
	}
	for _, metres := range m.Position {
		b = append24(b, int(math.Round(geom.Clamp(metres, -Reach, Reach)*perMetre)))
	}
	b = append24(b, m.Zoom)
	b = append24(b, m.Focus)
	b = append(b, 0, 0) // spare
	return append(b, total-sum(b[start:]))
}

// Parse reads a D1 message. It reports false for anything else.
func Parse(b []byte) (Message, bool) {
	if len(b) != size || b[0] != kind || sum(b) != total {
		return Message{}, false
	}
	return Message{
		Camera:   int(b[1]),
		Pan:      signed24(b[2:]) / perDegree,
		Tilt:     signed24(b[5:]) / perDegree,
		Roll:     signed24(b[8:]) / perDegree,
		Position: geom.XYZ{signed24(b[11:]) / perMetre, signed24(b[14:]) / perMetre, signed24(b[17:]) / perMetre},
		Zoom:     unsigned24(b[20:]),
		Focus:    unsigned24(b[23:]),
	}, true
}

func append24(b []byte, n int) []byte { return append(b, byte(n>>16), byte(n>>8), byte(n)) }

func unsigned24(b []byte) int { return int(b[0])<<16 | int(b[1])<<8 | int(b[2]) }

func signed24(b []byte) float64 { return float64(int(int8(b[0]))<<16 | int(b[1])<<8 | int(b[2])) }

func sum(b []byte) (total byte) {
	for _, value := range b {
		total += value
	}
	return total
}
