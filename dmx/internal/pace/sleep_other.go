//go:build !linux && !windows

package pace

import "time"

func sleepUntil(due time.Time) { time.Sleep(time.Until(due)) }

func favourThread(int) {}
