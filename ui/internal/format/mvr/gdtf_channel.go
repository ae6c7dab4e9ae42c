package mvr

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

const topValue = 0xFFFF // DMX values are read to 16 bits

// channel is a DMXChannel of a GDTF file.
type channel struct {
	offsets   []int  // from coarse to fine; none for a virtual channel
	attribute string // that it starts with
	pan, tilt *Axis  // their range and values, if it has that function
	level     int    // of the coarse slot, for the light to be on
	held      bool   // that level matters
}

func readChannel(e *element) *channel {
	c := &channel{}
	for _, offset := range numbers(e.attr("Offset")) {
		if offset >= 1 && offset <= universeSize {
			c.offsets = append(c.offsets, int(offset))
		}
	}
	logical, initial := initialFunction(e)
	c.attribute = logical.attr("Attribute")
	for _, l := range append([]*element{logical}, e.all("LogicalChannel")...) {
		if attribute := l.attr("Attribute"); attribute == "Pan" && c.pan == nil {
			c.pan = travelOf(l, initial, len(c.offsets) > 1)
		} else if attribute == "Tilt" && c.tilt == nil {
			c.tilt = travelOf(l, initial, len(c.offsets) > 1)
		}
	}

	value, highlighted := dmxValue(e.attr("Highlight"))
	if !highlighted && c.attribute == "Dimmer" {
		value = topValue
	} else if !highlighted {
		value, _ = dmxValue(cmp.Or(initial.attr("Default"), e.attr("Default"), initial.attr("DMXFrom")))
	}
	c.level = value >> 8
	c.held = highlighted || c.level > 0
	return c
}

// initialFunction returns the function that a channel starts in. Its link reads "channel.logical.function".
func initialFunction(e *element) (logical, function *element) {
	link := e.attr("InitialFunction")
	for _, logical := range e.all("LogicalChannel") {
		_, name, found := strings.Cut(link, "."+logical.attr("Attribute")+".")
		if !found {
			continue
		}
		for i, function := range logical.all("ChannelFunction") {
			unnamed := function.attr("Attribute") + " " + strconv.Itoa(i+1)
			if cmp.Or(function.attr("Name"), unnamed) == name {
				return logical, function
			}
		}
	}
	return e.find("LogicalChannel"), e.find("LogicalChannel", "ChannelFunction")
}

// dmxValue reads a value that is written with its number of bytes, as "32768/2". One byte is mirrored into the
// fine one, unless an "s" follows.
func dmxValue(text string) (value int, given bool) {
	text, shifts := strings.CutSuffix(text, "s")
	digits, size, _ := strings.Cut(text, "/")
	number, err := strconv.ParseUint(digits, 10, 32)
	count, _ := strconv.Atoi(size)
	switch {
	case err != nil:
		return 0, false
	case count > 1:
		number >>= 8 * (min(count, 4) - 2)
	case shifts:
		number <<= 8
	default:
		number *= 0x101
	}
	return int(min(number, topValue)), true
}

// travelOf returns the range of a logical channel for pan or tilt, and the values that it lies between. The rest of
// the channel may do something else, such as spin.
func travelOf(logical, initial *element, hasFine bool) *Axis {
	functions := logical.all("ChannelFunction")
	aims := func(f *element) bool {
		attribute := f.attr("Attribute")
		return attribute == "" || attribute == logical.attr("Attribute")
	}
	chosen := slices.Index(functions, initial)
	if chosen < 0 || !aims(initial) {
		chosen = slices.IndexFunc(functions, aims)
	}
	if chosen < 0 {
		return &Axis{}
	}
	a := spanOf(functions, chosen, hasFine)
	for i := chosen + 1; i < len(functions) && aims(functions[i]); i++ {
		next := spanOf(functions, i, hasFine)
		if !a.leadsInto(next) {
			break
		}
		a.Range[1] = next.Range[1]
		a.Values[1] = next.Values[1]
	}
	for i := chosen - 1; i >= 0 && aims(functions[i]); i-- {
		previous := spanOf(functions, i, hasFine)
		if !previous.leadsInto(a) {
			break
		}
		a.Range[0] = previous.Range[0]
		a.Values[0] = previous.Values[0]
	}
	if a.Values == [2]int{0, topValue} || a.Values[0] >= a.Values[1] {
		a.Values = [2]int{}
	}
	return &a
}

// spanOf returns the range and values of one function. It ends before the next, unless that starts over.
func spanOf(functions []*element, index int, hasFine bool) Axis {
	var a Axis
	f := functions[index]
	copy(a.Range[:], numbers(cmp.Or(f.attr("PhysicalFrom"), "0")+" "+cmp.Or(f.attr("PhysicalTo"), "1")))
	a.Values[0], _ = dmxValue(f.attr("DMXFrom"))
	a.Values[1] = topValue
	if index+1 < len(functions) {
		if next, _ := dmxValue(functions[index+1].attr("DMXFrom")); next > a.Values[0] {
			a.Values[1] = next - 1
			if !hasFine {
				a.Values[1] = (next>>8 - 1) * 0x101
			}
		}
	}
	return a
}

// leadsInto reports whether another span carries on where this one ends, at the same rate.
func (a Axis) leadsInto(next Axis) bool {
	const near = 3 // degrees, which is a little over one coarse step
	rate := (a.Range[1] - a.Range[0]) / float64(a.Values[1]-a.Values[0])
	miss := func(end int) float64 {
		return math.Abs(a.Range[0] + rate*float64(next.Values[end]-a.Values[0]) - next.Range[end])
	}
	return next.Values[0] > a.Values[1] && miss(0) < near && miss(1) < near
}
