package audio

import (
	"bytes"
	"io"
	"slices"

	"drone-sim/sim/files"
)

const advice = "; export the music as WAV, MP3, Ogg Vorbis or FLAC"

// Extensions returns those of the files that can be played.
func Extensions() []string { return []string{".wav", ".mp3", ".ogg", ".oga", ".flac"} }

// IsMusic reports whether a file starts like music, even of a format that cannot be played.
func IsMusic(path string) bool {
	start, _ := files.Peek(path, 12) // what cannot be read is not known to be music
	opens := func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) }
	marked := slices.ContainsFunc([]string{"ID3", "OggS", "fLaC"}, opens)
	return marked || files.FormatOf(start) == files.WAVFormat || unplayable(start) != ""
}

func decoderFor(file *io.SectionReader) (decoder, error) {
	start := make([]byte, 64)
	count, _ := file.ReadAt(start, 0) // a short file is told by what it has
	start = start[:count]
	switch name := unplayable(start); {
	case name != "":
		return nil, refusal("is " + name + ", which cannot be played" + advice)
	case count == 0:
		return nil, refusal("holds no sound")
	case files.FormatOf(start) == files.WAVFormat:
		return decodeWAV, nil
	case bytes.HasPrefix(start, []byte("fLaC")):
		return decodeFLAC, nil
	case bytes.HasPrefix(start, []byte("OggS")):
		return decodeVorbis, nil
	}
	return decodeMP3, nil // which has no mark at its start
}

// unplayable names a format that people may have and that has no decoder here, or returns nothing.
func unplayable(start []byte) string {
	has := func(at int, mark string) bool { return bytes.HasPrefix(start[min(at, len(start)):], []byte(mark)) }
	switch {
	case has(0, "OggS") && has(28, "OpusHead"):
		return "Opus"
	case has(0, "OggS") && len(start) >= 35 && !has(28, "\x01vorbis"):
		return "an Ogg file of something other than Vorbis"
	case has(4, "ftyp"):
		return "AAC or another kind of MP4"
	case has(0, "\xFF\xF1"), has(0, "\xFF\xF9"):
		return "AAC"
	case has(0, "FORM") && has(8, "AIF"):
		return "AIFF"
	case has(0, "\x30\x26\xB2\x75"):
		return "WMA"
	}
	return ""
}

// afterTags returns a file without the ID3 tags at its start. A picture in them may look like sound.
func afterTags(file *io.SectionReader) *io.SectionReader {
	const headerSize, hasFooter, mostTags = 10, 0x10, 16
	var offset int64
	for range mostTags {
		var header [headerSize]byte
		if _, err := file.ReadAt(header[:], offset); err != nil || string(header[:3]) != "ID3" {
			break
		}
		var size int64
		for _, sevenBits := range header[6:] {
			size = size<<7 | int64(sevenBits&0x7F)
		}
		if header[5]&hasFooter != 0 {
			size += headerSize
		}
		offset = min(offset+headerSize+size, file.Size())
	}
	return io.NewSectionReader(file, offset, file.Size()-offset)
}
