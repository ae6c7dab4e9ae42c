package pace

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sleepUntil asks the kernel directly, since Go's timers round to the millisecond. Through a short
// sleep the thread keeps its place in Go's scheduler, and so needs no other thread's help to go on.
func sleepUntil(due time.Time) {
	const short = 4 * time.Millisecond
	for left := time.Until(due); left > 0; left = time.Until(due) { // a signal ends a sleep early
		span := unix.NsecToTimespec(left.Nanoseconds())
		if left > short {
			_ = unix.Nanosleep(&span, nil)
		} else {
			_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0)
		}
	}
}

// favourThread asks to be woken promptly when the cores are busy. Any user may ask for a short time
// slice; a higher priority needs a privilege, and we do without if it is refused.
// Threads 0 and 1 each keep to every second core.
func favourThread(thread int) {
	const shortSlice = 300 * time.Microsecond
	_ = unix.SchedSetAttr(0, &unix.SchedAttr{Runtime: uint64(shortSlice)}, 0)
	_ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), -15)

	var cores unix.CPUSet
	if unix.SchedGetaffinity(0, &cores) != nil || cores.Count() < 2 {
		return
	}
	for core, seen, count := 0, 0, cores.Count(); seen < count; core++ {
		if cores.IsSet(core) {
			seen++
			if seen%2 == thread {
				cores.Clear(core)
			}
		}
	}
	_ = unix.SchedSetaffinity(0, &cores)
}
