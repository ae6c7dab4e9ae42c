package psn

import (
	"encoding/binary"
	"iter"
	"math"
	"strings"
)

// Packet is one that has been received. An info packet has only names, and a data packet everything else.
type Packet struct {
	Info    bool
	FrameID byte
	System  string
	Reports []Report
}

// Report is what a packet says of one tracker. Its numbers are as sent, so perhaps not finite.
type Report struct {
	Tracker
	Placed   bool    // a position was sent
	Validity float64 // 0 if it was not sent
}

// Parse reads bytes that may hold anything, and reports whether they have a header. It reuses the packet's memory.
func (p *Packet) Parse(b []byte) (hasHeader bool) {
	*p = Packet{Reports: p.Reports[:0]}
	for root, content := range chunks(b) {
		if root == dataRoot || root == infoRoot {
			p.Info = root == infoRoot
			return p.parseRoot(content)
		}
	}
	return false
}

func (p *Packet) parseRoot(b []byte) (hasHeader bool) {
	for id, content := range chunks(b) {
		switch {
		case id == headerChunk && len(content) >= 12:
			p.FrameID = content[10]
			hasHeader = true
		case p.Info && id == systemName:
			p.System = text(content)
		case p.Info && id == infoList, !p.Info && id == dataList:
			for id, content := range chunks(content) {
				p.Reports = append(p.Reports, parseReport(id, content, p.Info))
			}
		}
	}
	return hasHeader
}

func parseReport(id int, b []byte, info bool) (r Report) {
	r.ID = id
	vectors := [...]*[3]float64{positionChunk: &r.Position, speedChunk: &r.Speed, rotateChunk: &r.Orientation}
	for id, content := range chunks(b) {
		switch {
		case info && id == nameChunk:
			r.Name = text(content)
		case !info && id < len(vectors) && len(content) >= 12:
			*vectors[id] = [3]float64{float(content), float(content[4:]), float(content[8:])}
			r.Placed = r.Placed || id == positionChunk
		case !info && id == validityChunk && len(content) >= 4:
			r.Validity = float(content)
		}
	}
	return r
}

func float(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }

func text(b []byte) string { return strings.ToValidUTF8(strings.TrimRight(string(b), "\x00"), "?") }

// chunks yields the id and content of each whole chunk in b.
func chunks(b []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for len(b) >= chunkHeader {
			header := binary.LittleEndian.Uint32(b)
			size := chunkHeader + int(header>>16&0x7FFF)
			if size > len(b) || !yield(int(header&0xFFFF), b[chunkHeader:size]) {
				return
			}
			b = b[size:]
		}
	}
}
