package mavlink

import "go.bug.st/serial/enumerator"

func findBoards() (devices []string) {
	ports, _ := enumerator.GetDetailedPortsList() // with no list, none is found
	for _, port := range ports {
		if isBoard(port.VID, port.Product) {
			devices = append(devices, port.Name)
		}
	}
	return devices
}
