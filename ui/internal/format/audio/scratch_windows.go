package audio

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// newScratch returns a temporary file that goes when it is closed, even by a crash.
func newScratch() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "drone-sim-music-"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
