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
func Alert(message string) { messageBox(message, windows.MB_ICONERROR|windows.MB_SETFOREGROUND) }

// OfferQuit shows a message box until a person chooses to quit by it, and reports whether they did. It does not
// take the keyboard from a visualizer, and a stray Enter means No.
func OfferQuit(message string) bool {
	const yes, no = 6, 7
	const style = windows.MB_ICONWARNING | windows.MB_YESNO | windows.MB_DEFBUTTON2
	for {
		answer := messageBox(message+"\n\nQuit now, and end the stream?", style)
		if answer != no { // after which the box comes back, since nothing else could end the program
			return answer == yes
		}
	}
}

// messageBox returns the button that closed it, or 0 if it could not be shown.
func messageBox(message string, style uint32) int32 {
	text := windows.StringToUTF16Ptr(strings.ReplaceAll(message, "\x00", "")) // which would panic
	button, _ := windows.MessageBox(0, text, windows.StringToUTF16Ptr("drone-sim"), style)
	return button
}
