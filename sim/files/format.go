package files

import (
	"math/bits"
	"os"
	"slices"
	"strings"
)

// Format is what the first bytes of a file say that it holds, whatever its name is.
type Format int

// The formats.
const (
	OtherFormat Format = iota // such as text
	EmptyFormat
	TakeFormat
	ZipFormat
	WAVFormat
)

// TakeMagic is how a take starts.
const TakeMagic = "drone-sim take "

// Sniff looks at the start of a file. A pipe or a device is [OtherFormat], since looking would use up its bytes.
func Sniff(path string) (Format, error) {
	info, err := os.Stat(path)
	if err != nil {
		return OtherFormat, Explain(path, err)
	}
	if !info.Mode().IsRegular() {
		return OtherFormat, nil
	}
	start, err := Peek(path, len(TakeMagic))
	if err != nil {
		return OtherFormat, err
	}
	return FormatOf(start), nil
}

// FormatOf is [Sniff] for a file that has been read.
func FormatOf(content []byte) Format {
	start := string(content[:min(len(content), len(TakeMagic))])
	switch {
	case start == "":
		return EmptyFormat
	case startsLikeTake(start):
		return TakeFormat
	case strings.HasPrefix(start, "PK\x03\x04"), strings.HasPrefix(start, "PK\x05\x06"):
		return ZipFormat
	case startsLikeWAV(start):
		return WAVFormat
	}
	return OtherFormat
}

// startsLikeTake allows one flipped bit, which must not cost a whole recording.
func startsLikeTake(start string) bool {
	if len(start) != len(TakeMagic) {
		return false
	}
	flipped := 0
	for i := range len(start) {
		flipped += bits.OnesCount8(start[i] ^ TakeMagic[i])
	}
	return flipped <= 1
}

func startsLikeWAV(start string) bool {
	if len(start) < 12 || start[8:12] != "WAVE" {
		return false
	}
	// RF64 and BW64 have sizes of 64 bits, and RIFX has the high bytes first.
	return slices.Contains([]string{"RIFF", "RF64", "BW64", "RIFX"}, start[:4])
}
