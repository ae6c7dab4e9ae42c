package pace

import (
	"time"

	"golang.org/x/sys/windows"
)

// sleepUntil leaves it to Go, which uses a high-resolution timer here.
func sleepUntil(due time.Time) { time.Sleep(time.Until(due)) }

// favourThread asks to run before the threads of ordinary programs, and does without if refused.
func favourThread(int) {
	const timeCritical = 15
	if set := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadPriority"); set.Find() == nil {
		_, _, _ = set.Call(uintptr(windows.CurrentThread()), timeCritical)
	}
}
