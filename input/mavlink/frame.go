package mavlink

import (
	"bufio"
	"encoding/binary"
)

const (
	firstMagic, secondMagic = 0xFE, 0xFD // of the two versions
	signed, signatureSize   = 0x01, 13
)

// kind is a message's number.
type kind uint32

// shapes has, for each message that we know, its full size and the seed that ends its checksum, so that both sides
// must agree on its fields.
var shapes = map[kind]struct{ size, seed byte }{
	heartbeatKind: {9, 50}, systemTimeKind: {12, 137}, actuatorsKind: {81, 47},
	sensorKind: {65, 108}, gpsKind: {39, 124}, mocapKind: {120, 109},
}

// checksum is CRC-16/MCRF4XX.
func checksum(b []byte, seed byte) uint16 {
	sum := uint16(0xFFFF)
	for i := range len(b) + 1 {
		next := seed
		if i < len(b) {
			next = b[i]
		}
		t := next ^ byte(sum)
		t ^= t << 4
		sum = sum>>8 ^ uint16(t)<<8 ^ uint16(t)<<3 ^ uint16(t)>>4
	}
	return sum
}

// sender numbers the frames of one component.
type sender struct{ system, component, sequence byte }

// frame appends a message, whose fields are in wire order, in version 2.
func frame[T any](b []byte, s *sender, k kind, message T) []byte {
	start := len(b)
	b = append(b, secondMagic, 0, 0, 0, s.sequence, s.system, s.component, byte(k), byte(k>>8), byte(k>>16))
	payload := len(b)
	b, _ = binary.Append(b, binary.LittleEndian, message) // its fields are of fixed size
	for len(b) > payload+1 && b[len(b)-1] == 0 {
		b = b[:len(b)-1]
	}
	b[start+1], s.sequence = byte(len(b)-payload), s.sequence+1
	return binary.LittleEndian.AppendUint16(b, checksum(b[start+1:], shapes[k].seed))
}

// decode returns the message in a payload.
func decode[T any](payload [255]byte) (message T) {
	_, _ = binary.Decode(payload[:], binary.LittleEndian, &message) // no message is longer
	return message
}

// readFrame returns the next message that we know, padded to the longest. It steps over whatever else comes.
func readFrame(from *bufio.Reader) (k kind, payload [255]byte, err error) {
	for {
		k, body, length, err := peekFrame(from)
		if err != nil {
			return 0, payload, err
		}
		copy(payload[:], body)
		_, _ = from.Discard(max(length, 1)) // it has been peeked
		if length > 0 {
			return k, payload, nil
		}
	}
}

// peekFrame gives a length of 0 unless a good frame of a known kind starts at the next byte.
func peekFrame(from *bufio.Reader) (k kind, payload []byte, length int, err error) {
	b, err := from.Peek(1)
	if err != nil || b[0] != firstMagic && b[0] != secondMagic {
		return 0, nil, 0, err
	}
	header, signature := 6, 0
	if b[0] == secondMagic {
		header = 10
	}
	if b, err = from.Peek(header); err != nil {
		return 0, nil, 0, err
	}
	k = kind(b[5])
	if b[0] == secondMagic {
		if b[2]&^signed != 0 {
			return 0, nil, 0, nil
		}
		k, signature = kind(b[7])|kind(b[8])<<8|kind(b[9])<<16, int(b[2])*signatureSize
	}
	// Junk that claims to be long would have us wait for bytes that an autopilot in lockstep never sends.
	end := header + int(b[1])
	shape, known := shapes[k]
	if !known || b[1] > shape.size {
		return 0, nil, 0, nil
	}
	if b, err = from.Peek(end + 2 + signature); err != nil {
		return 0, nil, 0, err
	}
	if binary.LittleEndian.Uint16(b[end:]) != checksum(b[1:end], shape.seed) {
		return 0, nil, 0, nil
	}
	return k, b[header:end], len(b), nil
}
