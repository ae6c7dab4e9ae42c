package system

import (
	"runtime"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// AvoidThrottling holds off App Nap, timer coalescing and idle sleep until the process ends.
func AvoidThrottling() {
	const userInitiated, latencyCritical uint64 = 0x00FFFFFF, 0xFF00000000 // NSActivityOptions
	const foundation = "/System/Library/Frameworks/Foundation.framework/Foundation"
	if _, err := purego.Dlopen(foundation, purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil {
		return
	}
	runtime.LockOSThread() // an autorelease pool belongs to its thread
	defer runtime.UnlockOSThread()
	pool := send(class("NSAutoreleasePool"), "new")
	defer send(pool, "drain")

	reason := send(class("NSString"), "stringWithUTF8String:", "Streaming DMX\x00")
	process := send(class("NSProcessInfo"), "processInfo")
	activity := send(process, "beginActivityWithOptions:reason:", userInitiated|latencyCritical, reason)
	send(activity, "retain") // the activity ends if this is freed
}

func class(name string) objc.ID { return objc.ID(objc.GetClass(name)) }

// send does nothing, and returns nil, if the receiver is nil.
func send(receiver objc.ID, selector string, args ...any) objc.ID {
	return receiver.Send(objc.RegisterName(selector), args...)
}
