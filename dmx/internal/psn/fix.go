package psn

import (
	"encoding/binary"
	"math"
)

const validityChunk = 3

// Fix is what a data packet says of where one tracker is.
type Fix struct {
	ID       int
	Position [3]float64 // m, in PSN's axes; as sent, so perhaps not finite
	Validity float64    // 0 if it was not sent
}

// AppendFixes adds one for each tracker that has a position in a packet, which may hold anything.
func AppendFixes(fixes []Fix, packet []byte) []Fix {
	for root, content := range chunks(packet) {
		for id, list := range chunks(content) {
			if root != dataRoot || id != dataList {
				continue
			}
			for id, tracker := range chunks(list) {
				if fix, placed := parseFix(id, tracker); placed {
					fixes = append(fixes, fix)
				}
			}
		}
	}
	return fixes
}

func parseFix(id int, tracker []byte) (fix Fix, placed bool) {
	fix.ID = id
	for id, content := range chunks(tracker) {
		switch {
		case id == positionChunk && len(content) >= 12:
			fix.Position = [3]float64{float(content), float(content[4:]), float(content[8:])}
			placed = true
		case id == validityChunk && len(content) >= 4:
			fix.Validity = float(content)
		}
	}
	return fix, placed
}

// IsInfo reports whether a packet starts as one with names does.
func IsInfo(packet []byte) bool { return startsWith(packet, infoRoot) }

// IsData reports whether a packet starts as one with motion does.
func IsData(packet []byte) bool { return startsWith(packet, dataRoot) }

func startsWith(packet []byte, root uint16) bool {
	return len(packet) >= chunkHeader && binary.LittleEndian.Uint16(packet) == root
}

func float(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }
