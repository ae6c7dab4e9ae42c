package mvr

import (
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

const universeSize = 512

// Head is a fixture that pans and tilts, or may do so. Its address is 0 where the file gives none. While its
// channels are not known they are 0, and no stream accepts it.
type Head struct {
	dmx.Head
	Type  int      // an index in [Rig.Types]
	Notes []string // what is in doubt about this fixture, beside the [Type.Doubts]

	place                 scene.Transform
	addresses             map[int]address // by break
	invertPan, invertTilt bool
}

// address is the first slot of a break. Its zero value stands for none.
type address struct{ universe, slot int }

// parseAddress reads a number that counts on through the universes, or "universe.address".
func parseAddress(text string) address {
	first, second, dotted := strings.Cut(text, ".")
	number, _ := strconv.Atoi(first)
	a := address{(number-1)/universeSize + 1, (number-1)%universeSize + 1}
	if dotted {
		a.universe = number
		a.slot, _ = strconv.Atoi(second)
	}
	if a.universe < 1 || a.slot < 1 || a.slot > universeSize {
		return address{}
	}
	return a
}

// With returns the head as a fixture of a type. It shares the type's levels.
func (h Head) With(t Type) Head {
	h.Head = dmx.Head{Name: h.Name, Fixture: h.Name, Drone: 1, Levels: t.Levels}
	h.Notes = nil
	h.Position = geom.XYZOf(h.place.Point(t.Pivot.Vec())).Round(3)
	h.Mounting = h.place.Attitude().Mul(geom.FromDegrees(t.Turn)).Degrees().Round(3)
	if mirrored(h.place) {
		h.Notes = append(h.Notes, "The rig mirrors this fixture, so its mounting is a guess.")
	}
	h.Pan, h.PanValues = t.Pan.travel(h.invertPan)
	h.Tilt, h.TiltValues = t.Tilt.travel(h.invertTilt)
	h.patch(t)
	return h
}

func mirrored(t scene.Transform) bool { return r3.Dot(t.X, r3.Cross(t.Y, t.Z)) < 0 }

// travel returns the axis's range and values. An inverted channel is read from its top down.
func (a Axis) travel(inverted bool) (ends [2]float64, values [2]int) {
	if !inverted {
		return a.Range, a.Values
	}
	if a.Values != [2]int{} {
		values = [2]int{topValue - a.Values[1], topValue - a.Values[0]}
	}
	return [2]float64{a.Range[1], a.Range[0]}, values
}

// patch sets the address and the channels. With pan and tilt on two breaks, they count from the lower address.
func (h *Head) patch(t Type) {
	pan := h.addresses[t.Pan.Break]
	tilt := h.addresses[t.Tilt.Break]
	h.Universe = pan.universe
	h.Address = pan.slot
	if pan.slot == 0 && len(h.addresses) > 0 {
		h.Notes = append(h.Notes, "The rig gives this fixture an address, but not for the DMX break of pan.")
	}
	if !t.Known() {
		return
	}
	oneUniverse := pan.slot != 0 && pan.universe == tilt.universe
	if t.Pan.Break != t.Tilt.Break && !oneUniverse {
		h.Notes = append(h.Notes, "Pan and tilt are on two DMX breaks, and can be driven only if both are in one universe.")
		return
	}
	h.Address = min(pan.slot, tilt.slot)
	h.PanChannels = shifted(t.Pan.Channels, pan.slot-h.Address)
	h.TiltChannels = shifted(t.Tilt.Channels, tilt.slot-h.Address)
	if pan.slot > h.Address {
		h.Levels = nil
		for _, level := range t.Levels {
			level.Channel += pan.slot - h.Address
			h.Levels = append(h.Levels, level)
		}
	}
}

func shifted(channels [2]int, by int) [2]int {
	for i, channel := range channels {
		if channel != 0 {
			channels[i] += by
		}
	}
	return channels
}

// Ready reports whether its channels are known, so that it can follow.
func (h Head) Ready() bool { return h.PanChannels[0] != 0 }
