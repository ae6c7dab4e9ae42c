package audio

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// wav returns a file at 8000 Hz, with a chunk of odd size before its format.
func wav(format, channels, bits uint16, data []byte) []byte {
	file := []byte("RIFF\x00\x00\x00\x00WAVEJUNK\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00")
	file, _ = binary.Append(file, binary.LittleEndian, []uint16{format, channels, 8000, 0, 0, 0, 0, bits})
	return append(binary.LittleEndian.AppendUint32(append(file, "data"...), uint32(len(data))), data...)
}

func TestEveryKindOfSampleReadsAsItsLevel(t *testing.T) {
	for name, file := range map[string][]byte{
		"8 bits":  wav(1, 1, 8, []byte{0x40}),
		"16 bits": wav(1, 2, 16, []byte{0, 0, 0, 0xC0}),
		"24 bits": wav(1, 1, 24, []byte{0, 0, 0xC0}),
		"32 bits": wav(1, 1, 32, []byte{0, 0, 0, 0xC0}),
		"float":   wav(3, 1, 32, []byte{0, 0, 0, 0xBF}),
		"double":  wav(3, 1, 64, []byte{0, 0, 0, 0, 0, 0, 0xE0, 0xBF}),
	} {
		if track, err := parse(file); err != nil || track.At(0, 1) != -0.5 || track.Peak(0, 1) != 0.5 || track.Length() != 1.0/8000 {
			t.Errorf("%s: %+v, error %v", name, track, err)
		}
	}
}

func TestWhatCannotPlaySaysWhy(t *testing.T) {
	for want, file := range map[string][]byte{
		"compressed": wav(85, 2, 0, []byte{1}), "no sound": wav(1, 2, 16, nil),
		"not music": []byte("ID3"), "0 channels": wav(1, 0, 8, []byte{1}),
	} {
		if _, err := parse(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(wav(3, 2, 32, slices.Repeat([]byte{0xFF}, 64)))
	f.Add(wav(1, 1, 24, make([]byte, 10)))
	f.Fuzz(func(t *testing.T, file []byte) {
		if track, err := parse(file); err == nil && !(math.Abs(track.At(track.Length()/2, 1)) <= 1 && track.Peak(0, track.Length()) <= 1) {
			t.Errorf("levels past full in %+v", track)
		}
	})
}

func TestAnRF64FileEndsWhereItsLongSizeSays(t *testing.T) {
	file, err := os.ReadFile("../../../../testdata/tables/rf64.wav")
	if err != nil {
		t.Fatal(err)
	}
	if track, err := parse(append(file, "LIST\x04\x00\x00\x00INFO"...)); err != nil || track.Length() != 0.5 {
		t.Errorf("%+v, error %v", track, err)
	}
}

func TestARIFXFileHasItsHighBytesFirst(t *testing.T) {
	file, _ := binary.Append([]byte("RIFX\x00\x00\x00\x00WAVEfmt \x00\x00\x00\x10"), binary.BigEndian, []uint16{1, 1, 0, 8000, 0, 0, 0, 16})
	if track, err := parse(append(file, "data\x00\x00\x00\x02\xC0\x00"...)); err != nil || track.At(0, 0) != -0.5 {
		t.Errorf("%+v, error %v", track, err)
	}
}
