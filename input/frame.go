// Package input turns anything that pilots into commands.
//
// It never touches a device. Each tick the caller fills a [Frame], and a [Pilot] makes a [Command] of it.
package input

import "strings"

// Frame is every control at one tick.
type Frame struct {
	Pads   []Pad
	Keys   []Key    // held
	Screen [2]Stick // the on-screen sticks, left and right
}

// Key names a key by its place on a US keyboard: "W", "Space", "ArrowUp".
type Key string

// Stick is the position of a two-axis stick, -1..1, with right and up positive.
type Stick struct{ X, Y float64 }

// Button is a button of the standard gamepad layout, in that layout's order.
type Button int

// The buttons, by their PS4 names.
const (
	Cross Button = iota
	Circle
	Square
	Triangle
	L1
	R1
	L2
	R2
	Share
	Options
	L3
	R3
	Up
	Down
	Left
	Right
	buttonCount

	// NoButton is the button of a binding that has none.
	NoButton Button = -1
)

// String returns the PS4 name and, where it differs, the Xbox name.
func (b Button) String() string {
	if b < 0 || b >= buttonCount {
		return ""
	}
	return [...]string{
		"Cross/A", "Circle/B", "Square/X", "Triangle/Y", "L1/LB", "R1/RB", "L2/LT", "R2/RT", "Share/View", "Options/Menu",
		"L3", "R3", "D-pad up", "D-pad down", "D-pad left", "D-pad right",
	}[b]
}

// Pad is one connected device.
type Pad struct {
	Device
	Name       string
	Axes       []float64 // raw, -1..1
	RawButtons int       // how many it has

	Standard bool // the system knows its layout, and the fields below are filled
	Sticks   [2]Stick
	Buttons  [buttonCount]float64 // 0..1
}

// Device identifies a pad while it is connected. The slot alone does not: a new pad can take it over
// between two ticks.
type Device struct {
	Slot int
	GUID string // SDL's, the same for every unit of a model
}

// usb reports whether the GUID holds a USB vendor, or a vendor and a product, in SDL's byte order.
func (d Device) usb(vendor, product string) bool {
	return len(d.GUID) >= 20 && d.GUID[8:12] == vendor && strings.HasPrefix(d.GUID[16:], product)
}

// Radio reports whether the device is an EdgeTX or OpenTX transmitter. Linux claims a standard layout
// for one, and it is wrong.
func (d Device) Radio() bool { return d.usb("0912", "544f") }

// accessory reports whether the device is a part of a pad that the system lists as a pad of its own.
func (p *Pad) accessory() bool {
	name := strings.ToLower(p.Name)
	for _, part := range [...]string{"touchpad", "trackpad", "motion sensor", "accelerometer", " imu"} {
		if strings.Contains(name, part) {
			return true
		}
	}
	// A Sony pad's touchpad shares its GUID, and so is given its name and layout too.
	return p.usb("4c05", "") && 0 < p.RawButtons && p.RawButtons < 8
}
