package files_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"drone-sim/sim/files"
)

func TestWriteWaitsForAProgramThatHoldsTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "show.toml")
	scanner, err := os.Create(path) // which does not share the right to delete
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(200*time.Millisecond, func() { scanner.Close() })
	err = files.Write(path, []byte("new"))
	if content, _ := os.ReadFile(path); err != nil || string(content) != "new" {
		t.Errorf("it holds %q; error %v", content, err)
	}
}
