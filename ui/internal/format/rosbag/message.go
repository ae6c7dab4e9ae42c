package rosbag

import (
	"encoding/binary"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// Message is the fields of a message in little-endian CDR, where each number is aligned to its size.
type Message struct{ data []byte }

func (m *Message) aligned(size int) []byte {
	return append(m.data, make([]byte, -len(m.data)&(size-1))...)
}

// Byte adds a byte or a bool.
func (m *Message) Byte(b byte) *Message {
	m.data = append(m.data, b)
	return m
}

// Uint16 adds a number.
func (m *Message) Uint16(v uint16) *Message {
	m.data = binary.LittleEndian.AppendUint16(m.aligned(2), v)
	return m
}

// Uint32 adds some numbers, or the length of a sequence.
func (m *Message) Uint32(values ...uint32) *Message {
	for _, v := range values {
		m.data = binary.LittleEndian.AppendUint32(m.aligned(4), v)
	}
	return m
}

// Floats adds some numbers of 64 bits.
func (m *Message) Floats(values ...float64) *Message {
	for _, v := range values {
		m.data = binary.LittleEndian.AppendUint64(m.aligned(8), math.Float64bits(v))
	}
	return m
}

// Blob adds a sequence of bytes.
func (m *Message) Blob(b []byte) *Message {
	m.data = append(m.Uint32(uint32(len(b))).data, b...)
	return m
}

// Text adds a string.
func (m *Message) Text(s string) *Message { return m.Blob(append([]byte(s), 0)) }

// Vector adds a vector or a point.
func (m *Message) Vector(v r3.Vec) *Message { return m.Floats(v.X, v.Y, v.Z) }

// Quaternion adds a rotation.
func (m *Message) Quaternion(q geom.Rotation) *Message {
	return m.Floats(q.Imag, q.Jmag, q.Kmag, q.Real)
}

// Header adds a time and the name of a frame.
func (m *Message) Header(seconds float64, frame string) *Message {
	t := nanoseconds(seconds)
	return m.Uint32(uint32(t/1e9), uint32(t%1e9)).Text(frame)
}

func nanoseconds(seconds float64) uint64 { return uint64(math.Round(seconds * 1e9)) }
