// Package artnet writes and reads the packets of Art-Net 4.
package artnet

import (
	"encoding/binary"
	"net/netip"
	"strings"
)

// Constants of the protocol.
const (
	Port         = 6454
	LastUniverse = 32767
)

const (
	magic   = "Art-Net\x00"
	version = 14

	opPoll, opPollReply, opDMX, opSync = 0x2000, 0x2100, 0x5000, 0x5200
	pollSize, dmxHeader, replySize     = 14, 18, 239
	opTimecode, timecodeSize           = 0x9700, 19
)

// DMX is an ArtDmx packet.
type DMX struct {
	Universe int
	Sequence byte // 1 to 255; 0 from a sender that does not count
	Slots    []byte
}

// Append adds the packet to b. The number of slots must be even.
func (d DMX) Append(b []byte) []byte {
	b = binary.LittleEndian.AppendUint16(append(appendHeader(b, opDMX), d.Sequence, 0), uint16(d.Universe))
	return append(binary.BigEndian.AppendUint16(b, uint16(len(d.Slots))), d.Slots...)
}

// AppendSync adds an ArtSync packet to b.
func AppendSync(b []byte) []byte { return append(appendHeader(b, opSync), 0, 0) }

func appendHeader(b []byte, op uint16) []byte {
	return append(binary.LittleEndian.AppendUint16(append(b, magic...), op), 0, version)
}

// ParseDMX reads an ArtDmx packet, whose slots share the memory of b. It reports false for anything else.
func ParseDMX(b []byte) (DMX, bool) {
	if !is(b, dmxHeader, opDMX) {
		return DMX{}, false
	}
	slots := int(binary.BigEndian.Uint16(b[16:]))
	if slots > 512 || dmxHeader+slots > len(b) {
		return DMX{}, false
	}
	universe := int(binary.LittleEndian.Uint16(b[14:]) & LastUniverse)
	return DMX{Universe: universe, Sequence: b[12], Slots: b[dmxHeader:][:slots]}, true
}

// IsPoll reports whether b is an ArtPoll packet.
func IsPoll(b []byte) bool { return is(b, pollSize, opPoll) }

func is(b []byte, size int, op uint16) bool {
	return len(b) >= size && string(b[:len(magic)]) == magic && binary.LittleEndian.Uint16(b[8:]) == op
}

// PollReplies returns the ArtPollReply packets of a controller that sends some universes, in
// ascending order. One reply describes up to four that share a net and a sub-net.
func PollReplies(address netip.Addr, name string, universes []int) [][]byte {
	const styleController, portInput, dataReceived = 0x01, 0x40, 0x80
	var replies [][]byte
	for len(universes) > 0 && len(replies) < 255 {
		b, ip, subnet := make([]byte, replySize), address.As4(), universes[0]>>4
		copy(b, magic)
		binary.LittleEndian.PutUint16(b[8:], opPollReply)
		copy(b[10:], ip[:])
		binary.LittleEndian.PutUint16(b[14:], Port)
		b[18], b[19] = byte(subnet>>4), byte(subnet&15)
		b[21] = 0xFF                                  // OEM code: unknown
		b[23] = 0xD0                                  // indicators normal, addresses set locally
		binary.LittleEndian.PutUint16(b[24:], 0x7FF0) // ESTA code: prototype
		copy(b[26:43], clip(name, 17))
		copy(b[44:107], name)
		copy(b[108:], "#0001 [0000] Sending")
		for port := 0; port < 4 && len(universes) > 0 && universes[0]>>4 == subnet; port++ {
			b[173]++
			b[174+port] = portInput
			b[178+port] = dataReceived
			b[186+port] = byte(universes[0] & 15)
			universes = universes[1:]
		}
		b[200] = styleController
		copy(b[207:], ip[:])
		b[211], b[212] = byte(len(replies)+1), 0x08 // bind index; 15-bit addresses
		replies = append(replies, b)
	}
	return replies
}

// clip shortens text to a number of bytes without cutting a character.
func clip(text string, size int) string { return strings.ToValidUTF8(text[:min(len(text), size)], "") }
