package system

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// StartInBackground starts a program at a low priority, with no console window. Only starting it can fail.
func StartInBackground(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.BELOW_NORMAL_PRIORITY_CLASS | windows.CREATE_NO_WINDOW}
	return cmd.Start()
}
