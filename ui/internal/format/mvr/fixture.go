package mvr

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/dmx"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// fixtureType is a GDTF description.
type fixtureType = element

// addFixture draws every fixture as a plain can, and lists those that pan and tilt.
func (r *reader) addFixture(e *element, place scene.Transform, of owner) {
	if id := e.find("FixtureID").text(); id != "" && id != "0" {
		of.name = id + " " + of.name
	}
	name := r.add(scene.Cylinder(), place.After(scene.Placing(r3.Vec{Z: -0.22}, geom.Identity(), r3.Vec{X: 0.28, Y: 0.28, Z: 0.44})), of)
	kind := r.fixtureType(e.find("GDTFSpec").text())
	modes := kind.find("DMXModes").all("DMXMode")
	mode := slices.IndexFunc(modes, func(m *element) bool { return strings.EqualFold(m.attr("Name"), e.find("GDTFMode").text()) })
	if len(modes) == 1 {
		mode = 0
	} else if mode < 0 {
		r.skip("the channels of a fixture whose GDTF file or mode is missing", e.find("GDTFSpec").text())
		return
	}
	head, pivot := headOf(kind, modes[mode])
	if head.PanChannels[0] == 0 || head.TiltChannels[0] == 0 {
		r.skip("the channels of a fixture whose GDTF file has no pan and tilt", of.name)
		return
	}
	head.Name = name
	head.Position = geom.XYZOf(place.Point(pivot)).Round(3)
	head.Mounting = place.Attitude().Degrees().Round(3)
	head.Universe, head.Address = address(e.find("Addresses", "Address").text())
	r.Heads = append(r.Heads, head)
}

func (r *reader) fixtureType(spec string) *fixtureType {
	kind, known := r.types[spec]
	if !known {
		content, _ := r.read(spec+".gdtf", spec) // the caller says what is missing
		if inner, err := openArchive(content, r.left); err == nil {
			root, _ := inner.document("description.xml")
			kind = root.find("FixtureType")
		}
		r.types[spec] = kind
	}
	return kind
}

// address reads a number that counts on through the universes, or "universe.address". It gives zeros for none.
func address(text string) (universe, slot int) {
	first, second, dotted := strings.Cut(text, ".")
	universe, _ = strconv.Atoi(first)
	slot, _ = strconv.Atoi(second)
	if !dotted {
		universe, slot = (universe-1)/512+1, (universe-1)%512+1
	}
	if universe < 1 || slot < 1 {
		return 0, 0
	}
	return universe, slot
}

// headOf returns the channels of a mode's first break, and where the fixture tilts. Every other channel is held
// at its highlight value or its default, so that the light is on.
func headOf(kind *fixtureType, mode *element) (head dmx.Head, pivot r3.Vec) {
	head.SetDefaults()
	head.PanChannels, head.TiltChannels = [2]int{}, [2]int{}
	for _, channel := range mode.find("DMXChannels").all("DMXChannel") {
		offsets := append(numbers(channel.attr("Offset")), 0, 0)
		function := channel.find("LogicalChannel", "ChannelFunction")
		slots := [2]int{int(geom.Clamp(offsets[0], 0, 512)), int(geom.Clamp(offsets[1], 0, 512))}
		ends := append(numbers(function.attr("PhysicalFrom")+" "+function.attr("PhysicalTo")), 0, 0)
		travel := func(usual [2]float64) [2]float64 {
			if math.Abs(ends[1]-ends[0]) > 10 { // else the file has left them at 0 and 1
				return [2]float64(ends)
			}
			return usual
		}
		switch attribute := channel.find("LogicalChannel").attr("Attribute"); {
		case slots[0] == 0 || cmp.Or(channel.attr("DMXBreak"), "1") != "1":
		case attribute == "Pan" && head.PanChannels[0] == 0:
			head.PanChannels, head.Pan = slots, travel(head.Pan)
		case attribute == "Tilt" && head.TiltChannels[0] == 0:
			head.TiltChannels, head.Tilt = slots, travel(head.Tilt)
			pivot, _ = locate(kind.find("Geometries"), channel.attr("Geometry"), 0)
		default:
			level := cmp.Or(coarse(channel.attr("Highlight")), coarse(function.attr("Default")), coarse(channel.attr("Default")))
			if attribute == "Dimmer" {
				level = 255
			}
			if level > 0 && !slices.ContainsFunc(head.Levels, func(l dmx.Level) bool { return l.Channel == slots[0] }) {
				head.Levels = append(head.Levels, dmx.Level{Channel: slots[0], Value: level})
			}
		}
	}
	return head, pivot
}

// coarse returns the high byte of a value that is written with its number of bytes, as "32768/2".
func coarse(text string) int {
	value, size, _ := strings.Cut(strings.TrimSuffix(text, "s"), "/")
	level, _ := strconv.Atoi(value)
	count, _ := strconv.Atoi(size)
	return min(255, level>>(8*(min(max(count, 1), 4)-1)))
}

// locate adds up the offsets on the way down to a geometry.
func locate(e *element, name string, depth int) (r3.Vec, bool) {
	var own r3.Vec
	if v := numbers(e.attr("Position")); len(v) == 16 && math.Abs(v[3])+math.Abs(v[7])+math.Abs(v[11]) < 10 {
		own = r3.Vec{X: v[3], Y: v[7], Z: v[11]}
	}
	if e.attr("Name") == name {
		return own, true
	}
	for i := 0; e != nil && depth < maxDepth && i < len(e.children); i++ {
		if below, found := locate(e.children[i], name, depth+1); found {
			return r3.Add(own, below), true
		}
	}
	return r3.Vec{}, false
}
