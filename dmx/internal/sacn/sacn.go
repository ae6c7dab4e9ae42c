// Package sacn writes and reads the packets of ANSI E1.31.
package sacn

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"strings"
	"time"
)

// Constants of the standard.
const (
	Port              = 5568
	LastUniverse      = 63999
	DiscoveryUniverse = 64214
	DiscoveryInterval = 10 * time.Second
	DiscoveryPage     = 512 // universes in one discovery packet
	SourceTimeout     = 2500 * time.Millisecond
	Terminations      = 3 // packets that end a stream

	StartLevels     = 0x00
	StartPriorities = 0xDD // ETC's extension: one priority for each slot, and 0 for a slot that is not ours

	Preview    = 0x80
	Terminated = 0x40
)

const (
	preamble = "\x00\x10\x00\x00ASC-E1.17\x00\x00\x00"

	rootData, rootExtended                = 4, 8
	frameSync, frameData, frameDiscovery  = 1, 2, 2
	rootLayer, frameLayer                 = 16, 38 // offsets
	discoveryLayer, dataLayer             = 112, 115
	syncSize, discoveryHeader, dataHeader = 49, 120, 126
	nameSize                              = 64
)

// Source identifies a sender.
type Source struct {
	CID  [16]byte
	Name string // at most 63 bytes
}

// Data is a data packet.
type Data struct {
	Source
	Universe, Sync                         int
	Priority, Sequence, Options, StartCode byte
	Slots                                  []byte
}

// Group returns the multicast address of a universe.
func Group(universe int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{239, 255, byte(universe >> 8), byte(universe)}), Port)
}

// Append adds the packet to b.
func (d *Data) Append(b []byte) []byte {
	size := dataHeader + len(d.Slots)
	b = appendName(d.appendRoot(b, size, rootData, frameData), d.Name)
	b = append(appendWord(append(b, d.Priority), d.Sync), d.Sequence, d.Options)
	b = appendLength(appendWord(b, d.Universe), size-dataLayer)
	b = appendWord(append(b, 0x02, 0xA1, 0, 0, 0, 1), len(d.Slots)+1)
	return append(append(b, d.StartCode), d.Slots...)
}

// AppendSync adds a synchronisation packet to b.
func (s Source) AppendSync(b []byte, sequence byte, universe int) []byte {
	return append(appendWord(append(s.appendRoot(b, syncSize, rootExtended, frameSync), sequence), universe), 0, 0)
}

// AppendDiscovery adds one page of the list of universes, which is in ascending order, to b.
func (s Source) AppendDiscovery(b []byte, universes []int, page int) []byte {
	last := (len(universes) - 1) / DiscoveryPage
	universes = universes[page*DiscoveryPage : min(len(universes), (page+1)*DiscoveryPage)]
	size := discoveryHeader + 2*len(universes)
	b = append(appendName(s.appendRoot(b, size, rootExtended, frameDiscovery), s.Name), 0, 0, 0, 0)
	b = append(appendLength(b, size-discoveryLayer), 0, 0, 0, 1, byte(page), byte(last))
	for _, universe := range universes {
		b = appendWord(b, universe)
	}
	return b
}

// appendRoot adds the root layer and the head of the framing layer.
func (s Source) appendRoot(b []byte, size int, root, frame uint32) []byte {
	b = binary.BigEndian.AppendUint32(appendLength(append(b, preamble...), size-rootLayer), root)
	return binary.BigEndian.AppendUint32(appendLength(append(b, s.CID[:]...), size-frameLayer), frame)
}

func appendWord(b []byte, v int) []byte   { return binary.BigEndian.AppendUint16(b, uint16(v)) }
func appendLength(b []byte, n int) []byte { return appendWord(b, 0x7000|n) }

func appendName(b []byte, name string) []byte {
	var field [nameSize]byte
	copy(field[:nameSize-1], name)
	return append(b, field[:]...)
}

// ParseData reads a data packet, whose slots share the memory of b. It reports false for anything else.
func ParseData(b []byte) (Data, bool) {
	if !is(b, dataHeader, rootData, frameData) || b[117] != 0x02 || b[118] != 0xA1 {
		return Data{}, false
	}
	slots, universe := word(b, 123)-1, word(b, 113)
	if slots < 0 || slots > 512 || dataHeader+slots > len(b) || universe < 1 || universe > LastUniverse {
		return Data{}, false
	}
	name, _, _ := bytes.Cut(b[44:][:nameSize], []byte{0})
	return Data{
		Source:   Source{CID: [16]byte(b[22:]), Name: strings.ToValidUTF8(string(name), "?")},
		Universe: universe, Sync: word(b, 109),
		Priority: b[108], Sequence: b[111], Options: b[112], StartCode: b[125],
		Slots: b[dataHeader:][:slots],
	}, true
}

// ParseDiscovery returns the universes in a discovery packet, and nil for anything else.
func ParseDiscovery(b []byte) []int {
	if !is(b, discoveryHeader, rootExtended, frameDiscovery) || 16+word(b, 16)&0xFFF != len(b) {
		return nil
	}
	var universes []int
	for at := discoveryHeader; at+2 <= len(b); at += 2 {
		if universe := word(b, at); 1 <= universe && universe <= LastUniverse {
			universes = append(universes, universe)
		}
	}
	return universes
}

// Stale reports whether a receiver must drop a packet that comes after the one numbered last.
func Stale(sequence, last byte) bool {
	step := int8(sequence - last)
	return -20 < step && step <= 0
}

func is(b []byte, header int, root, frame uint32) bool {
	return len(b) >= header && string(b[:len(preamble)]) == preamble &&
		binary.BigEndian.Uint32(b[18:]) == root && binary.BigEndian.Uint32(b[40:]) == frame
}

func word(b []byte, at int) int { return int(binary.BigEndian.Uint16(b[at:])) }

// IsFrom reports whether a packet carries a CID. It does not allocate.
func IsFrom(b []byte, cid [16]byte) bool { return len(b) >= frameLayer && [16]byte(b[22:]) == cid }
