package e2e

import (
	"bytes"
	wire "encoding/binary"
	"encoding/json"
	"testing"
	"time"
)

// watch checks every packet of one output, and keeps only the longest gap.
type watch struct {
	*receiver
	name     string
	wellMade func(data []byte) bool
	latest   time.Time
	longest  time.Duration
	count    int
}

// check takes the packets so far. Gaps count from a time on.
func (w *watch) check(b *testing.B, from time.Time) {
	w.mu.Lock()
	packets := w.packets
	w.packets = nil
	w.mu.Unlock()
	for _, p := range packets {
		if !w.wellMade(p.data) {
			b.Fatalf("a packet of %s is malformed: %x", w.name, p.data)
		} else if p.at.After(from) {
			w.longest = max(w.longest, min(p.at.Sub(w.latest), p.at.Sub(from)))
		}
		w.latest, w.count = p.at, w.count+1
	}
}

func wellMadeSACN(d []byte) bool {
	flagsAndLength := func(at int) bool { return int(wire.BigEndian.Uint16(d[at:])) == 0x7000|(len(d)-at) }
	return len(d) == 638 && string(d[:16]) == "\x00\x10\x00\x00ASC-E1.17\x00\x00\x00" &&
		flagsAndLength(16) && flagsAndLength(38) && flagsAndLength(115) &&
		string(d[117:126]) == "\x02\xa1\x00\x00\x00\x01\x02\x01\x00"
}

func wellMadeArtNet(d []byte) bool {
	return len(d) > 18 && bytes.HasPrefix(d, []byte("Art-Net\x00\x00\x50\x00\x0e")) && int(wire.BigEndian.Uint16(d[16:])) == len(d)-18
}

// wellMadePSN checks that chunks fill a packet, or a chunk, exactly.
func wellMadePSN(d []byte) bool {
	for len(d) >= 4 {
		header := wire.LittleEndian.Uint16(d[2:])
		end := 4 + int(header&0x7FFF)
		if end > len(d) || header&0x8000 != 0 && !wellMadePSN(d[4:end]) {
			return false
		}
		d = d[end:]
	}
	return len(d) == 0
}

func wellMadeOpenTrackIO(d []byte) bool {
	const header = 16
	return len(d) > header && string(d[:4]) == "OTrk" && json.Valid(d[header:])
}

// wellMadeFreeD checks that the bytes of a D1 message add up to 0x40.
func wellMadeFreeD(d []byte) bool {
	var sum byte
	for _, b := range d {
		sum += b
	}
	return len(d) == 29 && d[0] == 0xD1 && sum == 0x40
}

func wellMadeOSC(d []byte) bool { return len(d)%4 == 0 && bytes.HasPrefix(d, []byte("/drone-sim/")) }
