// Package psn writes and reads the packets of PosiStageNet 2.
package psn

import (
	"encoding/binary"
	"math"
	"net/netip"
	"time"
)

// Constants of the protocol.
const (
	Port         = 56565
	InfoInterval = time.Second
	// maxPacket keeps a datagram within an Ethernet frame, and so under the protocol's 1,500 bytes.
	maxPacket = 1472
)

// Group returns the protocol's multicast address.
func Group() netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{236, 10, 10, 10}), Port)
}

// Chunk ids, and the layout of a chunk's header.
const (
	dataRoot, infoRoot                     = 0x6755, 0x6756
	headerChunk, dataList                  = 0, 1
	systemName, infoList                   = 1, 2
	positionChunk, speedChunk, rotateChunk = 0, 1, 2
	validityChunk                          = 3
	nameChunk                              = 0

	chunkHeader = 4
	hasChildren = 1 << 31
	frameCount  = 19 // offset in a packet of the number of packets in its frame
)

// Tracker is one moving object, in PSN's axes.
type Tracker struct {
	ID          int
	Name        string
	Position    [3]float64 // m
	Speed       [3]float64 // m/s
	Orientation [3]float64 // a rotation vector, rad
}

// Frame is the trackers at one instant.
type Frame struct {
	Time     time.Duration // since the server started
	ID       byte
	System   string
	Trackers []Tracker
}

// Encoder splits frames into packets. It reuses its memory, so packets last until the next call.
type Encoder struct {
	buffers [][]byte
}

// Data returns the packets that carry a frame's motion.
func (e *Encoder) Data(f *Frame) [][]byte { return e.encode(f, dataRoot, dataList) }

// Info returns the packets that carry a frame's names.
func (e *Encoder) Info(f *Frame) [][]byte { return e.encode(f, infoRoot, infoList) }

func (e *Encoder) encode(f *Frame, root, list int) [][]byte {
	count := 0
	for trackers := f.Trackers; len(trackers) > 0; count++ {
		if count == len(e.buffers) {
			e.buffers = append(e.buffers, make([]byte, 0, 2*maxPacket))
		}
		b := begin(begin(e.buffers[count][:0], root), headerChunk)
		b = append(binary.LittleEndian.AppendUint64(b, uint64(f.Time.Microseconds())), 2, 0, f.ID, 0)
		end(b, chunkHeader, 0)
		if root == infoRoot {
			b = appendText(b, systemName, f.System)
		}
		listAt := len(b)
		for b = begin(b, list); len(trackers) > 0; trackers = trackers[1:] {
			longer := trackers[0].append(b, root)
			if len(longer) > maxPacket {
				break
			}
			b = longer
		}
		end(b, listAt, hasChildren)
		end(b, 0, hasChildren)
		e.buffers[count] = b
	}
	for _, b := range e.buffers[:count] {
		b[frameCount] = byte(count)
	}
	return e.buffers[:count]
}

func (t *Tracker) append(b []byte, root int) []byte {
	at := len(b)
	b = begin(b, t.ID)
	if root == infoRoot {
		b = appendText(b, nameChunk, t.Name)
	} else {
		b = appendVector(b, positionChunk, t.Position)
		b = appendVector(b, speedChunk, t.Speed)
		b = appendVector(b, rotateChunk, t.Orientation)
	}
	end(b, at, hasChildren)
	return b
}

// begin adds the header of a chunk, which end completes once the content has been added.
func begin(b []byte, id int) []byte { return binary.LittleEndian.AppendUint32(b, uint32(id)) }

func end(b []byte, at int, flags uint32) {
	binary.LittleEndian.PutUint32(b[at:], binary.LittleEndian.Uint32(b[at:])|uint32(len(b)-at-chunkHeader)<<16|flags)
}

func appendText(b []byte, id int, text string) []byte {
	const longest = 255
	at := len(b)
	b = append(begin(b, id), text[:min(len(text), longest)]...)
	end(b, at, 0)
	return b
}

func appendVector(b []byte, id int, v [3]float64) []byte {
	at := len(b)
	b = begin(b, id)
	for _, component := range v {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(float32(component)))
	}
	end(b, at, 0)
	return b
}
