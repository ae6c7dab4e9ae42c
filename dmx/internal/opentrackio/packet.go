// Package opentrackio writes and reads OpenTrackIO 1.0.1 samples, as JSON in UDP packets.
package opentrackio

import (
	"encoding/binary"
	"net/netip"
)

// Constants of the protocol.
const (
	Port       = 55555
	LastSource = 200
)

const (
	magic        = "OTrk"
	encodingJSON = 1
	lastSegment  = 0x8000 // a flag beside the length of the payload

	// Where each field of the header begins.
	encodingAt = 5
	sequenceAt = 6
	offsetAt   = 8
	lengthAt   = 12
	checksumAt = 14
	headerSize = 16
)

// Group returns where the source with a number multicasts.
func Group(source int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{239, 135, 1, byte(source)}), Port)
}

// AppendPacket adds a packet to b that holds the whole of a JSON payload.
func AppendPacket(b []byte, sequence uint16, payload []byte) []byte {
	start := len(b)
	b = append(b, magic...)
	b = append(b, 0, encodingJSON)
	b = binary.BigEndian.AppendUint16(b, sequence)
	b = binary.BigEndian.AppendUint32(b, 0) // the segment's offset
	b = binary.BigEndian.AppendUint16(b, lastSegment|uint16(len(payload)))
	b = binary.BigEndian.AppendUint16(b, checksum(b[start:], payload))
	return append(b, payload...)
}

// Packet is one packet, which may hold only a part of a sample.
type Packet struct {
	Sequence uint16
	JSON     []byte // nil for CBOR, and for a segment of a longer sample
}

// ParsePacket reads a packet, whose JSON shares the memory of b. It reports false for anything else.
func ParsePacket(b []byte) (Packet, bool) {
	if len(b) < headerSize || string(b[:len(magic)]) != magic {
		return Packet{}, false
	}
	length := binary.BigEndian.Uint16(b[lengthAt:])
	payload := b[headerSize:]
	complete := len(payload) == int(length&^lastSegment)
	if !complete || checksum(b[:checksumAt], payload) != binary.BigEndian.Uint16(b[checksumAt:]) {
		return Packet{}, false
	}
	packet := Packet{Sequence: binary.BigEndian.Uint16(b[sequenceAt:])}
	whole := length&lastSegment != 0 && binary.BigEndian.Uint32(b[offsetAt:]) == 0
	if whole && b[encodingAt] == encodingJSON {
		packet.JSON = payload
	}
	return packet, true
}

// checksum is Fletcher-16, but modulo 256 as the protocol has it.
func checksum(header, payload []byte) uint16 {
	var sum, sumOfSums byte
	for _, part := range [...][]byte{header, payload} {
		for _, value := range part {
			sum += value
			sumOfSums += sum
		}
	}
	return uint16(sumOfSums)<<8 | uint16(sum)
}
