package browser

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

// forbiddenInNames cannot be in the name of a file. A colon would put the data in a hidden stream of another file.
const forbiddenInNames = `\/:*?"<>|`

// roots returns the drives, without asking any of them whether it is there.
func roots() (drives []Place) {
	present, _ := windows.GetLogicalDrives() // none, if that fails
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present&(1<<(letter-'A')) != 0 {
			drives = append(drives, Place{string(letter) + ":", string(letter) + `:\`})
		}
	}
	return drives
}

func markedHidden(info fs.FileInfo) bool {
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&windows.FILE_ATTRIBUTE_HIDDEN != 0
}
