//go:build linux || windows

package mavlink

import (
	"slices"
	"strings"
)

// boardVendors are the USB IDs of makers of autopilots: 3D Robotics and PX4, CubePilot, Holybro, CUAV, Auterion and
// Dronecode.
var boardVendors = []string{"26AC", "2DAE", "3162", "3163", "3185", "3643"}

// isBoard reports whether a USB device is an autopilot that has left its bootloader. No other device is spoken to.
func isBoard(vendor, product string) bool {
	words := strings.Fields(product)
	known := slices.Contains(boardVendors, strings.ToUpper(vendor)) || slices.Contains(words, "PX4")
	return known && !slices.Contains(words, "BL")
}
