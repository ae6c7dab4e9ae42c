package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"drone-sim/sim/files"
)

func TestAFormatIsKnownByItsBytesAndNotByItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	for content, want := range map[string]files.Format{
		"":                         files.EmptyFormat,
		"t,x,y,z\n":                files.OtherFormat,
		"drone-sim take 1\n":       files.TakeFormat,
		"drone-sim show 1\n":       files.OtherFormat,
		"PK\x03\x04":               files.ZipFormat,
		"RIFF\x00\x00\x00\x00WAVE": files.WAVFormat,
		"RF64\xff\xff\xff\xffWAVE": files.WAVFormat,
		"RIFF\x00\x00\x00\x00AVI ": files.OtherFormat,
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := files.Sniff(path); got != want || err != nil {
			t.Errorf("%q is format %d, want %d; error %v", content, got, want, err)
		}
	}
}
