package window

import "github.com/ebitengine/purego"

// onDisplayLost calls leave, which must not return, when the X server goes away. Xlib's own handler
// would end the process before the receivers are told.
func onDisplayLost(leave func()) {
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return // opening the window will say so
	}
	if setHandler, err := purego.Dlsym(xlib, "XSetIOErrorHandler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func(uintptr) uintptr { leave(); return 0 }))
	}
}
