package system

import (
	"io"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// LeadsNowhere reports whether a stream is closed, as the standard ones are after a double click:
// Ebitengine frees the console. Ask before opening any file, which may be given the same handle.
func LeadsNowhere(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	kind, _ := windows.GetFileType(windows.Handle(file.Fd()))
	return kind == windows.FILE_TYPE_UNKNOWN
}

// Alert shows an error in a message box, and waits until that is closed.
func Alert(message string) {
	text := windows.StringToUTF16Ptr(strings.ReplaceAll(message, "\x00", "")) // which would panic
	_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("drone-sim"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}
