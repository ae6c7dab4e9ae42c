//go:build !windows

package system

import "os"

// EnableANSI does nothing, since a terminal on this system always obeys ANSI codes.
func EnableANSI(*os.File) (restore func(), enabled bool) { return func() {}, true }
