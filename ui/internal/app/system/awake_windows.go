package system

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// AvoidThrottling keeps full speed and a 1 ms timer until the process ends, even with a hidden window.
func AvoidThrottling() {
	const executionSpeed, ignoreTimerResolution = 0x1, 0x4
	// A Windows that does not know a policy refuses the whole call, so the older one goes first, alone.
	turnOff(executionSpeed)
	turnOff(executionSpeed | ignoreTimerResolution)
	_ = windows.TimeBeginPeriod(1)
}

// turnOff takes control of power throttling policies, and leaves their state off.
func turnOff(policies uint32) {
	const processPowerThrottling = 4
	state := struct{ version, control, state uint32 }{version: 1, control: policies}
	if set := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetProcessInformation"); set.Find() == nil {
		process := uintptr(windows.CurrentProcess())
		_, _, _ = set.Call(process, processPowerThrottling, uintptr(unsafe.Pointer(&state)), unsafe.Sizeof(state))
	}
}
