package window

import (
	"errors"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// onDisplayLost calls leave, which must not return, when the X server goes away. Left alone, Xlib ends
// the process before the receivers are told, or the graphics driver waits for ever.
func onDisplayLost(leave func()) {
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return // opening the window will say so
	}
	call := func(name string, args ...uintptr) (result uintptr) {
		if function, err := purego.Dlsym(xlib, name); err == nil {
			result, _, _ = purego.SyscallN(function, args...)
		}
		return result
	}
	call("XInitThreads")
	call("XSetIOErrorHandler", purego.NewCallback(func(uintptr) uintptr { leave(); return 0 }))
	if display := call("XOpenDisplay", 0); display != 0 { // a connection that is only watched
		watched := []unix.PollFd{{Fd: int32(call("XConnectionNumber", display)), Events: unix.POLLRDHUP}}
		go func() {
			_, err := unix.Poll(watched, -1)
			for errors.Is(err, unix.EINTR) {
				_, err = unix.Poll(watched, -1)
			}
			if err == nil {
				leave()
			}
		}()
	}
}
