//go:build !windows

package audio

import (
	"errors"
	"os"
)

// newScratch returns a temporary file that goes when it is closed, even by a crash.
func newScratch() (*os.File, error) {
	file, err := os.CreateTemp("", "drone-sim-music-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
