//go:build !windows && !darwin

package system

// AvoidThrottling does nothing, since this system does not slow a program in the background.
func AvoidThrottling() {}
