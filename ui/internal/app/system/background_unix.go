//go:build unix

package system

import (
	"os/exec"
	"syscall"
)

// StartInBackground starts a program at a low priority, out of the reach of the terminal's Ctrl+C.
// Only starting it can fail.
func StartInBackground(cmd *exec.Cmd) error {
	const niceness = 5 // a quarter of a busy core: with less it would hardly get on
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness) // on Linux only a group means every thread
	return nil
}
