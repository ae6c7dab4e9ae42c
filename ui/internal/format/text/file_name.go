package text

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// notInNames matches a run of what some system forbids in a file's name, with the spaces around it.
	notInNames = regexp.MustCompile(` *([\\/:*?"<>|\p{Cc}] *)+`)
	// deviceName matches the start of a name that Windows takes for a device, whatever its extension.
	deviceName = regexp.MustCompile(`(?i)^(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[0-9¹²³])( *(?:\.|$))`)
)

// FileName returns a title as a name that a file can have on every system, with room for an extension.
func FileName(title string) string {
	const mostBytes = 200
	name := notInNames.ReplaceAllString(title, " - ")
	name = strings.ToValidUTF8(name[:min(len(name), mostBytes)], "")
	name = strings.Trim(name, " .-~") // these would hide a file, or read as a flag or as the home folder
	name = deviceName.ReplaceAllString(name, "${1}_${2}")
	return cmp.Or(name, "untitled")
}
