package take

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/bits"
	"strconv"

	"drone-sim/sim"
	"drone-sim/sim/files"
)

const (
	frameSize     = 8        // bytes before a payload: its length and its checksum
	blockStart    = 3        // bytes before a block: the kind of record and the drone
	largestBlock  = 36 << 10 // bytes of payload, with every channel at its widest
	largestHeader = 4 << 20  // bytes of payload, with the most drones and every letter of their names escaped
)

// ending is the record that ends a file.
var ending = append(frame([]byte{endRecord}, nil), endRecord)

// parse returns all that is whole in a take's file, and a notice of what is not.
func parse(path string, data []byte) (t *Take, notice string, err error) {
	refuse := func(format string, args ...any) (*Take, string, error) {
		return nil, "", &files.Error{Path: path, Problem: fmt.Sprintf(format, args...)}
	}
	records := data[min(len(firstLine), len(data)):]
	h, size, mended := readHeader(records)

	// One flipped bit can make the version a 3, a 5 or a 9, so no format will have those numbers.
	isOurs := startsNearly(data, []byte(firstLine)) && size > 0
	line, _, _ := bytes.Cut(bytes.TrimPrefix(data, []byte(magic)), []byte("\n"))
	if number, _ := strconv.Atoi(string(line)); number > version && !isOurs {
		return refuse("is in format %d, from a newer drone-sim; this one reads up to %d", number, version)
	}

	s := newSalvage(h)
	s.mended = mended || !bytes.HasPrefix(data, []byte(firstLine))
	s.read(records[size:])
	t, notice = s.finish(path)
	switch {
	case t != nil:
		return t, notice, nil
	case size == 0:
		return refuse("is damaged at its start")
	}
	return refuse("ends before its first pose")
}

// startsNearly reports whether data starts with some bytes, but for at most one flipped bit.
func startsNearly(data, start []byte) bool {
	if len(data) < len(start) {
		return false
	}
	flipped := 0
	for i := range start {
		flipped += bits.OnesCount8(data[i] ^ start[i])
	}
	return flipped <= 1
}

// readHeader returns the first record and its size, which is 0 if it is lost. It mends one flipped bit, since
// nothing else in the file has the names and the timecode.
func readHeader(data []byte) (h header, size int, mended bool) {
	payload, mended := headerPayload(data)
	if len(payload) == 0 || payload[0] != headerRecord || json.Unmarshal(payload[1:], &h) != nil || h.validate() != nil {
		return header{}, 0, false
	}
	return h, frameSize + len(payload), mended
}

func headerPayload(data []byte) (payload []byte, mended bool) {
	if len(data) < frameSize {
		return nil, false
	}
	length := binary.LittleEndian.Uint32(data)
	stated := payloadOf(data, length, largestHeader)
	if checksumError(data, stated) == 0 {
		return stated, false
	}
	for bit := range 32 {
		if other := payloadOf(data, length^1<<bit, largestHeader); checksumError(data, other) == 0 {
			return other, true
		}
	}
	return unflip(stated, checksumError(data, stated)), true
}

// payloadOf returns some bytes after a record's frame, or nil if that is more than a limit or than there are.
func payloadOf(record []byte, length, limit uint32) []byte {
	if length > limit || int(length) > len(record)-frameSize {
		return nil
	}
	return record[frameSize:][:length]
}

// checksumError returns the bits in which a record's checksum differs from that of a payload.
func checksumError(record, payload []byte) uint32 {
	return binary.LittleEndian.Uint32(record[4:]) ^ crc32.ChecksumIEEE(payload)
}

// unflip returns a payload as it was before one bit of it or of its checksum flipped, or nil if more did. Each bit
// has its own effect on a CRC: that of the last is the polynomial, and each earlier one is a further step of the CRC.
func unflip(payload []byte, difference uint32) []byte {
	if bits.OnesCount32(difference) == 1 {
		return payload
	}
	effect := uint32(1)
	for bit := 8*len(payload) - 1; bit >= 0; bit-- {
		effect = effect>>1 ^ (effect&1)*crc32.IEEE
		if effect == difference {
			payload = bytes.Clone(payload)
			payload[bit/8] ^= 1 << (bit % 8)
			return payload
		}
	}
	return nil
}

// readBlock returns the block that data starts with, and the size of its record, which is 0 if there is none.
// It is tried at every byte of a damaged part, so its work is bounded and the cheapest checks come first.
func readBlock(data []byte) (drone int, b block, size int) {
	if len(data) < frameSize+blockStart || data[frameSize] != blockRecord {
		return 0, block{}, 0
	}
	payload := payloadOf(data, binary.LittleEndian.Uint32(data), largestBlock)
	if len(payload) < blockStart {
		return 0, block{}, 0
	}
	drone = int(binary.LittleEndian.Uint16(payload[1:]))
	b, whole := parseBlock(payload[blockStart:])
	if !whole || drone >= sim.MaxDrones || checksumError(data, payload) != 0 {
		return 0, block{}, 0
	}
	return drone, b, frameSize + len(payload)
}
