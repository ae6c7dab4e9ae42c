package system

import (
	"os"

	"golang.org/x/sys/windows"
)

// EnableANSI asks a console to obey ANSI codes, which a legacy console refuses. The console outlives
// the program, so call restore at the end. That is safe after a refusal too.
func EnableANSI(terminal *os.File) (restore func(), enabled bool) {
	console := windows.Handle(terminal.Fd())
	var before uint32
	if err := windows.GetConsoleMode(console, &before); err != nil {
		return func() {}, false
	}
	const ansi = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	err := windows.SetConsoleMode(console, before|ansi)
	return func() { _ = windows.SetConsoleMode(console, before) }, err == nil
}
