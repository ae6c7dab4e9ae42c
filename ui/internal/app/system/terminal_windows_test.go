package system

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

// openConsole moves the process to a new console, and returns its screen.
func openConsole(t *testing.T) *os.File {
	t.Helper()
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	leave := func() { _, _, _ = kernel.NewProc("FreeConsole").Call() }
	leave()
	if made, _, err := kernel.NewProc("AllocConsole").Call(); made == 0 {
		t.Fatal(err)
	}
	t.Cleanup(leave)
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { console.Close() })
	return console
}

func consoleMode(t *testing.T, console *os.File) (mode uint32) {
	t.Helper()
	if err := windows.GetConsoleMode(windows.Handle(console.Fd()), &mode); err != nil {
		t.Fatal(err)
	}
	return mode
}

func TestAConsoleObeysANSICodesUntilItIsRestored(t *testing.T) {
	console := openConsole(t)
	handle := windows.Handle(console.Fd())
	const plain = windows.ENABLE_WRAP_AT_EOL_OUTPUT
	if err := windows.SetConsoleMode(handle, plain); err != nil {
		t.Fatal(err)
	}

	restore, enabled := EnableANSI(console)
	const want = plain | windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	if mode := consoleMode(t, console); !enabled || mode != want {
		t.Errorf("enabled is %t with the mode %#x, want %#x", enabled, mode, want)
	}
	restore()
	if mode := consoleMode(t, console); mode != plain {
		t.Errorf("the restored mode is %#x, want %#x", mode, plain)
	}
}

func TestWhatIsNoConsoleRefusesANSICodes(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	restore, enabled := EnableANSI(file)
	restore()
	if enabled {
		t.Error("a file obeys ANSI codes")
	}
}
