//go:build !linux && !windows

package mavlink

import "path/filepath"

// findBoards goes by the name that macOS gives a PX4 board, since it tells a device's maker only through C.
func findBoards() []string {
	devices, _ := filepath.Glob("/dev/cu.usbmodem01") // the pattern is good
	return devices
}
