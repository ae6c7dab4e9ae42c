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

// seeds end the checksum of each message that we know, so that both sides must agree on its fields.
var seeds = map[kind]byte{heartbeatKind: 50, systemTimeKind: 137, actuatorsKind: 47, sensorKind: 108, gpsKind: 124, mocapKind: 109}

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
	return binary.LittleEndian.AppendUint16(b, checksum(b[start+1:], seeds[k]))
}

// readFrame returns the next message that we know, padded to the longest. It steps over whatever else comes.
func readFrame(from *bufio.Reader) (k kind, payload [255]byte, err error) {
	for {
		if b, err := from.Peek(1); err != nil {
			return 0, payload, err
		} else if b[0] != firstMagic && b[0] != secondMagic {
			_, _ = from.Discard(1) // it has been peeked
			continue
		}
		b, err := from.Peek(8) // the shortest frame
		if err != nil {
			return 0, payload, err
		}
		header, size, more := 6, int(b[1]), 0
		if b[0] == secondMagic {
			header, more = 10, int(b[2]&signed)*signatureSize
		}
		if b, err = from.Peek(header); err != nil {
			return 0, payload, err
		}
		if k = kind(b[5]); header == 10 {
			k = kind(b[7]) | kind(b[8])<<8 | kind(b[9])<<16
		}
		seed, known := seeds[k]
		if known {
			if b, err = from.Peek(header + size + 2 + more); err != nil {
				return 0, payload, err
			}
		}
		if known && binary.LittleEndian.Uint16(b[header+size:]) == checksum(b[1:header+size], seed) {
			copy(payload[:], b[header:header+size])
			_, err = from.Discard(len(b))
			return k, payload, err
		}
		_, _ = from.Discard(1)
	}
}
