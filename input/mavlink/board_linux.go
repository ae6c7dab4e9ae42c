package mavlink

import (
	"os"
	"path/filepath"
	"strings"
)

func findBoards() []string { return boardsIn("/sys/class/tty") }

// boardsIn reads what the kernel knows, since the serial library's own list opens every built-in port to test it.
func boardsIn(folder string) (devices []string) {
	terminals, _ := filepath.Glob(filepath.Join(folder, "ttyACM*")) // the pattern is good
	for _, terminal := range terminals {
		usb := func(key string) string {
			// Join would take out the "..", which must follow the link. A device may lack a key.
			value, _ := os.ReadFile(terminal + "/device/../" + key)
			return strings.TrimSpace(string(value))
		}
		if isBoard(usb("idVendor"), usb("product")) {
			devices = append(devices, "/dev/"+filepath.Base(terminal))
		}
	}
	return devices
}
