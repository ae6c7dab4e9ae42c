//go:build !linux

package window

// onDisplayLost does nothing where the display cannot go away under a program.
func onDisplayLost(func()) {}
